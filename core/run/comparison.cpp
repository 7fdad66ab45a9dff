#include "run/comparison.h"

#include <algorithm>

#include <fmt/core.h>

#include "run/blame.h"
#include "run/trials.h"
#include "run/wording.h"
#include "text/deep_stack.h"

namespace aglens::run {
namespace {

/// Throws unless plain Python got as far as each callee.
void checkMade(const Request& request, const Trial& python) {
  const SourceFile& source = request.module->source();
  for (size_t index = 0; index < python.calls.size(); ++index) {
    const Outcome& outcome = python.calls[index].outcome;
    if (!python.unloaded && !python.calls[index].unmade) continue;
    const std::string cause = outcome.type == "NeedsTensorFlow" ? outcome.text
                              : python.unloaded                 ? "it " + inFull(outcome)
                                                : outcome.type + ": " + outcome.text;
    Diagnostic problem{
        python.unloaded ? "cannot load the file: " + cause
                        : fmt::format("cannot make the call {}: {}", request.calls[index], cause),
        source.path()};
    for (const StackFrame& frame : outcome.traceback) {
      if (isInFile(frame.site, source))
        problem = source.diagnose(frame.site.origin, problem.message);
    }
    throw InputError(problem);
  }
}

Options optionsFor(const Request& request, Comparison& comparison) {
  Options options = request.options;
  if (comparison.environment.tensorFlow.empty()) return options;
  if (options.guardSideEffects || !options.defaultToNullReturn) {
    comparison.notes.push_back(RichText::format(
        "`tf.function` has no side-effect guards and always defaults to returning `None`, so those "
        "options were left out of this run."));
  }
  options.guardSideEffects = false;
  options.defaultToNullReturn = true;
  return options;
}

void reportFunctions(Trials& trials, const Trial& converted, Comparison& comparison) {
  for (const Trial::FunctionReport& report : converted.functions) {
    if (report.id == kNoFunction) {
      comparison.notes.emplace_back(
          "A lambda ran unconverted: AutoGraph cannot tell it from another on the same line.");
      continue;
    }
    const StagedFunction& function = trials.function(report.id);
    const std::optional<Refusal>& refusal = function.refusal();
    if (refusal) comparison.notes.push_back(refusal->message);
    if (!report.diff.empty() || (!refusal && !report.failure.empty())) {
      comparison.drifts.push_back({function.entry().name, report.diff, report.failure});
    }
  }
  if (converted.functions.empty() && converted.calls.front().outcome.finished()) {
    comparison.notes.emplace_back("The calls reached no function of this file that is converted.");
  }
}

void noteOddEndings(const Trial& python, Comparison& comparison) {
  const auto raises = [&](std::string_view type) {
    return std::ranges::any_of(python.calls,
                               [&](const Trial::Call& call) { return call.outcome.type == type; });
  };
  if (raises("EOFError"))
    comparison.notes.emplace_back("The calls have no standard input to read.");
  if (raises("SystemExit")) {
    comparison.notes.push_back(
        RichText::format("`sys.exit` ends only its call, and is compared as an exception."));
  }
}

void noteChangedType(const Trial& converted, Comparison& comparison) {
  const auto changed = std::ranges::find_if(converted.calls, [](const Trial::Call& call) {
    return call.outcome.type != call.outcome.outerType;
  });
  if (changed == converted.calls.end()) return;
  comparison.notes.push_back(RichText::format(
      "AutoGraph passes `{}` on as `{}`, so an `except` around the call would have to name that.",
      {changed->outcome.type, changed->outcome.outerType}));
}

void compareSides(Trials& trials, const Request& request, Comparison& comparison) {
  trials.announce("Running as Python");
  const Trial python = trials.python();
  checkMade(request, python);
  noteOddEndings(python, comparison);
  for (size_t index = 0; index < request.calls.size(); ++index) {
    comparison.calls.push_back({request.calls[index], python.calls[index].outcome});
  }
  if (!python.calls.back().outcome.finished()) {
    comparison.verdict = Verdict::Unknown;
    return;
  }

  trials.announce("Running converted");
  const Trial converted = trials.converted(python);
  for (size_t index = 0; index < request.calls.size(); ++index) {
    comparison.calls[index].converted = converted.calls[index].outcome;
    comparison.calls[index].difference = converted.calls[index].difference;
  }
  comparison.statements = converted.statements;
  reportFunctions(trials, converted, comparison);
  noteChangedType(converted, comparison);
  if (!converted.firstDifference()) return;
  comparison.verdict = Verdict::Differs;
  assignBlame(trials, python, converted, request.timeLimit, comparison);
}

}  // namespace

Comparison compare(Interpreter& interpreter, const Request& request, const std::stop_token& stop) {
  if (request.calls.empty()) throw InputError({"there is no call to make"});
  if (request.progress) request.progress("Starting Python");
  Comparison comparison{interpreter.warmUp(stop)};
  withDeepStack([&] {
    Trials trials(interpreter, request, optionsFor(request, comparison), stop);
    compareSides(trials, request, comparison);
  });
  return comparison;
}

}  // namespace aglens::run
