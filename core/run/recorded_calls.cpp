#include "run/recorded_calls.h"

#include <nlohmann/json.hpp>

#include "recording/reader.h"
#include "run/interpreter.h"
#include "run/preparation.h"
#include "run/recording_file.h"
#include "run/trials.h"
#include "support/deep_stack.h"
#include "support/files.h"
#include "support/temporary_file.h"

namespace aglens::run {
namespace {

void recordBothSides(Trials& trials, const recording::Detail& detail, const std::string& path) {
  trials.announce("Tracing");
  checkMade(trials.request(), trials.recorded(path, detail, nullptr), trials.hasRestarted());
  const recording::Recording run = recording::readRecording(path);
  if (run.traces.empty()) {
    throw InputError({"the calls made no trace, so there is nothing to replay",
                      trials.request().module->source().path()});
  }
  std::vector<recording::EagerWish> wishes = wishesForTraces(run);
  for (const recording::Result& call : run.results)
    std::ranges::move(wishesForCall(run, call), std::back_inserter(wishes));
  trials.announce("Running eagerly");
  const support::TemporaryFile eager;
  trials.recorded(eager.path(), {0, detail.iterations, detail.steps}, &wishes);
  appendEagerSteps(path, wishes, eager.path());
}

}  // namespace

void recordCalls(Interpreter& interpreter, const Request& request, const recording::Detail& detail,
                 const std::string& path, const std::stop_token& stop) {
  requireReplaceable(path);
  Comparison setting = prepareComparison(interpreter, request, stop);
  if (setting.environment.tensorFlow.empty())
    throw InputError({"tracing needs an interpreter that has TensorFlow"});
  const support::TemporaryFile whole;
  support::withDeepStack([&] {
    Trials trials(interpreter, request, optionsFor(request, setting), stop);
    recordBothSides(trials, detail, whole.path());
  });
  support::writeFileAtomically(path, support::readFile(whole.path(), support::kMaxNotebookBytes));
}

}  // namespace aglens::run
