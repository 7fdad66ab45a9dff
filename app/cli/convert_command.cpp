#include <fmt/core.h>

#include "app/cli/command.h"
#include "app/cli/conversion_flags.h"
#include "app/cli/report.h"
#include "pipeline/decorator_options.h"
#include "pipeline/recording.h"
#include "syntax/print/printer.h"

namespace aglens::cli {
namespace {

struct ConvertRequest {
  Options options;
  std::optional<std::string> function;
  std::string stage;
  std::optional<int> step;
};

pipeline::ConvertedFunction convertToStep(const syntax::ModulePointer& module,
                                          const syntax::FunctionEntry& function,
                                          const Options& options, size_t step) {
  pipeline::Recording recording(module, function, options);
  pipeline::ConvertedFunction result{.refusal = recording.converter().refusal()};
  if (!recording.stages().empty() && step <= recording.steps().size()) {
    result.code = syntax::unparse(recording.treeAtStep(step), nullptr, options.versions);
  } else if (!result.refusal) {
    throw InputError(module->source().diagnose(
        function.span, fmt::format("no step {}: '{}' converts in {} steps", step, function.name,
                                   recording.steps().size())));
  }
  return result;
}

void convertOne(const syntax::ModulePointer& module, const syntax::FunctionEntry& function,
                const ConvertRequest& request, Report& report) {
  const pipeline::ConvertedFunction result =
      request.step ? convertToStep(module, function, request.options, *request.step)
                   : pipeline::convertFunction(module, function, request.options, request.stage);
  report.addCaveats(*module, function);
  if (result.refusal) report.addRefusal(module->source(), *result.refusal);
  if (result.code.empty()) return;
  if (!request.function) {
    const SourceFile& source = module->source();
    const std::string location =
        text::formatLocation(source.path(), source.locate(function.node->origin.begin));
    report.out.append("# ").append(function.name).append(" (").append(location).append(")\n");
  }
  report.out.append(result.code).append(request.function ? "\n" : "\n\n");
}

void convertFile(const syntax::ModulePointer& module, const ConvertRequest& request,
                 Report& report) {
  report.kind = Output::Code;
  std::vector<const syntax::FunctionEntry*> functions;
  if (request.function) {
    functions.push_back(&module->function(*request.function));
  } else {
    for (const syntax::FunctionEntry& function : module->functions())
      functions.push_back(&function);
  }
  pipeline::requireStage(request.stage, *module, functions, request.options);
  for (const syntax::FunctionEntry* function : functions) {
    report.attempt([&] { convertOne(module, *function, request, report); });
  }
}

}  // namespace

Status runConvert(const Arguments& arguments) {
  arguments.refuseBoth("--stage", "--step");
  ConvertRequest request{conversionOptions(arguments), arguments.value("--function")};
  request.stage =
      arguments.value("--stage").value_or(std::string(pipeline::nameOf(pipeline::StageId::Output)));
  // A misspelt stage is one error, and not one for each file.
  static_cast<void>(pipeline::stageIndexOrPrevious(request.stage, request.options));
  request.step = arguments.number("--step", 0);
  return reportOnFiles(arguments, jobCount(arguments),
                       [&](const syntax::ModulePointer& module, Report& report) {
                         convertFile(module, request, report);
                       });
}

}  // namespace aglens::cli
