#pragma once

#include <array>
#include <optional>
#include <string_view>

/// The panes, the layouts, and where each pane stands in each layout by default.
namespace aglens::window {

/// The first three are on the toolbar. The others stand in for Convert while a lesson is open or
/// the type is large, and for Tracing in a lesson, so that none disturbs what the user has
/// arranged.
enum class Layout { Convert, AllStages, Tracing, Lesson, Presentation, LessonTracing };

/// The cells of a default layout. Panes in one cell are tabs, and an empty cell takes no room.
///
///     | Guide | Left      | Middle | Right      | FarRight |
///     |       | LowerLeft | Below  | LowerRight |          |
enum class DockCell { None, Guide, Left, LowerLeft, Middle, Right, Below, LowerRight, FarRight };

/// In percent of the width and the height that the panes share.
struct Shares {
  int guide = 0;
  int left = 0;
  int middle = 0;
  int right = 0;
  int lowerRight = 0;
  int farRight = 0;
  int lowerLeftHeight = 0;
  int belowHeight = 0;
};

struct LayoutInfo {
  /// The settings know it by this name.
  std::string_view key;
  Shares shares;
  /// For a wide window, where the converted code can have Before and After side by side.
  std::optional<Shares> wideShares;
};

inline constexpr int kWideWindow = 1840;

/// In the order of `Layout`.
// clang-format off
inline constexpr auto kLayoutTable = std::to_array<LayoutInfo>({
    {"convert",      {.left = 21, .middle = 40, .right = 39, .lowerLeftHeight = 31, .belowHeight = 31},
               Shares{.left = 16, .middle = 34, .right = 50, .lowerLeftHeight = 27, .belowHeight = 27}},
    {"allStages",    {.guide = 26, .middle = 100, .belowHeight = 23},
               Shares{.guide = 22, .middle = 100, .belowHeight = 16}},
    {"tracing",      {.guide = 24, .left = 21, .middle = 45, .right = 34, .lowerRight = 41, .belowHeight = 32}},
    {"lesson",       {.guide = 25, .left = 18, .middle = 38, .farRight = 37, .lowerLeftHeight = 31, .belowHeight = 30}},
    {"presentation", {.left = 20, .middle = 50, .farRight = 50, .lowerLeftHeight = 31, .belowHeight = 44}},
    {"lessonTracing", {.guide = 25, .left = 18, .middle = 42, .farRight = 33, .belowHeight = 40}},
});
// clang-format on

struct PanePlace {
  /// With `None`, the layout lacks the pane.
  DockCell cell = DockCell::None;
  bool startsClosed = false;
};

enum class PaneId {
  Lesson,
  Program,
  Tree,
  Folder,
  Entries,
  Source,
  AllStages,
  Graph,
  Converted,
  TensorFlowCode,
  Why,
  Findings,
  History,
  Annotations,
  FlowGraph,
  Run,
  Output,
  Variables,
  CallStack,
};

struct PaneInfo {
  PaneId id;
  /// The settings know it by this name.
  std::string_view key;
  std::string_view title;
  /// In the order of `Layout`.
  std::array<PanePlace, kLayoutTable.size()> places;
};

/// In the order of `PaneId`, which is also that of the tabs.
// clang-format off
inline constexpr auto kPaneTable = [] {
  using enum PaneId;
  const PanePlace none;
  const PanePlace guide{DockCell::Guide};
  const PanePlace left{DockCell::Left};
  const PanePlace lowerLeft{DockCell::LowerLeft};
  const PanePlace middle{DockCell::Middle};
  const PanePlace right{DockCell::Right};
  const PanePlace below{DockCell::Below};
  const PanePlace lowerRight{DockCell::LowerRight};
  const PanePlace farRight{DockCell::FarRight};
  const auto closed = [](PanePlace place) { return PanePlace{place.cell, true}; };
  return std::to_array<PaneInfo>({
      //                                                         Convert    All stages  Tracing       Lesson             Presentation       LessonTracing
      {Lesson,         "lesson",         "Lesson",             {{none,      guide,      guide,        guide,             none,              guide}}},
      {Program,        "program",        "Program",            {{none,      none,       left,         none,              none,              below}}},
      {Tree,           "tree",           "Syntax tree",        {{left,      none,       closed(left), closed(left),      closed(left),      closed(left)}}},
      {Folder,         "folder",         "Folder",             {{left,      none,       left,         closed(left),      closed(left),      closed(left)}}},
      {Entries,        "entries",        "Functions",          {{lowerLeft, none,       left,         closed(lowerLeft), closed(lowerLeft), closed(left)}}},
      {Source,         "source",         "Source",             {{middle,    none,       middle,       middle,            middle,            middle}}},
      {AllStages,      "allStages",      "All stages",         {{none,      middle,     none,         none,              none,              none}}},
      {Graph,          "graph",          "Graph",              {{none,      none,       right,        none,              none,              farRight}}},
      {Converted,      "converted",      "Converted code",     {{right,     none,       right,        farRight,          farRight,          farRight}}},
      {TensorFlowCode, "tensorFlowCode", "TensorFlow's code",  {{below,     none,       right,        below,             below,             closed(farRight)}}},
      {Why,            "why",            "Why",                {{below,     below,      below,        below,             below,             below}}},
      {Findings,       "findings",       "Findings",           {{below,     below,      below,        below,             below,             below}}},
      {History,        "history",        "History",            {{below,     below,      below,        closed(below),     closed(below),     closed(below)}}},
      {Annotations,    "annotations",    "Annotations",        {{below,     none,       closed(below), closed(below),    closed(below),     closed(below)}}},
      {FlowGraph,      "flowGraph",      "Control-flow graph", {{closed(right), none,   closed(right), closed(farRight), closed(farRight),  closed(farRight)}}},
      {Run,            "run",            "Run",                {{below,     none,       below,        below,             below,             below}}},
      {Output,         "output",         "Output",             {{below,     none,       below,        closed(below),     below,             closed(below)}}},
      {Variables,      "variables",      "Variables",          {{none,      none,       lowerRight,   none,              none,              below}}},
      {CallStack,      "callStack",      "Call stack",         {{none,      none,       lowerRight,   none,              none,              closed(below)}}},
  });
}();
// clang-format on

static_assert([] {
  size_t row = 0;
  for (const PaneInfo& pane : kPaneTable) {
    if (static_cast<size_t>(pane.id) != row++) return false;
  }
  return true;
}());

constexpr const LayoutInfo& infoOf(Layout layout) {
  return kLayoutTable[static_cast<size_t>(layout)];
}

constexpr const PaneInfo& infoOf(PaneId pane) {
  return kPaneTable[static_cast<size_t>(pane)];
}

constexpr PanePlace placeOf(PaneId pane, Layout layout) {
  return infoOf(pane).places[static_cast<size_t>(layout)];
}

constexpr bool hasPane(Layout layout, PaneId pane) {
  return placeOf(pane, layout).cell != DockCell::None;
}

}  // namespace aglens::window
