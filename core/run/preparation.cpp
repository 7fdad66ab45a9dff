#include "run/preparation.h"

#include <algorithm>

#include <fmt/core.h>

#include "run/differences.h"
#include "run/interpreter.h"
#include "run/notes.h"
#include "run/script.h"
#include "run/wording.h"

namespace aglens::run {
namespace {

std::string whyUnmade(const Request& request, const Trial& first, size_t index) {
  const Outcome& outcome = first.calls[index].outcome;
  const bool isOurs = first.calls[index].refused;
  if (!first.unloaded) {
    return fmt::format("cannot make the call {}: {}{}", request.calls[index],
                       isOurs ? "" : outcome.type + ": ", outcome.text);
  }
  const std::string cause = isOurs ? outcome.text : "it " + inFull(outcome);
  switch (*first.unloaded) {
    case LoadPart::Arguments: return "cannot read the file's arguments: " + outcome.text;
    case LoadPart::Setup: return "cannot run the set-up code: " + cause;
    case LoadPart::File: break;
  }
  return "cannot load the file: " + cause;
}

void checkCellsAskedFor(const Request& request) {
  const SourceFile& source = request.module->source();
  for (const int number : cellsAskedFor(request.setup)) {
    if (source.isNotebook() &&
        std::ranges::count(source.cells(), number, &text::Cell::number) == 0) {
      throw InputError(
          {fmt::format("the set-up code asks to run cell {}, but no code cell has that number",
                       number),
           source.path()});
    }
  }
}

}  // namespace

Comparison prepareComparison(Interpreter& interpreter, const Request& request,
                             const std::stop_token& stop) {
  if (request.calls.empty()) throw InputError({"there is no call to make"});
  checkCellsAskedFor(request);
  if (request.progress) request.progress("Starting Python");
  return {.environment = interpreter.warmUp(stop), .setup = request.setup};
}

Options optionsFor(const Request& request, Comparison& comparison) {
  Options options = request.options;
  if (comparison.environment.tensorFlow.empty()) return options;
  if (options.guardSideEffects || !options.defaultToNullReturn) {
    comparison.notes.push_back(
        {RichText::format("This run ignores the options for side-effect guards and for the default "
                          "return value, because `tf.function` has no such options.")});
  }
  const Environment& environment = comparison.environment;
  options.versions = syntax::versionsFrom(environment.tensorFlow, environment.python);
  for (const std::string& note : syntax::notesOnVersions(options.versions))
    comparison.notes.push_back({note});
  if (request.options.versions != Versions() && request.options.versions != options.versions)
    comparison.notes.push_back(
        {"This run follows its interpreter's versions, not the chosen ones."});
  options.guardSideEffects = false;
  options.defaultToNullReturn = true;
  return options;
}

void checkMade(const Request& request, const Trial& first, bool restarted) {
  const SourceFile& source = request.module->source();
  for (size_t index = 0; index < first.calls.size(); ++index) {
    if (!first.unloaded && !first.calls[index].unmade) continue;
    RunError::Details details{.outcome = first.calls[index].outcome};
    Diagnostic problem{whyUnmade(request, first, index), source.path()};
    for (const StackFrame& frame : details.outcome.traceback) {
      if (isInFile(frame.site, source))
        problem = source.diagnose(frame.site.origin, problem.message);
    }
    details.exited = first.unloaded == LoadPart::File && details.outcome.type == "SystemExit";
    noteCells(*request.module, first, nullptr, details.notes);
    if (restarted && first.unloaded == LoadPart::File) {
      details.notes.push_back(
          {"The start of the file ran twice, because Python had to start again with the "
           "environment variables that the file sets."});
    }
    throw RunError(std::move(problem), std::move(details));
  }
}

}  // namespace aglens::run
