#include <fmt/core.h>

#include "app/cli/conversion_commands.h"
#include "app/cli/conversion_flags.h"
#include "app/cli/report.h"
#include "pipeline/converter.h"

namespace aglens::cli {
namespace {

Status runList(const Arguments& arguments) {
  const Options options = conversionOptions(arguments);
  return reportOnFiles(
      arguments, jobCount(arguments), [&](const ModulePointer& module, Report& report) {
        const SourceFile& source = module->source();
        for (const FunctionEntry& function : module->functions()) {
          Converter converter(module, function, options);
          converter.finish();
          const std::optional<Refusal>& refusal = converter.refusal();
          report.out +=
              fmt::format("{}: {}: {}\n",
                          formatPlace(source.path(), source.locate(function.node->origin.begin)),
                          function.name, refusal ? "refused at " + refusal->stage : "converts");
        }
      });
}

}  // namespace

Command listCommand() {
  return {"list",
          "List the functions of each file, and whether AutoGraph converts them",
          "FILE...",
          "Python files or notebooks; - is standard input",
          withConversionFlags({jobsFlag()}),
          runList};
}

}  // namespace aglens::cli
