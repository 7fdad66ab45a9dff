#pragma once

#include "lessons/lesson.h"
#include "recording/recording.h"

namespace aglens::lessons {

/// A location in a lesson's recording. Traces are indices into `Recording::traces`.
struct Scene {
  Anchor::Part part = Anchor::Part::Replay;
  /// For the replay and the graph.
  size_t trace = 0;
  /// A position of the `replay::Replay` of that trace.
  size_t position = 0;
  /// The trace that the graph is compared with.
  std::optional<size_t> against;
  /// For a finding: its code and its line.
  std::string code;
  recording::Site site;
};

/// `run` is the lesson's recording, or null. An anchor that names no function means `subject`, or
/// without one, the function that was traced first. Throws InputError.
Scene findScene(const recording::Recording* run, const std::string& subject, const Anchor& anchor);

}  // namespace aglens::lessons
