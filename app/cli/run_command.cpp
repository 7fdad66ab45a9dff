#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "app/cli/command.h"
#include "app/cli/conversion_flags.h"
#include "app/cli/detail_flags.h"
#include "app/cli/report.h"
#include "app/cli/run_output.h"
#include "run/comparison.h"
#include "run/interpreter.h"
#include "run/recorded_calls.h"
#include "run/wording.h"
#include "support/files.h"

namespace aglens::cli {
namespace {

run::Seconds timeLimitFrom(const Arguments& arguments) {
  constexpr double kMaxSeconds = 1e6;
  const std::optional<std::string> text = arguments.value("--timeout");
  if (!text) return run::kDefaultTimeLimit;
  double seconds = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, seconds).ptr != end || !(seconds > 0)) {
    throw InputError({fmt::format("--timeout needs a number of seconds above 0, not '{}'", *text)});
  }
  return run::Seconds(std::min(seconds, kMaxSeconds));
}

}  // namespace

Status runComparison(const Arguments& arguments) {
  using Operators = run::Interpreter::Operators;
  run::Request request{.calls = arguments.values("--call"),
                       .options = conversionOptions(arguments),
                       .timeLimit = timeLimitFrom(arguments),
                       .arguments = arguments.value("--args").value_or("")};
  for (const std::string& code : arguments.values("--setup")) request.setup += code + '\n';
  run::Interpreter interpreter(
      run::findPython(arguments.value("--python").value_or("")),
      arguments.has("--no-tensorflow") ? Operators::Runtime : Operators::TensorFlowIfInstalled);
  const recording::Detail detail = detailFrom(arguments);
  const auto word = arguments.has("--json") ? comparisonAsJson : comparisonAsText;
  return reportOnFiles(arguments, 1, [&](const syntax::ModulePointer& module, Report& report) {
    request.module = module;
    if (const std::optional<std::string> name = arguments.value("--function"))
      request.shownLine = module->function(*name).line;
    run::Comparison comparison;
    try {
      comparison = run::compare(interpreter, request);
    } catch (const run::RunError& error) {
      report.attempt([] { throw; });
      report.errors += runErrorAsText(error.details(), module->source());
      return;
    }
    report.out = word(comparison, module->source());
    if (const std::optional<std::string> path = arguments.value("--record"))
      report.attempt([&] { run::recordCalls(interpreter, request, detail, *path); });
    if (comparison.verdict == run::Verdict::Differs)
      report.status = std::max(report.status, Status::Negative);
    if (comparison.verdict == run::Verdict::Unknown) {
      throw InputError(
          {run::headline(comparison, module->source()).toPlainText(), module->source().path()});
    }
  });
}

Status runTraceback(const Arguments& arguments) {
  const Options options = conversionOptions(arguments);
  const auto word = arguments.has("--json") ? pastedFrameAsJson : pastedFrameAsText;
  return reportOnFiles(arguments, 1, [&](const syntax::ModulePointer& module, Report& report) {
    const std::string traceback = support::readFile(arguments.value("--from").value_or("-"));
    report.status = Status::Negative;
    for (const run::PastedFrame& frame : run::mapTraceback(module, options, traceback)) {
      report.out += word(frame, module->source());
      if (frame.match != run::PastedFrame::Match::None) report.status = Status::Success;
    }
  });
}

}  // namespace aglens::cli
