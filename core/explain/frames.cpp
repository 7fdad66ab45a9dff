#include "explain/frames.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "explain/wording.h"
#include "passes/pass_context.h"
#include "rewrite/operator_call.h"
#include "syntax/print/printer.h"

namespace aglens::explain {
namespace {

constexpr size_t kNoteLimit = 120;

void addLoopNotes(const Node* node, std::vector<HiddenNote>& notes) {
  if (!node->holdsStatements()) return;
  std::ranges::move(loopNotesOf(node), std::back_inserter(notes));
  syntax::forEachChild(node, [&](const Node* child) { addLoopNotes(child, notes); });
}

std::vector<trace::Fold> findBoilerplate(const std::vector<text::Mark>& marks,
                                         const pipeline::Converter& converter) {
  const syntax::Tree& tree = converter.tree();
  std::vector<trace::Fold> folds;
  const text::Mark* getter = nullptr;
  for (const text::Mark& mark : marks) {
    const Node* node = tree.node(mark.node);
    const Span range = mark.range;
    const rewrite::NameRole defined =
        node->is(Kind::FunctionDef) ? converter.roleOf(node) : rewrite::NameRole::None;
    if (defined == rewrite::NameRole::StateGetter) {
      getter = &mark;
    } else if (getter != nullptr && defined == rewrite::NameRole::StateSetter) {
      folds.push_back({{getter->range.begin, range.end},
                       true,
                       std::string(tree.node(getter->node)->text).append(", ").append(node->text)});
    } else if (rewrite::operatorCalledBy(node) == "ld") {
      constexpr auto kOpening = static_cast<uint32_t>(std::string_view("ag__.ld(").size());
      folds.push_back({{range.begin, range.begin + kOpening}});
      folds.push_back({{range.end - 1, range.end}});
    } else if (rewrite::operatorCalledBy(node) == "FunctionScope") {
      constexpr auto kOpening =
          static_cast<uint32_t>(std::string_view("ag__.FunctionScope(").size());
      folds.push_back({{range.begin + kOpening, range.end - 1}, false, "…"});
    } else if (rewrite::operatorCalledBy(node) == "ConversionOptions" &&
               (folds.empty() || !folds.back().range.contains(range))) {
      folds.push_back({range, false, "…"});
    }
  }
  return folds;
}

}  // namespace

std::vector<HiddenNote> loopNotesOf(const Node* node) {
  std::vector<HiddenNote> notes;
  if (node->find(Field::Directives) != nullptr) {
    notes.push_back({node, "directive", oneLine(syntax::unparse(node->directives()), kNoteLimit)});
  }
  if (node->find(Field::ExtraTest) != nullptr) {
    notes.push_back({node, "extra test", "while " + syntax::unparse(node->extraTest())});
  }
  return notes;
}

std::vector<HiddenNote> elementTypeNotesOf(const pipeline::Recording& recording,
                                           const rewrite::RecordedStep& step) {
  if (step.rule != &passes::kElementType) return {};
  const passes::PassContext* context = recording.converter().context();
  const Node* call = step.subject->value();
  const std::string_view written = call->origin.of(context->module.source().text());
  const std::string text =
      "set_element_type" + oneLine(written.substr(written.find('(')), kNoteLimit);
  std::vector<HiddenNote> notes;
  for (const analysis::PointId point : context->elementTypes.definitionsOf(call->args().front()))
    notes.push_back({context->first.flow.points()[point].node, "directive", text});
  return notes;
}

std::vector<HiddenNote> hiddenNotesAt(pipeline::Recording& recording, size_t step) {
  std::vector<HiddenNote> notes;
  addLoopNotes(recording.treeAtStep(step), notes);
  for (const rewrite::RecordedStep& done : std::span(recording.steps()).first(step))
    std::ranges::move(elementTypeNotesOf(recording, done), std::back_inserter(notes));
  return notes;
}

std::vector<trace::Fold> boilerplateOfStatement(const std::vector<text::Mark>& marks,
                                                const pipeline::Converter& converter) {
  const Node* node = converter.tree().node(marks.front().node);
  const rewrite::NameRole defined =
      node->is(Kind::FunctionDef) ? converter.roleOf(node) : rewrite::NameRole::None;
  if (defined == rewrite::NameRole::StateGetter || defined == rewrite::NameRole::StateSetter)
    return {{marks.front().range, true, std::string(node->text)}};
  return findBoilerplate(marks, converter);
}

trace::Frame frameAt(pipeline::Recording& recording, size_t step) {
  trace::Frame frame;
  frame.text = syntax::unparse(recording.treeAtStep(step), &frame.marks,
                               recording.converter().options().versions);
  frame.folds = findBoilerplate(frame.marks, recording.converter());
  const std::vector<HiddenNote> notes = hiddenNotesAt(recording, step);
  std::multimap<NodeId, const HiddenNote*> notesOfNode;
  for (const HiddenNote& note : notes) notesOfNode.emplace(note.node->id, &note);
  for (const text::Mark& mark : frame.marks) {
    for (auto [note, end] = notesOfNode.equal_range(mark.node); note != end; ++note) {
      frame.notes.push_back({mark.node, mark.range.begin, note->second->text});
    }
  }
  return frame;
}

}  // namespace aglens::explain
