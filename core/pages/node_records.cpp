#include "pages/node_records.h"

#include <algorithm>
#include <map>

#include "support/common_ends.h"
#include "trace/highlight.h"

namespace aglens::pages {

/// A patch, and how far it has been read.
struct NodeRecords::Reading {
  Reading(int stepOfPatch, const trace::Patch& read)
      : step(stepOfPatch),
        patch(read),
        inks(trace::highlight(read.frame.text)),
        folds(read.frame.text.size()) {
    for (const trace::Fold& fold : read.frame.folds)
      std::fill_n(folds.begin() + fold.range.begin, fold.range.size(), &fold);
    rows.reserve(read.rows.size());
    for (const trace::OutlineRow& row : read.rows) rows.push_back(&row);
    std::ranges::sort(rows, {}, &trace::OutlineRow::node);
  }

  [[nodiscard]] const trace::OutlineRow* rowOf(NodeId node) const {
    const auto found = std::ranges::lower_bound(rows, node, {}, &trace::OutlineRow::node);
    return found != rows.end() && (*found)->node == node ? *found : nullptr;
  }

  /// A statement that stands where a value belongs has a second mark around its own.
  [[nodiscard]] bool isWrapper(size_t mark) const {
    const std::vector<text::Mark>& marks = patch.frame.marks;
    return mark + 1 < marks.size() && marks[mark + 1].node == marks[mark].node;
  }

  int step;
  const trace::Patch& patch;
  /// For each byte.
  std::vector<trace::Ink> inks;
  std::vector<const trace::Fold*> folds;
  std::vector<const trace::OutlineRow*> rows;
  size_t nextMark = 0;
  size_t nextBlock = 0;
};

NodeRecords::NodeRecords(const trace::Trace& trace, Origins& origins)
    : trace_(trace), origins_(origins), edits_(trace.steps().size() + 1) {}

int NodeRecords::item(Item kind, int index) {
  constexpr int kKinds = 8;
  return index * kKinds + static_cast<int>(kind);
}

int NodeRecords::find(NodeId node) const {
  const auto id = static_cast<size_t>(node);
  return id < numbers_.size() && numbers_[id] != 0 ? numbers_[id] : -1;
}

int NodeRecords::numberOf(NodeId node, bool isStatement) {
  const auto id = static_cast<size_t>(node);
  if (id >= numbers_.size()) numbers_.resize(id + 1);
  if (numbers_[id] != 0) return numbers_[id];
  const trace::Lineage lineage = trace_.lineage(node);
  nodes_.insert(nodes_.end(), {origins_.indexOf(lineage.origin),
                               lineage.step > 0 ? trace_.steps()[lineage.step - 1].stage : -1,
                               isStatement ? 1 : 0});
  records_.emplace_back();
  return numbers_[id] = static_cast<int>(records_.size()) - 1;
}

int NodeRecords::rowItem(const trace::OutlineRow& row) {
  key_.assign(row.field).append(1, '\n').append(row.kind).append(1, '\n').append(row.detail);
  return item(Item::Row, rows_.indexOf(key_, [&] {
    return Json::array({row.field, row.kind, row.detail});
  }));
}

int NodeRecords::wordsItem(Item kind, std::string_view words) {
  key_.assign(1, 'w').append(words);
  return item(kind, texts_.indexOf(key_, [&] { return Json::array({words}); }));
}

void NodeRecords::addText(Span range, const Reading& reading, std::vector<int>& record) {
  for (uint32_t begin = range.begin, end = begin; begin < range.end; begin = end) {
    const trace::Ink ink = reading.inks[begin];
    const trace::Fold* fold = reading.folds[begin];
    while (end < range.end && reading.inks[end] == ink && reading.folds[end] == fold) ++end;
    const std::string_view text = Span{begin, end}.of(reading.patch.frame.text);
    const bool isLabelled = fold != nullptr && (fold->wholeLines || fold->range.begin == begin);
    const std::string_view label = isLabelled ? std::string_view(fold->label) : "";
    key_.assign(1, static_cast<char>(ink));
    if (fold != nullptr) key_.append(1, fold->wholeLines ? 'l' : 'p').append(label);
    key_.append(1, '\0').append(text);
    record.push_back(item(Item::Text, texts_.indexOf(key_, [&] {
      return fold == nullptr ? Json::array({text, ink})
                             : Json::array({text, ink, label, fold->wholeLines});
    })));
  }
}

void NodeRecords::addBlock(const trace::Patch::Block& block, std::vector<int>& record) {
  record.push_back(wordsItem(Item::Field, block.field));
  for (const trace::Patch::Statement& statement : block.statements) {
    record.push_back(item(statement.isSetApart ? Item::SpacedStatement : Item::Statement,
                          numberOf(statement.node, true)));
  }
}

void NodeRecords::addChild(Reading& reading, std::vector<int>& record) {
  const size_t mark = reading.nextMark++;
  std::vector<int> inner = read(static_cast<int>(mark), reading);
  if (reading.isWrapper(mark)) {
    record.insert(record.end(), inner.begin(), inner.end());
    return;
  }
  const text::Mark& child = reading.patch.frame.marks[mark];
  const int number = numberOf(child.node, child.statement);
  store(reading.step, number, std::move(inner));
  record.push_back(item(Item::Child, number));
}

std::vector<int> NodeRecords::read(int mark, Reading& reading) {
  const trace::Frame& frame = reading.patch.frame;
  const std::vector<trace::Patch::Block>& blocks = reading.patch.blocks;
  std::vector<int> record;
  Span rest{0, static_cast<uint32_t>(frame.text.size())};
  if (mark >= 0) rest = frame.marks[mark].range;
  if (mark >= 0 && !reading.isWrapper(mark)) {
    const text::Mark& own = frame.marks[mark];
    if (const trace::OutlineRow* row = reading.rowOf(own.node)) record.push_back(rowItem(*row));
    for (const trace::InlineNote& note : frame.notes) {
      if (note.node == own.node) record.push_back(wordsItem(Item::Note, note.text));
    }
  }
  const auto addTextUpTo = [&](uint32_t end) {
    addText({rest.begin, end}, reading, record);
    rest.begin = std::max(rest.begin, end);
  };
  while (true) {
    const text::Mark* child =
        reading.nextMark < frame.marks.size() ? &frame.marks[reading.nextMark] : nullptr;
    if (child != nullptr && child->parent != mark) child = nullptr;
    if (reading.nextBlock < blocks.size() && blocks[reading.nextBlock].mark == mark &&
        (child == nullptr || blocks[reading.nextBlock].offset <= child->range.begin)) {
      addTextUpTo(blocks[reading.nextBlock].offset);
      addBlock(blocks[reading.nextBlock++], record);
    } else if (child != nullptr) {
      addTextUpTo(child->range.begin);
      addChild(reading, record);
      rest.begin = child->range.end;
    } else {
      addTextUpTo(rest.end);
      return record;
    }
  }
}

void NodeRecords::store(int step, int node, std::vector<int> record) {
  std::vector<int>& old = records_[node];
  if (old == record) return;
  const std::span<const int> added = support::changedPart(record, old);
  std::vector<int>& edits = edits_[step];
  edits.insert(edits.end(), {node, static_cast<int>(added.data() - record.data()),
                             static_cast<int>(old.size() + added.size() - record.size()),
                             static_cast<int>(added.size())});
  edits.insert(edits.end(), added.begin(), added.end());
  old = std::move(record);
}

void NodeRecords::add(int step, const trace::Patch& patch) {
  Reading reading(step, patch);
  std::vector<int> whole = read(-1, reading);
  if (patch.isRoot) store(step, 0, std::move(whole));
}

void NodeRecords::addTree(const std::vector<trace::OutlineRow>& rows) {
  if (rows.empty()) return;
  std::map<int, std::vector<int>> records;
  for (const trace::OutlineRow& row : rows) {
    const int number = numberOf(row.node, true);
    records[number].push_back(rowItem(row));
    if (row.parent >= 0) records[find(rows[row.parent].node)].push_back(item(Item::Child, number));
  }
  for (auto& [number, record] : records) store(0, number, std::move(record));
  treeRoot_ = find(rows.front().node);
}

void NodeRecords::moveInto(Json& data) {
  data["nodes"] = nodes_;
  data["edits"] = edits_;
  data["texts"] = texts_.take();
  data["rows"] = rows_.take();
  data["treeRoot"] = treeRoot_;
}

}  // namespace aglens::pages
