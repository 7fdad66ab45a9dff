#include "explain/abridgements.h"

#include <algorithm>
#include <unordered_map>

#include "explain/frames.h"
#include "passes/pass_context.h"
#include "rewrite/operator_call.h"
#include "syntax/print/printer.h"

namespace aglens::explain {
namespace {

constexpr size_t kNamesInLabel = 4;

class Abridger {
 public:
  enum class Scope { Calls, All };

  Abridger(const pipeline::Recording& recording, const trace::Frame& frame, Scope scope)
      : recording_(recording), frame_(frame), children_(frame.marks.size()) {
    for (const text::Mark& mark : frame.marks) {
      if (mark.parent >= 0) children_[mark.parent].push_back(&mark);
    }
    for (const text::Mark& mark : frame.marks) {
      const Node* node = nodeOf(mark);
      if (!node->isGenerated()) continue;
      if (node->is(Kind::Call)) abridgeCall(mark);
      if (scope == Scope::Calls) continue;
      if (node->is(Kind::ExceptHandler)) abridgeHandler(mark);
      if (decisionOf(node) != nullptr) abridgeControlFlow(mark);
    }
  }

  std::vector<trace::Abridgement> take() {
    std::ranges::sort(found_, {}, [](const trace::Abridgement& each) {
      return std::pair(each.range.begin, ~each.range.end);
    });
    return std::move(found_);
  }

 private:
  using Marks = std::vector<const text::Mark*>;

  [[nodiscard]] const Node* nodeOf(const text::Mark& mark) const {
    return recording_.converter().tree().node(mark.node);
  }
  [[nodiscard]] const Marks& childrenOf(const text::Mark& mark) const {
    return children_[&mark - frame_.marks.data()];
  }
  /// Null unless `control_flow` made the node.
  [[nodiscard]] const rewrite::CarriedVariables* decisionOf(const Node* node) const {
    return node->isGenerated() ? recording_.steps()[node->step - 1].carried.get() : nullptr;
  }

  [[nodiscard]] std::string listed(std::span<const analysis::NameId> names) const {
    const size_t shown = names.size() <= kNamesInLabel ? names.size() : kNamesInLabel - 1;
    std::string list;
    for (const analysis::NameId name : names.first(shown)) {
      list.append(list.empty() ? "" : ", ")
          .append(recording_.converter().context()->names.spell(name));
    }
    if (shown < names.size()) list += " and " + std::to_string(names.size() - shown) + " more";
    return list;
  }

  [[nodiscard]] std::string stateLabel(const Node* getter) const {
    const rewrite::CarriedVariables& state = *decisionOf(getter);
    if (!recording_.steps()[getter->step - 1].subject->is(Kind::If)) {
      return state.variables.empty() ? "▸ no loop variables"
                                     : "▸ loop variables: " + listed(state.variables);
    }
    const auto outputs = std::span(state.variables).first(state.outputCount);
    return outputs.empty() ? "▸ no outputs" : "▸ outputs: " + listed(outputs);
  }

  void abridgeControlFlow(const text::Mark& mark) {
    const Node* node = nodeOf(mark);
    const rewrite::NameRole role =
        node->is(Kind::FunctionDef) ? recording_.converter().roleOf(node) : rewrite::NameRole::None;
    if (role == rewrite::NameRole::StateGetter) {
      accessors_[node->step] = found_.size();
      found_.push_back({mark.node, mark.range, stateLabel(node)});
    } else if (role == rewrite::NameRole::StateSetter) {
      found_[accessors_.at(node->step)].range.end = mark.range.end;
    } else if (node->is(Kind::Nonlocal) || node->is(Kind::Global)) {
      found_.push_back({found_[accessors_.at(node->step)].node, mark.range});
    } else if (role == rewrite::NameRole::ElseBody) {
      const Node* last = node->body().back();
      if (last->is(Kind::Pass) && last->isGenerated())
        found_.push_back({mark.node, mark.range, "▸ empty " + std::string(node->text)});
    } else if (node->is(Kind::Assign) && rewrite::operatorCalledBy(node->value()) == "Undefined") {
      const auto [run, isFirst] = undefined_.emplace(node->step, found_.size());
      if (isFirst) {
        found_.push_back(
            {mark.node, mark.range, "▸ no value yet: " + listed(decisionOf(node)->undefined)});
      }
      found_[run->second].range.end = mark.range.end;
    }
  }

  /// The only `except` that a pass writes is that of a `return`.
  void abridgeHandler(const text::Mark& mark) {
    const auto colon = static_cast<uint32_t>(frame_.text.find(':', mark.range.begin));
    found_.push_back({mark.node, {colon + 1, mark.range.end}, "▸ has not returned"});
  }

  /// A call's first child is what it calls, and its arguments follow.
  void abridgeCall(const text::Mark& mark) {
    const Node* node = nodeOf(mark);
    const Marks& parts = childrenOf(mark);
    const auto elideFrom = [&](size_t argument) {
      found_.push_back({mark.node, {parts[argument + 1]->range.begin, mark.range.end - 1}, "…"});
    };
    const std::string_view called = rewrite::operatorCalledBy(node);
    if (called == "ld") {
      // A line that is there only for this call would read `x = x` without it.
      if (mark.parent >= 0 && nodeOf(frame_.marks[mark.parent])->step == node->step) return;
      found_.push_back({mark.node, {mark.range.begin, parts[1]->range.begin}});
      found_.push_back({mark.node, {mark.range.end - 1, mark.range.end}});
    } else if (called == "converted_call") {
      abridgeConvertedCall(mark);
    } else if (called == "if_stmt" || called == "for_stmt") {
      elideFrom(3);
    } else if (called == "while_stmt") {
      elideFrom(2);
    } else if (called == "FunctionScope") {
      elideFrom(0);
    } else if (called == "UndefinedReturnValue") {
      found_.push_back({mark.node, mark.range, "no value yet"});
    } else if (called == "ConversionOptions") {
      found_.push_back({mark.node, mark.range, "…"});
    }
  }

  /// Shows it as the call that the user wrote, where its parts can be read as that.
  void abridgeConvertedCall(const text::Mark& call) {
    const Marks& parts = childrenOf(call);
    const text::Mark& callee = *parts[1];
    const text::Mark& arguments = *parts[2];
    const text::Mark& keywords = *parts[3];
    const Kind kind = nodeOf(callee)->kind;
    const bool needsNoBrackets = kind == Kind::Name || kind == Kind::Attribute ||
                                 kind == Kind::Call || kind == Kind::Subscript;
    if (!needsNoBrackets || !nodeOf(arguments)->is(Kind::Tuple)) return;

    const size_t count = childrenOf(arguments).size();
    uint32_t tail = arguments.range.end - (count == 1 ? 2 : 1);
    found_.push_back({call.node, {call.range.begin, callee.range.begin}, "call"});
    found_.push_back({call.node, {callee.range.end, arguments.range.begin}});
    if (nodeOf(keywords)->is(Kind::Call)) {
      const uint32_t first = childrenOf(keywords)[1]->range.begin;
      found_.push_back({call.node, {tail, first}, {}, count == 0 ? "" : ", "});
      tail = keywords.range.end - 1;
    }
    found_.push_back({call.node, {tail, call.range.end - 1}});
  }

  const pipeline::Recording& recording_;
  const trace::Frame& frame_;
  std::vector<Marks> children_;
  std::vector<trace::Abridgement> found_;
  /// By step: which of `found_` holds its getter and setter, and which its undefined variables.
  std::unordered_map<size_t, size_t> accessors_;
  std::unordered_map<size_t, size_t> undefined_;
};

}  // namespace

std::vector<trace::Abridgement> abridgementsAt(pipeline::Recording& recording, size_t step,
                                               const trace::Frame& frame) {
  recording.treeAtStep(step);
  return Abridger(recording, frame, Abridger::Scope::All).take();
}

std::string abridgedCode(const pipeline::Recording& recording, const Node* node) {
  trace::Frame frame;
  frame.text = syntax::unparse(node, &frame.marks, recording.converter().options().versions);
  std::string code;
  uint32_t done = 0;
  for (const trace::Abridgement& each : Abridger(recording, frame, Abridger::Scope::Calls).take()) {
    if (each.range.begin < done) continue;
    code.append(Span{done, each.range.begin}.of(frame.text)).append(each.code);
    code += each.label.empty() || each.label == "…" ? each.label : "‹" + each.label + "›";
    done = each.range.end;
  }
  return code.append(frame.text, done);
}

}  // namespace aglens::explain
