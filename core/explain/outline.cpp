#include "explain/outline.h"

#include <map>

#include "explain/frames.h"
#include "explain/wording.h"
#include "passes/pass_context.h"
#include "syntax/printer.h"

namespace aglens {
namespace {

constexpr size_t kDetailLimit = 40;
constexpr size_t kNamesInBrief = 3;
// Finding a name's definitions takes a search of the flow graph. The inspector always has them.
constexpr size_t kMostPointsForDefinitions = 1000;

std::string joinedCode(ConstNodeList nodes, std::string_view separator) {
  std::string text;
  for (const Node* node : nodes) {
    if (text.size() > kDetailLimit) break;
    text.append(text.empty() ? "" : separator).append(unparse(node));
  }
  return text;
}

std::string detailOf(const Node* node) {
  switch (node->kind) {
    case Kind::Constant:
    case Kind::MatchSingleton: return unparse(node);
    case Kind::Assign: return joinedCode(node->targets(), " = ");
    case Kind::Delete: return joinedCode(node->targets(), ", ");
    case Kind::AugAssign:
      return unparse(node->target()) + " " + std::string(spellingOf(node->op)) + "=";
    case Kind::AnnAssign:
    case Kind::For:
    case Kind::Comprehension: return unparse(node->target());
    case Kind::Global:
    case Kind::Nonlocal: return joinedCode(node->names(), ", ");
    case Kind::Compare: return std::string(spellingOf(node->ops().front()->op));
    case Kind::Call: return std::string(node->func()->text);
    case Kind::Expr: return node->value()->is(Kind::Call) ? detailOf(node->value()) : "";
    case Kind::With: {
      const Node* variable = node->items().front()->optionalVars();
      return variable != nullptr ? unparse(variable) : "";
    }
    default: return std::string(node->op != Op::None ? spellingOf(node->op) : node->text);
  }
}

class Outliner {
 public:
  Outliner(Recording& recording, FactsCache& cache, Position position)
      : context_(recording.converter().context()),
        reads_(recording.stages().at(position.stage).spec->reads),
        facts_(reads_ == Reads::Nothing ? nullptr : &cache.readBy(position.stage)) {
    for (const HiddenNote& note : hiddenNotesAt(recording, position.step))
      notes_.emplace(note.node, note.kind);
    add(recording.treeAtStep(position.step), -1, "");
  }

  std::vector<OutlineRow> take() { return std::move(rows_); }

 private:
  void add(const Node* node, int parent, std::string_view label) {
    if (node == nullptr || node->is(Kind::Operator) || node->is(Kind::Identifier)) return;
    const bool isShown = !node->is(Kind::Sequence);
    if (isShown) {
      rows_.push_back({node->id, parent, label, node->info().label,
                       oneLine(detailOf(node), kDetailLimit), badgesOf(node), node->isStatement()});
      parent = static_cast<int>(rows_.size()) - 1;
    }
    for (const Field field : node->fields()) {
      const bool isObvious =
          field == Field::Body ? !node->is(Kind::If) : node->fields().size() == 1;
      if (isShown) label = isObvious ? "" : labelOf(field);
      for (const Node* child : node->children(field)) add(child, parent, label);
    }
  }

  void addNames(std::vector<Badge>& badges, std::string text, const std::optional<NameSet>& set,
                Badge::Tone tone) const {
    size_t count = 0;
    for (const NameId id : set ? set->values() : std::vector<NameId>()) {
      const QualifiedName& name = context_->names[id];
      if ((name.isComposite() && tone != Badge::Tone::Write) ||
          isMachinery(context_->namer.roleOf(name.word)))
        continue;
      text += count == 0 ? " " : ", ";
      text += count < kNamesInBrief ? context_->names.spell(id) : "…";
      if (count++ == kNamesInBrief) break;
    }
    if (count != 0) badges.push_back({std::move(text), tone});
  }

  void addDefinitions(std::vector<Badge>& badges, const Node* name) const {
    if (name->context != Context::Load ||
        context_->first.flow.points().size() > kMostPointsForDefinitions)
      return;
    const std::vector<Span> places = definitionsOf(name, *context_);
    if (places.empty()) return;
    badges.push_back(
        {"from " + lineLinks(context_->module.source(), places).toPlainText(), Badge::Tone::Flow});
  }

  [[nodiscard]] std::vector<Badge> badgesOf(const Node* node) const {
    std::vector<Badge> badges;
    for (auto [note, end] = notes_.equal_range(node); note != end; ++note) {
      badges.push_back({std::string(note->second), Badge::Tone::Note});
    }
    if (facts_ == nullptr || context_ == nullptr) return badges;
    if (reads_ == Reads::Definitions && node->is(Kind::Name)) addDefinitions(badges, node);
    const auto found = facts_->statements.find(node);
    if (found == facts_->statements.end()) return badges;
    const StatementFacts& facts = found->second;
    const bool branches = node->isControlFlow();
    if (!node->holdsBlock()) addNames(badges, "reads", facts.read, Badge::Tone::Read);
    // An assignment's own row already names its targets.
    if (branches) addNames(badges, "writes", facts.modified, Badge::Tone::Write);
    if (branches && reads_ == Reads::Flow)
      addNames(badges, "live after", facts.liveOut, Badge::Tone::Flow);
    return badges;
  }

  const PassContext* context_;
  Reads reads_;
  const StageFacts* facts_;
  std::multimap<const Node*, std::string_view> notes_;
  std::vector<OutlineRow> rows_;
};

}  // namespace

std::vector<OutlineRow> outlineAt(Recording& recording, FactsCache& cache, Position position) {
  return Outliner(recording, cache, position).take();
}

}  // namespace aglens
