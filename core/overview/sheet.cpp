#include "overview/sheet.h"

#include <algorithm>
#include <utility>

namespace aglens::overview {
namespace {

/// Deep code is indented by less, so that it keeps most of its column.
constexpr double kMostIndentation = 0.3;

}  // namespace

Sheet::Sheet(StageTable table, Measure measure)
    : table_(std::move(table)), measure_(std::move(measure)), columns_(table_.columns.size()) {}

void Sheet::setWidth(int column, double width) {
  Layout& layout = columns_[column];
  if (std::exchange(layout.width, width) == width) return;
  int deepest = 1;
  for (const Cell& cell : table_.columns[column].text->cells)
    deepest = std::max(deepest, cell.depth);
  layout.level = std::min(measure_("  ", Face::Code), kMostIndentation * width / deepest);
  layout.lineCounts.clear();
}

void Sheet::measureAgain() {
  for (Layout& layout : columns_) layout.width = 0;
}

void Sheet::setHidesBoilerplate(bool hides) {
  if (std::exchange(hidesBoilerplate_, hides) == hides) return;
  openedFolds_.clear();
  refold();
}

void Sheet::toggle(int column, NodeId fold) {
  const bool inTree = table_.columns[column].kind == Column::Kind::Tree;
  std::set<NodeId>& opened = inTree ? openedNodes_ : openedFolds_;
  if (opened.erase(fold) == 0) opened.insert(fold);
  if (inTree) {
    columns_[column].lineCounts.clear();
  } else {
    refold();
  }
}

void Sheet::openFoldsAround(int column, Span range) {
  const std::set<NodeId> before = openedFolds_;
  for (const NodeId fold : std::exchange(openedAround_, {})) openedFolds_.erase(fold);
  for (const trace::Abridgement& fold : table_.columns[column].text->abridgements) {
    const bool hides = fold.range.begin < range.end && range.begin < fold.range.end;
    if (hides && openedFolds_.insert(fold.node).second) openedAround_.push_back(fold.node);
  }
  if (openedFolds_ != before) refold();
}

void Sheet::refold() {
  for (Layout& layout : columns_) {
    layout.code.reset();
    layout.lineCounts.clear();
  }
}

const CodePieces& Sheet::codePieces(int column) const {
  std::optional<CodePieces>& code = columns_[column].code;
  if (code) return *code;
  const Column& shown = table_.columns[column];
  std::set<NodeId> labelled;
  for (const trace::Abridgement& fold : shown.text->abridgements) {
    if (!fold.label.empty()) labelled.insert(fold.node);
  }
  const auto stateOf = [&](const trace::Abridgement& fold) {
    // What leaves no label would hide the very change that the column is there to show.
    const int step = table_.trace->lineage(fold.node).step;
    const bool isOwnChange = step > 0 && table_.trace->steps()[step - 1].stage == shown.stage;
    if (!hidesBoilerplate_ || (isOwnChange && !labelled.contains(fold.node)))
      return FoldState::Absent;
    return openedFolds_.contains(fold.node) ? FoldState::Opened : FoldState::Folded;
  };
  return code.emplace(*shown.text, stateOf);
}

int Sheet::layOut(int column, int cell, std::vector<Piece>& pieces) const {
  const Column& shown = table_.columns[column];
  if (shown.kind == Column::Kind::Tree) {
    if (!tree_) tree_.emplace(*table_.trace, *shown.text);
    pieces = tree_->of(cell, openedNodes_);
  } else {
    pieces = codePieces(column).of(cell);
  }
  const Layout& layout = columns_[column];
  // The wrapped lines of a heading must not look like its block.
  const int hang = shown.kind != Column::Kind::Tree && shown.text->headsBlock(cell) ? 2 : 1;
  return wrap(pieces,
              {shown.text->cells[cell].depth * layout.level, layout.level, layout.width, hang},
              measure_);
}

const std::vector<int>& Sheet::lineCounts(int column) const {
  std::vector<int>& counts = columns_[column].lineCounts;
  std::vector<Piece> pieces;
  while (counts.size() < table_.columns[column].text->cells.size())
    counts.push_back(layOut(column, static_cast<int>(counts.size()), pieces));
  return counts;
}

int Sheet::lineCount(int row) const {
  int most = 0;
  for (int column = 0; column < static_cast<int>(columns_.size()); ++column) {
    const int cell = table_.columns[column].cellOfRow[row];
    if (cell >= 0 && isOpen(column)) most = std::max(most, lineCounts(column)[cell]);
  }
  return most;
}

bool Sheet::isShown(int row, int column) const {
  const int cell = table_.columns[column].cellOfRow[row];
  return cell >= 0 && (isOpen(column) ? lineCounts(column)[cell] : lineCount(row)) > 0;
}

std::vector<Piece> Sheet::pieces(int row, int column) const {
  std::vector<Piece> pieces;
  const int cell = table_.columns[column].cellOfRow[row];
  if (cell >= 0 && isOpen(column)) layOut(column, cell, pieces);
  return pieces;
}

NodeId Sheet::nodeAt(int row, int column, const Piece* piece) const {
  const ColumnText& text = *table_.columns[column].text;
  const NodeId statement = text.cells[table_.columns[column].cellOfRow[row]].owner;
  if (piece != nullptr && piece->node != NodeId::None) return piece->node;
  if (piece == nullptr || piece->face != Face::Code || piece->ink == trace::Ink::Comment)
    return statement;
  const text::Mark* mark = text.frame->innermostMark(piece->range);
  return mark != nullptr ? mark->node : statement;
}

std::map<int, uint32_t> Sheet::sourceLines(const std::vector<Piece>& pieces) const {
  std::map<int, uint32_t> starts;
  for (const Piece& piece : pieces) {
    if (starts.empty() || piece.gap == Piece::Gap::NewLine)
      starts.emplace(piece.line, table_.columns.front().text->sourceOffset + piece.range.begin);
  }
  return starts;
}

int Sheet::rowShowing(int column, int cell) const {
  const std::vector<int>& rows = table_.columns[column].rowOfCell;
  while (cell > 0 && !isShown(rows[cell], column)) --cell;
  return rows[cell];
}

std::string_view Sheet::code(int column, int firstRow, int lastRow) const {
  const Column& shown = table_.columns[column];
  const auto first = std::ranges::lower_bound(shown.rowOfCell, firstRow) - shown.rowOfCell.begin();
  const auto end = std::ranges::upper_bound(shown.rowOfCell, lastRow) - shown.rowOfCell.begin();
  if (first >= end) return {};
  const CodePieces& code = codePieces(column);
  return Span{code.linesOf(static_cast<int>(first)).begin,
              code.linesOf(static_cast<int>(end) - 1).end}
      .of(shown.text->frame->text());
}

}  // namespace aglens::overview
