#include "app/window/run/runner.h"

#include "run/interpreter.h"
#include "run/recorded_calls.h"
#include "run/wording.h"
#include "syntax/version_table.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

Runner::Runner() = default;

Runner::~Runner() {
  stop_.request_stop();
}

void Runner::choose(const std::string& program, bool withTensorFlow) {
  using Operators = run::Interpreter::Operators;
  if (interpreter_ && choice_ == std::pair(program, withTensorFlow)) return;
  stop();
  choice_ = {program, withTensorFlow};
  interpreter_ = std::make_shared<run::Interpreter>(
      program, withTensorFlow ? Operators::TensorFlowIfInstalled : Operators::Runtime);
  emit interpreterDescribed(toQt(program));
}

void Runner::describeInterpreter(const Worker::Job& job, run::Interpreter& interpreter,
                                 const std::stop_token& stop) {
  const auto tell = [&](const std::string& text) {
    job.deliver([this, text] { emit interpreterDescribed(toQt(text)); });
  };
  try {
    const run::Environment environment = interpreter.warmUp(stop);
    tell(run::describe(environment));
    if (environment.tensorFlow.empty()) return;
    job.deliver(
        [this, versions = syntax::versionsFrom(environment.tensorFlow, environment.python)] {
          emit versionsFound(versions);
        });
  } catch (const InputError& error) {
    tell(error.diagnostic().message);
    throw;
  }
}

void Runner::warmUp() {
  if (running_) return;
  worker_.start([this, interpreter = interpreter_, stop = takeOver()](const Worker::Job& job) {
    try {
      describeInterpreter(job, *interpreter, stop);
    } catch (const std::exception&) {  // NOLINT(*-empty-catch): it has been told, or was stopped.
    }
  });
}

void Runner::start(SourcePointer source, run::Request request, std::string recordingPath,
                   recording::Detail detail) {
  worker_.start([this, interpreter = interpreter_, stop = takeOver(), source = std::move(source),
                 request = std::move(request), path = std::move(recordingPath),
                 detail](const Worker::Job& job) mutable {
    const auto fail = [&](const Diagnostic& problem, const run::RunError::Details& details = {}) {
      job.deliver([this, problem, details, source] { emit failed(problem, details, source); });
    };
    request.progress = [&](const std::string& activity) {
      job.deliver([this, activity] { emit progressed(toQt(activity)); });
    };
    try {
      request.module = syntax::ParsedModule::parse(source);
      describeInterpreter(job, *interpreter, stop);
      const run::Comparison comparison = run::compare(*interpreter, request, stop);
      if (!path.empty()) run::recordCalls(*interpreter, request, detail, path, stop);
      job.deliver([this, source, comparison, path] {
        emit finished(comparison, source);
        if (!path.empty()) emit recorded(toQt(path));
      });
    } catch (const run::RunError& error) {
      fail(error.diagnostic(), error.details());
    } catch (const InputError& error) {
      fail(error.diagnostic());
    } catch (const std::exception& error) {
      fail({error.what()});  // If it was stopped, the job is stale and nothing arrives.
    }
    job.deliver([this] { setRunning(false); });
  });
  setRunning(true);
}

void Runner::stop() {
  takeOver();
  setRunning(false);
}

std::stop_token Runner::takeOver() {
  worker_.cancel();
  std::exchange(stop_, {}).request_stop();
  return stop_.get_token();
}

void Runner::setRunning(bool running) {
  if (std::exchange(running_, running) != running) emit runningChanged(running);
}

}  // namespace aglens::window
