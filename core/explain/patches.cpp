#include "explain/patches.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "explain/frames.h"
#include "explain/outline.h"
#include "support/common_ends.h"
#include "syntax/print/printer.h"

namespace aglens::explain {
namespace {

/// What is known of a statement that is printed by itself.
struct Patched {
  /// The statement in whose block it stands, if it is in the tree.
  const Node* parent = nullptr;
  bool isStale = true;
  /// The statements in its blocks, and the fields that its text depends on, as last printed.
  std::vector<const Node*> children;
  std::vector<const void*> fields;
};

class Patcher {
 public:
  Patcher(pipeline::Recording& recording, const trace::PatchVisitor& visit)
      : recording_(recording), visit_(visit) {}

  void run() {
    for (; step_ <= recording_.steps().size(); ++step_) {
      root_ = recording_.treeAtStep(step_);
      std::vector<const Node*> stale = step_ == 0 ? std::vector<const Node*>() : touchedByStep();
      if (statements_[root_].isStale) print(root_);
      printThoseInTree(stale);
    }
  }

 private:
  std::vector<const Node*> touchedByStep() {
    std::vector<const void*> fields = recording_.fieldsEditedBy(step_);
    for (HiddenNote& note : elementTypeNotesOf(recording_, recording_.steps()[step_ - 1])) {
      fields.push_back(&note.node->text);
      lastingNotes_[note.node].push_back(std::move(note.text));
    }
    std::vector<const Node*> touched;
    for (const void* field : fields) {
      for (auto [reader, end] = readers_.equal_range(field); reader != end; ++reader) {
        if (!std::exchange(statements_[reader->second].isStale, true))
          touched.push_back(reader->second);
      }
    }
    return touched;
  }

  /// How many statements are around it, or -1 if it is no longer in the tree.
  int depthOf(const Node* statement) {
    int depth = 0;
    for (; statement != nullptr && statement != root_; ++depth)
      statement = statements_[statement].parent;
    return statement == nullptr ? -1 : depth;
  }

  /// From the outside in, since printing a statement tells which are still inside it.
  void printThoseInTree(std::vector<const Node*>& stale) {
    for (bool isAnyPrinted = true; isAnyPrinted;) {
      isAnyPrinted = false;
      std::ranges::sort(stale, {}, [this](const Node* statement) {
        return std::pair(depthOf(statement), statement->id);
      });
      for (const Node* statement : stale) {
        if (!statements_[statement].isStale || depthOf(statement) < 0) continue;
        print(statement);
        isAnyPrinted = true;
      }
    }
  }

  void print(const Node* statement) {
    Patched& known = statements_[statement];
    known.isStale = false;
    trace::Patch patch{.isRoot = statement == root_};
    std::vector<syntax::OmittedBlock> blocks;
    patch.frame.text = syntax::unparseWithoutBlocks(statement, patch.frame.marks, blocks,
                                                    recording_.converter().options().versions);
    patch.frame.folds = boilerplateOfStatement(patch.frame.marks, recording_.converter());

    Patched now;
    addPart(statement, "", patch, now);
    for (const syntax::OmittedBlock& block : blocks) addBlock(block, patch, now);
    for (const void* field : support::changedPart(now.fields, known.fields))
      readers_.emplace(field, statement);
    for (const Node* child : support::changedPart(known.children, now.children)) {
      if (statements_[child].parent == statement) statements_[child].parent = nullptr;
    }
    const std::span<const Node* const> added = support::changedPart(now.children, known.children);
    known.fields = std::move(now.fields);
    known.children = std::move(now.children);
    addInlineStatements(patch, known);
    visit_(static_cast<int>(step_), patch);
    for (const Node* child : added) {
      statements_[child].parent = statement;
      if (statements_[child].isStale) print(child);
    }
  }

  /// An `elif` and a docstring are part of the text around them, but may later stand alone.
  void addInlineStatements(const trace::Patch& patch, const Patched& own) {
    for (const text::Mark& mark : patch.frame.marks) {
      if (!mark.statement) continue;
      Patched& inner = statements_[recording_.converter().tree().node(mark.node)];
      if (&inner != &own) inner = {};
    }
  }

  [[nodiscard]] static bool isPrintedIn(const trace::Patch& patch, const Node* statement) {
    return std::ranges::find(patch.frame.marks, statement->id, &text::Mark::node) !=
           patch.frame.marks.end();
  }

  void addPart(const Node* node, std::string_view label, trace::Patch& patch, Patched& now) {
    if (hasOutlineRow(node)) patch.rows.push_back(outlineRowOf(node, label));
    addNotes(node, patch.frame);
    now.fields.push_back(&node->text);
    for (const Field field : std::span(node->info().fields.data(), node->info().fieldCount)) {
      now.fields.push_back(&node->slot(field));
      if (hasOutlineRow(node)) label = outlineLabelOf(node, field);
      if (syntax::isBlock(field) || field == Field::Cases) {
        const Node* first = watchBlock(node->children(field), now);
        if (first != nullptr && isPrintedIn(patch, first)) addPart(first, label, patch, now);
        continue;
      }
      for (const Node* const& child : node->children(field)) {
        if (syntax::isList(field)) now.fields.push_back(static_cast<const void*>(&child));
        if (child != nullptr) addPart(child, label, patch, now);
      }
    }
  }

  /// Gives its first statement, if it has any.
  static const Node* watchBlock(ConstNodeList block, Patched& now) {
    const Node* first = nullptr;
    for (const Node* const& child : block) {
      now.fields.push_back(static_cast<const void*>(&child));
      const bool isSequence = child->is(Kind::Sequence);
      if (isSequence) now.fields.push_back(&child->slot(Field::Body));
      const Node* inner = isSequence ? watchBlock(child->body(), now) : child;
      if (first == nullptr) first = inner;
    }
    return first;
  }

  void addNotes(const Node* node, trace::Frame& frame) const {
    for (HiddenNote& note : loopNotesOf(node))
      frame.notes.push_back({node->id, 0, std::move(note.text)});
    if (const auto lasting = lastingNotes_.find(node); lasting != lastingNotes_.end()) {
      for (const std::string& text : lasting->second) frame.notes.push_back({node->id, 0, text});
    }
  }

  void addBlock(const syntax::OmittedBlock& block, trace::Patch& patch, Patched& now) const {
    const Node* owner = recording_.converter().tree().node(patch.frame.marks[block.mark].node);
    trace::Patch::Block& added =
        patch.blocks.emplace_back(trace::Patch::Block{block.offset, block.mark});
    for (const Field field : owner->fields()) {
      if (owner->children(field).data() == block.statements.data())
        added.field = outlineLabelOf(owner, field);
    }
    addStatements(block.statements, block.docstring, added, now);
  }

  static void addStatements(ConstNodeList list, const Node* docstring, trace::Patch::Block& block,
                            Patched& now) {
    for (const Node* node : list) {
      if (node->is(Kind::Sequence)) {
        addStatements(node->body(), docstring, block, now);
      } else if (node != docstring) {
        block.statements.push_back({node->id, node->isDefinition()});
        now.children.push_back(node);
      }
    }
  }

  pipeline::Recording& recording_;
  const trace::PatchVisitor& visit_;
  size_t step_ = 0;
  const Node* root_ = nullptr;
  std::unordered_map<const Node*, Patched> statements_;
  /// The statements whose text has at some time depended on a field.
  std::unordered_multimap<const void*, const Node*> readers_;
  std::unordered_map<const Node*, std::vector<std::string>> lastingNotes_;
};

}  // namespace

void forEachPatchOf(pipeline::Recording& recording, const trace::PatchVisitor& visit) {
  Patcher(recording, visit).run();
}

}  // namespace aglens::explain
