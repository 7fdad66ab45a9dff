#include "app/cli/setting_flags.h"

#include "app/cli/conversion_flags.h"

namespace aglens::cli {

check::ProjectSettings withFlags(check::ProjectSettings settings, const Arguments& arguments) {
  static_cast<void>(check::CodeFilter(arguments.values("--select"), arguments.values("--ignore")));
  if (arguments.has("--select")) {
    settings.select = arguments.values("--select");
    // Otherwise the project could hide the very code that is asked for.
    settings.ignore.clear();
  }
  for (const std::string& codes : arguments.values("--ignore")) settings.ignore.push_back(codes);
  if (arguments.has("--feature")) settings.features = conversionOptions(arguments).features;
  // The conversion's own options have the version that a flag names.
  std::erase_if(settings.versions,
                [&](const auto& named) { return arguments.has(named.first->flag); });
  if (const auto name = arguments.value("--fail-on")) settings.failOn = check::severityNamed(*name);
  if (arguments.has("--all")) settings.all = true;
  if (arguments.has("--unsafe-fixes")) settings.unsafeFixes = true;
  if (arguments.has("--no-unsafe-fixes")) settings.unsafeFixes = false;
  return settings;
}

}  // namespace aglens::cli
