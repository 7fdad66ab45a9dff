#pragma once

#include "lessons/scene.h"
#include "pages/held_code.h"
#include "pages/pool.h"

namespace aglens::pages {

/// The replays, graphs and findings of a lesson's recording.
class LessonScenes {
 public:
  explicit LessonScenes(const recording::Recording& run);

  /// Where a page goes to show a scene.
  Json targetOf(const lessons::Scene& scene);
  Json take();

 private:
  int graphOf(size_t trace, std::optional<size_t> against = std::nullopt);
  int replayOf(size_t trace);

  const recording::Recording& run_;
  HeldCode held_;
  Pool graphs_;
  Pool replays_;
};

}  // namespace aglens::pages
