#pragma once

#include "overview/code_pieces.h"
#include "overview/stage_table.h"
#include "overview/tree_cells.h"

namespace aglens::overview {

/// A table, folded and wrapped to the widths of its columns.
class Sheet {
 public:
  Sheet(StageTable table, Measure measure);

  [[nodiscard]] const StageTable& table() const { return table_; }

  /// The room for a column's text; 0 closes it.
  void setWidth(int column, double width);
  [[nodiscard]] bool isOpen(int column) const { return columns_[column].width > 0; }
  /// For when the measure has come to give other widths. It closes every column.
  void measureAgain();
  void setHidesBoilerplate(bool hides);
  /// Opens or closes the piece's fold. Boilerplate does so in every stage, which keeps rows level.
  void toggle(int column, NodeId fold);
  /// Opens the folds that hide some of a range of a column's text, and closes those that the
  /// last call opened.
  void openFoldsAround(int column, Span range);

  /// The lines of a row's tallest cell. A row that no open column shows has none.
  [[nodiscard]] int lineCount(int row) const;
  /// A cell's pieces in their places. There are none in a closed column.
  [[nodiscard]] std::vector<Piece> pieces(int row, int column) const;
  [[nodiscard]] bool isShown(int row, int column) const;
  /// The node of a piece of a cell, or else the cell's statement.
  [[nodiscard]] NodeId nodeAt(int row, int column, const Piece* piece) const;
  /// For each wrapped line of the source's cell, the offset in the user's file at which it starts,
  /// unless it only continues a line.
  [[nodiscard]] std::map<int, uint32_t> sourceLines(const std::vector<Piece>& pieces) const;
  /// The row that shows a cell, which is that of a fold's label if the fold hides it.
  [[nodiscard]] int rowShowing(int column, int cell) const;
  /// The real code of some rows of a column, without folds or wrapping.
  [[nodiscard]] std::string_view code(int column, int firstRow, int lastRow) const;

 private:
  struct Layout {
    double width = 0;
    double level = 0;
    std::optional<CodePieces> code;
    /// For each cell; empty until it is needed.
    std::vector<int> lineCounts;
  };

  [[nodiscard]] const CodePieces& codePieces(int column) const;
  [[nodiscard]] const std::vector<int>& lineCounts(int column) const;
  int layOut(int column, int cell, std::vector<Piece>& pieces) const;
  void refold();

  StageTable table_;
  Measure measure_;
  bool hidesBoilerplate_ = true;
  std::set<NodeId> openedFolds_;
  std::vector<NodeId> openedAround_;
  std::set<NodeId> openedNodes_;
  mutable std::optional<TreeCells> tree_;
  mutable std::vector<Layout> columns_;
};

}  // namespace aglens::overview
