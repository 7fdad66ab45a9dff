#pragma once

#include <stop_token>

#include "app/window/vocabulary.h"
#include "recording/recording.h"
#include "run/comparison.h"
#include "views/document/worker.h"

namespace aglens::window {

/// Keeps an interpreter warm, and does one piece of work at a time with it, off the GUI thread.
class Runner : public QObject {
  Q_OBJECT

 public:
  Runner();
  ~Runner() override;

  /// Takes effect with the next `warmUp` or `start`. Another choice ends the work at hand.
  void choose(const std::string& program, bool withTensorFlow);
  /// Runs none of the user's code.
  void warmUp();
  /// Parses `source` for the request's module. With a path, it then records the calls there.
  void start(SourcePointer source, run::Request request, std::string recordingPath = {},
             recording::Detail detail = {});
  void stop();
  [[nodiscard]] bool isRunning() const { return running_; }

 signals:
  /// The interpreter and its TensorFlow, or why it cannot be used.
  void interpreterDescribed(const QString& description);
  /// Those of an interpreter that has TensorFlow.
  void versionsFound(const aglens::Versions& versions);
  void progressed(const QString& activity);
  void finished(const aglens::run::Comparison& comparison, const aglens::SourcePointer& source);
  void recorded(const QString& path);
  void failed(const aglens::Diagnostic& problem, const aglens::run::RunError::Details& details,
              const aglens::SourcePointer& source);
  void runningChanged(bool running);

 private:
  /// Stops the work at hand, and gives the token for the next.
  std::stop_token takeOver();
  void setRunning(bool running);
  void describeInterpreter(const Worker::Job& job, run::Interpreter& interpreter,
                           const std::stop_token& stop);

  std::pair<std::string, bool> choice_;
  std::shared_ptr<run::Interpreter> interpreter_;
  std::stop_source stop_;
  bool running_ = false;
  /// Last, so that its thread ends before anything else is destroyed.
  Worker worker_;
};

}  // namespace aglens::window
