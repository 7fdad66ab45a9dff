#pragma once

#include "text/source_file.h"
#include "trace/alignment.h"
#include "trace/highlight.h"

namespace aglens::overview {

/// What stands in one row of a column: a simple statement, the heading of a block, or a comment.
struct Cell {
  /// From its first character to the end of its last line.
  Span code;
  /// The number of blocks around it.
  int depth = 0;
  /// The innermost statement that it is part of. A comment has none.
  NodeId owner = NodeId::None;
};

/// The source or a stage, split into cells. Blank lines are in no cell.
struct ColumnText {
  /// For the source, these are the function's lines, and the marks lie where the user wrote them.
  trace::FramePointer frame;
  std::vector<trace::Ink> inks;
  std::vector<Cell> cells;
  std::vector<trace::Abridgement> abridgements;
  /// Where it starts in the user's file, if it is the source.
  uint32_t sourceOffset = 0;
  /// The width of its longest name or number, in characters.
  int longestWord = 0;

  [[nodiscard]] std::string_view codeOf(int cell) const {
    return cells[cell].code.of(frame->text());
  }
  [[nodiscard]] bool headsBlock(int cell) const {
    return cell + 1 < static_cast<int>(cells.size()) && cells[cell + 1].depth > cells[cell].depth;
  }
  /// The last cell that starts at or before an offset, or else the first.
  [[nodiscard]] int cellAt(uint32_t offset) const;
  /// The cell in which a statement starts, after its decorators.
  [[nodiscard]] int cellOf(const text::Mark& statement) const;
};

ColumnText stageText(const trace::Trace& trace, int step);
/// The lines of the user's file that `parsed` comes from. `function` is the range of its entry.
ColumnText sourceText(const trace::Trace& trace, const trace::FrameIndex& parsed,
                      const SourceFile& source, Span function);
/// Folds each string that stands alone on many lines, as a docstring does. It needs the owners.
void abridgeDocstrings(ColumnText& text);

}  // namespace aglens::overview
