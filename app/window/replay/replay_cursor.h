#pragma once

#include "app/window/recording/open_recording.h"
#include "app/window/shell/workspace.h"
#include "replay/replay.h"

namespace aglens::window {

/// Where the user is in the replay of the recording's current trace. While it is at one of its two
/// stages, the document's selection and its own position follow each other.
class ReplayCursor : public QObject {
  Q_OBJECT

 public:
  enum class Stage : uint8_t { Conversion, Tracing, Graph };
  enum class Move : uint8_t { Step, Over, Out, Continue, ToEnd };

  ReplayCursor(Document& document, Files& files, OpenRecording& recording, Workspace& workspace);

  /// Null if no trace is chosen, or if that has no steps.
  [[nodiscard]] const replay::Replay* replay() const { return replay_.get(); }
  /// Whether there is a trace for the two stages to be about.
  [[nodiscard]] bool isOffered() const;
  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] bool isActive() const { return stage_ != Stage::Conversion; }
  /// These two need a replay. The second is another while an outer call is looked at.
  [[nodiscard]] size_t position() const { return position_; }
  [[nodiscard]] size_t viewed() const { return viewed_; }

  void goToStage(Stage stage);
  /// The first leaves the whole graph on show, if it is. The second goes to the stage of tracing.
  void goTo(size_t position);
  void stepTo(size_t position);
  /// To a step of the current trace, whose line the document is already on its way to.
  void followStep(std::optional<size_t> step);
  void move(Move move, Direction direction);
  [[nodiscard]] bool canMove(Direction direction) const;
  /// Shows the line and the variables of an entry of the call stack, and stays where it is.
  void lookAt(const replay::StackEntry& entry);

 signals:
  /// The replay or the stage is another. `moved` follows.
  void replaced();
  void moved();
  /// The user has taken a step, which leaves behind whatever was chosen.
  void stepped();
  /// The user has gone to it.
  void stageAsked(aglens::window::ReplayCursor::Stage stage);

 private:
  void followRecording();
  void followDocument(Changes changes);
  void followLayout();
  void followLine(recording::Site site);
  void setStage(Stage stage);
  void setPosition(size_t position);
  /// Brings the document to the step that is viewed.
  void reveal();
  void selectInDocument(size_t position);
  void markLines();
  void keepBreakpoints();

  Document& document_;
  Files& files_;
  OpenRecording& recording_;
  Workspace& workspace_;
  /// It keeps alive what `replay_` points into.
  program::RecordedRunPointer recorded_;
  std::unique_ptr<replay::Replay> replay_;
  std::optional<size_t> trace_;
  recording::Site visited_;
  Stage stage_ = Stage::Conversion;
  size_t position_ = 0;
  size_t viewed_ = 0;
  /// Whether it is this that is moving the document or the recording.
  bool isSteering_ = false;
  /// The lines with a breakpoint, in every file that has been on show.
  std::set<recording::Site> breakpoints_;
};

}  // namespace aglens::window
