#pragma once

#include "replay/replay.h"

namespace aglens::replay {

/// The variables at the end of a step, beside those of the eager runs at the same point.
struct VariableTable {
  struct Column {
    const EagerMatch* match = nullptr;
    /// Unset if that run did not come to the step, or if its steps there were left out.
    std::optional<EagerMatch::Partner> partner;
  };
  struct Cell {
    /// Null if there is no such variable.
    const Contents* contents = nullptr;
    bool differs = false;
    bool isFirstDifference = false;
  };
  struct Row {
    std::string name;
    /// Whether the step assigned it, changed it or was the first to name it.
    bool isTouched = false;
    const Contents* traced = nullptr;
    /// One for each column.
    std::vector<Cell> eager;
  };

  std::vector<Column> columns;
  std::vector<Row> rows;
};

VariableTable variablesAt(const Replay& replay, size_t position);
/// The items of a row's containers, as rows.
std::vector<VariableTable::Row> itemsOf(const VariableTable::Row& row);

/// The first column, if all have the same value.
std::optional<size_t> sharedColumnOf(const VariableTable::Row& row);

/// What tells a column from the others: "iteration 2", "call 3, iteration 1 › 2".
std::string titleOf(const VariableTable::Column& column,
                    const std::vector<VariableTable::Column>& all);
/// The same as a clause: "when call 3 runs eagerly, in iteration 2 of the loop at a.py:7".
std::string describeEagerPlace(const Replay& replay, const EagerMatch& match,
                               const EagerMatch::Partner& partner);

}  // namespace aglens::replay
