#include "app/cli/conversion_flags.h"

#include <algorithm>
#include <thread>

#include "semantic/features.h"
#include "syntax/version_table.h"

namespace aglens::cli {

Options conversionOptions(const Arguments& arguments) {
  Options options;
  for (const std::string& name : arguments.values("--feature"))
    options.features.insert(semantic::featureNamed(name));
  options.recursive = !arguments.has("--no-recursive");
  options.guardSideEffects = arguments.has("--guard-side-effects");
  for (const syntax::Product* product : syntax::kProducts) {
    for (const std::string& text : arguments.values(product->flag))
      options.versions.*product->version = syntax::versionNamed(*product, text);
  }
  return options;
}

int jobCount(const Arguments& arguments) {
  const auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return std::min(arguments.number("--jobs", 1).value_or(cores), 4 * cores);
}

}  // namespace aglens::cli
