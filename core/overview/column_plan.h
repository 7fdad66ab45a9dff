#pragma once

#include <map>

#include "overview/stage_table.h"

namespace aglens::overview {

/// What the user has set for a column.
struct ColumnChoice {
  std::optional<bool> isOpen;
  std::optional<double> characters;
};

/// By `nameOf`, so that they hold for other functions too.
using ColumnChoices = std::map<std::string, ColumnChoice>;

/// "Source", "Syntax tree", or the stage's.
std::string nameOf(const StageTable& table, int column);
/// Such as "no change", "2 steps" or "5 routine steps"; empty for the source and the tree.
std::string stepsOf(const StageTable& table, int column);

/// What a column takes besides its text, in characters.
struct Padding {
  double ofSource = 0;
  double ofOthers = 0;
};

/// The least width at which a column breaks no name or number, unless one is longer than a line.
double narrowestWidth(const Column& column, Padding padding);

/// The width of each column in characters, or 0 for a strip. Of the stages, the current one opens,
/// and then those that change the most, for as long as they fit into `room`. Where that would leave
/// fewer than two, the tree starts closed and the columns are narrower.
std::vector<double> planColumns(const StageTable& table, const ColumnChoices& choices,
                                int currentStage, double room, double stripWidth,
                                Padding padding = {});

}  // namespace aglens::overview
