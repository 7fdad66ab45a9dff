#include "explain/outline.h"

#include <algorithm>
#include <map>
#include <utility>

#include "explain/frames.h"
#include "explain/wording.h"
#include "passes/pass_context.h"
#include "syntax/print/printer.h"

namespace aglens::explain {
namespace {

constexpr size_t kDetailLimit = 40;
constexpr size_t kNamesInBrief = 3;
// Finding a name's definitions takes a search of the control-flow graph. The inspector always has
// them.
constexpr size_t kMostPointsForDefinitions = 1000;

std::string joinedCode(ConstNodeList nodes, std::string_view separator) {
  std::string text;
  for (const Node* node : nodes) {
    if (text.size() > kDetailLimit) break;
    text += text.empty() ? "" : separator;
    text += node->is(Kind::Name) ? std::string(node->text) : syntax::unparse(node);
  }
  return text;
}

std::string detailOf(const Node* node) {
  switch (node->kind) {
    case Kind::Constant:
    case Kind::MatchSingleton: return syntax::unparse(node);
    case Kind::Assign: return joinedCode(node->targets(), " = ");
    case Kind::Delete: return joinedCode(node->targets(), ", ");
    case Kind::AugAssign:
      return syntax::unparse(node->target()) + " " + std::string(syntax::spellingOf(node->op)) +
             "=";
    case Kind::AnnAssign:
    case Kind::For:
    case Kind::Comprehension: return syntax::unparse(node->target());
    case Kind::Global:
    case Kind::Nonlocal: return joinedCode(node->names(), ", ");
    case Kind::Compare: return std::string(syntax::spellingOf(node->ops().front()->op));
    case Kind::Call: return std::string(node->func()->text);
    case Kind::Expr: return node->value()->is(Kind::Call) ? detailOf(node->value()) : "";
    case Kind::With: {
      const Node* variable = node->items().front()->optionalVars();
      return variable != nullptr ? syntax::unparse(variable) : "";
    }
    default:
      return std::string(node->op != syntax::Op::None ? syntax::spellingOf(node->op) : node->text);
  }
}

class Outliner {
 public:
  Outliner(pipeline::Recording& recording, FactsCache& cache, KnownBadges& known,
           trace::Position position)
      : cache_(cache),
        known_(known),
        context_(recording.converter().context()),
        reads_(recording.stages().at(position.stage).spec->reads),
        facts_(reads_ == pipeline::Reads::Nothing ? nullptr : &cache.readBy(position.stage)) {
    for (const HiddenNote& note : hiddenNotesAt(recording, position.step))
      notes_.emplace(note.node, note.kind);
    rows_.reserve(recording.converter().tree().idLimit());
    const Node* root = recording.treeAtStep(position.step);
    if (facts_ != nullptr && facts_->flow && root != nullptr)
      function_ = facts_->flow->activity.find(root, analysis::ScopePart::Rest);
    if (known.facts != facts_ || known.reads != reads_ || known.function != function_)
      known = {facts_, reads_, function_, {}};
    if (facts_ != nullptr) known.byNode.resize(recording.converter().tree().idLimit());
    add(root, -1, "");
  }

  std::vector<trace::OutlineRow> take() { return std::move(rows_); }

 private:
  void add(const Node* node, int parent, std::string_view label) {
    if (node == nullptr) return;
    const bool isShown = hasOutlineRow(node);
    if (isShown) {
      trace::OutlineRow& row = rows_.emplace_back(outlineRowOf(node, label));
      row.parent = std::exchange(parent, static_cast<int>(rows_.size()) - 1);
      row.badges = badgesOf(node);
    }
    for (const Field field : node->fields()) {
      if (isShown) label = outlineLabelOf(node, field);
      for (const Node* child : node->children(field)) add(child, parent, label);
    }
  }

  void addNames(std::vector<trace::Badge>& badges, std::string text,
                const std::optional<analysis::NameSet>& set, trace::Badge::Tone tone) const {
    if (!set) return;
    // There is room for few names, and the function's own variables say more than `tf` does.
    const analysis::NameSet outer = function_ != nullptr ? *set - function_->bound : *set;
    std::vector<analysis::NameId> ids = (*set - outer).values();
    std::ranges::copy(outer.values(), std::back_inserter(ids));
    size_t count = 0;
    for (const analysis::NameId id : ids) {
      const analysis::QualifiedName& name = context_->names[id];
      if ((name.isComposite() && tone != trace::Badge::Tone::Write) ||
          rewrite::isMachinery(context_->namer.roleOf(name.word)))
        continue;
      text += count == 0 ? " " : ", ";
      text += count < kNamesInBrief ? context_->names.spell(id) : "…";
      if (count++ == kNamesInBrief) break;
    }
    if (count != 0) badges.push_back({std::move(text), tone});
  }

  void addDefinitions(std::vector<trace::Badge>& badges, const Node* name) const {
    if (name->context != syntax::Context::Load ||
        context_->first.flow.points().size() > kMostPointsForDefinitions)
      return;
    const std::string& lines = cache_.definingLines(name);
    if (!lines.empty()) badges.push_back({"from " + lines, trace::Badge::Tone::Flow});
  }

  [[nodiscard]] std::vector<trace::Badge> badgesOf(const Node* node) const {
    std::vector<trace::Badge> badges;
    for (auto [note, end] = notes_.equal_range(node); note != end; ++note) {
      badges.push_back({std::string(note->second), trace::Badge::Tone::Note});
    }
    const bool hasFacts =
        node->is(Kind::Name) ? reads_ == pipeline::Reads::Definitions : node->isStatement();
    if (facts_ == nullptr || context_ == nullptr || !hasFacts) return badges;
    auto& known = known_.byNode[static_cast<size_t>(node->id)];
    if (!known) known = badgesOfFacts(node);
    badges.insert(badges.end(), known->begin(), known->end());
    return badges;
  }

  [[nodiscard]] std::vector<trace::Badge> badgesOfFacts(const Node* node) const {
    std::vector<trace::Badge> badges;
    if (node->is(Kind::Name)) addDefinitions(badges, node);
    const auto found = facts_->statements.find(node);
    if (found == facts_->statements.end()) return badges;
    const analysis::StatementFacts& facts = found->second;
    const bool branches = node->isControlFlow();
    if (!node->holdsBlock()) addNames(badges, "reads", facts.read, trace::Badge::Tone::Read);
    // An assignment's own row already names its targets.
    if (branches) addNames(badges, "writes", facts.modified, trace::Badge::Tone::Write);
    if (branches && reads_ == pipeline::Reads::Flow)
      addNames(badges, "live after", facts.liveOut, trace::Badge::Tone::Flow);
    return badges;
  }

  FactsCache& cache_;
  KnownBadges& known_;
  const passes::PassContext* context_;
  pipeline::Reads reads_;
  const StageFacts* facts_;
  const analysis::Scope* function_ = nullptr;
  std::multimap<const Node*, std::string_view> notes_;
  std::vector<trace::OutlineRow> rows_;
};

}  // namespace

bool hasOutlineRow(const Node* node) {
  return !node->is(Kind::Sequence) && !node->is(Kind::Operator) && !node->is(Kind::Identifier);
}

trace::OutlineRow outlineRowOf(const Node* node, std::string_view label) {
  return {.node = node->id,
          .field = label,
          .kind = node->info().label,
          .detail = oneLine(detailOf(node), kDetailLimit),
          .statement = node->isStatement()};
}

std::string_view outlineLabelOf(const Node* parent, Field field) {
  const bool isObvious =
      field == Field::Body ? !parent->is(Kind::If) : parent->fields().size() == 1;
  return isObvious ? "" : syntax::labelOf(field);
}

std::vector<trace::OutlineRow> outlineAt(pipeline::Recording& recording, FactsCache& cache,
                                         KnownBadges& known, trace::Position position) {
  return Outliner(recording, cache, known, position).take();
}

}  // namespace aglens::explain
