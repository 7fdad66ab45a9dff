#include "overview/column_plan.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace aglens::overview {
namespace {

constexpr double kWidestWanted = 72;

constexpr double kNarrowest = 16;
constexpr int kLongestWholeWord = 80;

struct LeastWidths {
  double source;
  double tree;
  double stage;

  [[nodiscard]] double of(const Column& column) const {
    if (column.kind == Column::Kind::Stage) return stage;
    return column.kind == Column::Kind::Source ? source : tree;
  }
};

constexpr LeastWidths kRoomyWidths{38, 26, 35};
constexpr LeastWidths kTightWidths{29, 26, 27};

/// The width at which most of its lines need no wrapping.
double wantedWidth(const Column& column) {
  const double least = kRoomyWidths.of(column);
  if (column.kind == Column::Kind::Tree) return least * 1.5;
  std::vector<double> widths{0};
  for (const Cell& cell : column.text->cells) widths.push_back(2.0 * cell.depth + cell.code.size());
  const auto most = widths.begin() + static_cast<ptrdiff_t>(widths.size() * 4 / 5);
  std::ranges::nth_element(widths, most);
  return std::clamp(*most, least + 8, kWidestWanted);
}

std::span<const trace::StepInfo> stepsIn(const StageTable& table, const Column& column) {
  if (column.kind != Column::Kind::Stage) return {};
  const trace::StageInfo& stage = table.trace->stages()[column.stage];
  return std::span(table.trace->steps()).subspan(stage.begin, stage.end - stage.begin);
}

/// How much a stage changes, apart from what it does to every function.
ptrdiff_t importance(const StageTable& table, const Column& column) {
  constexpr ptrdiff_t kMostCellsOfStep = 3;
  const auto& marks = table.columns.front().text->frame->frame().marks;
  const NodeId function = marks.empty() ? NodeId::None : marks.front().node;
  const ptrdiff_t steps = std::ranges::count_if(
      stepsIn(table, column),
      [&](const trace::StepInfo& step) { return !step.routine && step.subject != function; });
  return 2 * std::min(steps * kMostCellsOfStep, std::ranges::count(column.changed, true)) + steps;
}

class Planner {
 public:
  Planner(const StageTable& table, const ColumnChoices& choices, double room, double stripWidth,
          Padding padding)
      : table_(table),
        padding_(padding),
        widths_(table.columns.size()),
        stripWidth_(stripWidth),
        spare_(room - stripWidth * static_cast<double>(widths_.size())) {
    const bool isTight = table.columns.front().kind == Column::Kind::Source &&
                         spare_ + 4 * stripWidth < least_.source + least_.tree + 2 * least_.stage;
    if (isTight) least_ = kTightWidths;
    for (int column = 0; column < static_cast<int>(widths_.size()); ++column) {
      const auto found = choices.find(nameOf(table, column));
      choices_.push_back(found == choices.end() ? ColumnChoice() : found->second);
      const Column::Kind kind = table.columns[column].kind;
      if (choices_.back().isOpen.value_or(kind == Column::Kind::Source ||
                                          (kind == Column::Kind::Tree && !isTight)))
        open(column);
    }
  }

  void open(int column) {
    if (column < 0 || widths_[column] > 0 || !choices_[column].isOpen.value_or(true)) return;
    widths_[column] = widthOnOpening(column);
    spare_ -= widths_[column] - stripWidth_;
    hasStage_ |= table_.columns[column].kind == Column::Kind::Stage;
  }

  void openImportant() {
    std::vector<std::pair<ptrdiff_t, int>> ranked;
    for (int column = 0; column < static_cast<int>(widths_.size()); ++column) {
      const ptrdiff_t weight = importance(table_, table_.columns[column]);
      if (weight > 0) ranked.emplace_back(weight, column);
    }
    // Without the source, each stage only adds to the one before, so the last shows them all.
    if (table_.columns.front().kind == Column::Kind::Stage) ranked.clear();
    if (ranked.empty()) ranked.emplace_back(0, widths_.size() - 1);
    std::ranges::sort(ranked, std::greater());
    for (const auto& [weight, column] : ranked) {
      if (!hasStage_ || widthOnOpening(column) - stripWidth_ <= spare_) open(column);
    }
  }

  /// Shares out the spare room, by how much each column could use.
  std::vector<double> finish() {
    std::vector<double> needs(widths_.size());
    for (size_t column = 0; column < widths_.size(); ++column) {
      if (widths_[column] > 0 && !choices_[column].characters)
        needs[column] = std::max(1.0, wantedWidth(table_.columns[column]) - widths_[column]);
    }
    const double total = std::accumulate(needs.begin(), needs.end(), 0.0);
    for (size_t column = 0; column < widths_.size() && spare_ > 0 && total > 0; ++column)
      widths_[column] += spare_ * needs[column] / total;
    return std::move(widths_);
  }

 private:
  [[nodiscard]] double widthOnOpening(int column) const {
    const Column& opened = table_.columns[column];
    return std::max(choices_[column].characters.value_or(least_.of(opened)),
                    narrowestWidth(opened, padding_));
  }

  const StageTable& table_;
  Padding padding_;
  LeastWidths least_ = kRoomyWidths;
  std::vector<ColumnChoice> choices_;
  std::vector<double> widths_;
  double stripWidth_;
  double spare_;
  bool hasStage_ = false;
};

}  // namespace

std::string nameOf(const StageTable& table, int column) {
  const Column& named = table.columns[column];
  if (named.kind == Column::Kind::Stage) return table.trace->stages()[named.stage].name;
  return named.kind == Column::Kind::Source ? "Source" : "Syntax tree";
}

std::string stepsOf(const StageTable& table, int column) {
  if (table.columns[column].kind != Column::Kind::Stage) return {};
  const std::span<const trace::StepInfo> steps = stepsIn(table, table.columns[column]);
  if (steps.empty()) return "no change";
  return std::to_string(steps.size()) +
         (std::ranges::all_of(steps, &trace::StepInfo::routine) ? " routine" : "") +
         (steps.size() == 1 ? " step" : " steps");
}

double narrowestWidth(const Column& column, Padding padding) {
  return std::max(kNarrowest,
                  std::min(column.text->longestWord, kLongestWholeWord) +
                      (column.kind == Column::Kind::Source ? padding.ofSource : padding.ofOthers));
}

std::vector<double> planColumns(const StageTable& table, const ColumnChoices& choices,
                                int currentStage, double room, double stripWidth, Padding padding) {
  if (table.columns.empty()) return {};
  Planner planner(table, choices, room, stripWidth, padding);
  const int current = table.columnOfStage(currentStage);
  if (current >= 0 && !stepsIn(table, table.columns[current]).empty()) planner.open(current);
  planner.openImportant();
  return planner.finish();
}

}  // namespace aglens::overview
