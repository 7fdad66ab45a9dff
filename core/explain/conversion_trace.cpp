#include "explain/conversion_trace.h"

#include <algorithm>
#include <set>

#include "explain/abridgements.h"
#include "explain/annotations.h"
#include "explain/flow_picture.h"
#include "explain/frames.h"
#include "explain/glossary.h"
#include "explain/history.h"
#include "explain/outline.h"
#include "explain/patches.h"
#include "explain/variable_table.h"
#include "explain/why_not.h"
#include "explain/wording.h"
#include "pipeline/decorator_options.h"
#include "support/deep_stack.h"

namespace aglens::explain {
namespace {

/// Where the user's statements and names are.
class SourceIndex {
 public:
  SourceIndex(const Node* function, Span whole) : statements_{{whole, 0}} {
    if (function != nullptr) add(function, 0);
    std::ranges::sort(names_, {}, beginOf);
  }

  [[nodiscard]] Span statementAround(Span span) const {
    const auto after =
        std::ranges::upper_bound(statements_, span.begin, {},
                                 [](const Statement& statement) { return statement.span.begin; });
    size_t index = std::max<ptrdiff_t>(after - statements_.begin(), 1) - 1;
    while (index != 0 && !statements_[index].span.contains(span)) index = statements_[index].parent;
    return statements_[index].span;
  }

  [[nodiscard]] std::span<const Node* const> namesIn(Span span) const {
    return {std::ranges::lower_bound(names_, span.begin, {}, beginOf),
            std::ranges::lower_bound(names_, span.end, {}, beginOf)};
  }

 private:
  struct Statement {
    Span span;
    size_t parent;
  };

  static uint32_t beginOf(const Node* node) { return node->origin.begin; }

  void add(const Node* node, size_t parent) {
    if (node->is(Kind::Name)) names_.push_back(node);
    if (node->isStatement()) {
      statements_.push_back({node->origin, parent});
      parent = statements_.size() - 1;
    }
    syntax::forEachChild(node, [&](const Node* child) { add(child, parent); });
  }

  std::vector<Statement> statements_;
  std::vector<const Node*> names_;
};

/// Whether a walk of the tree is safe on any stack.
bool isShallow(const Node* node, int levels = 48) {
  if (node == nullptr) return true;
  bool shallow = levels > 0;
  syntax::forEachChild(
      node, [&](const Node* child) { shallow = shallow && isShallow(child, levels - 1); });
  return shallow;
}

class ConversionTrace : public trace::Trace, public trace::PatchSource {
 public:
  ConversionTrace(const syntax::ModulePointer& module, const syntax::FunctionEntry& function,
                  const Options& options)
      : recording_(module, function, options),
        isShallow_(isShallow(recording_.treeAtStep(
                       recording_.stages().empty() ? 0 : recording_.stages().back().steps)) &&
                   isShallow(recording_.treeAtStep(0))),
        index_(recording_.treeAtStep(0), function.span) {
    steps_.reserve(recording_.steps().size());
    for (const pipeline::Recording::Stage& stage : recording_.stages()) {
      const auto begin = static_cast<int>(steps_.size());
      while (steps_.size() < stage.steps) {
        const rewrite::RecordedStep& step = recording_.steps()[steps_.size()];
        steps_.push_back({static_cast<int>(stages_.size()), step.rule->name, step.cause->origin,
                          index_.statementAround(step.cause->origin), step.subject->id,
                          resultOf(step), step.rule->routine});
      }
      stages_.push_back({std::string(stage.spec->name), RichText::format(stage.spec->summary),
                         begin, static_cast<int>(stage.steps)});
    }
    const semantic::DecoratorOptions decorator = semantic::decoratorOptions(*module, function);
    for (const semantic::OptionNote& note : decorator.notes) {
      if (stages_.empty()) break;
      stages_.front().summary +=
          RichText::format(" {}", {pipeline::wordOptionNote(note, decorator, module->source())});
    }
  }

  const std::vector<trace::StageInfo>& stages() const override { return stages_; }
  const std::vector<trace::StepInfo>& steps() const override { return steps_; }
  const std::optional<trace::Refusal>& refusal() const override {
    return recording_.converter().refusal();
  }

  trace::Frame frame(int step) const override {
    return walkTree(isStep(step), [&] { return frameAt(recording_, step); });
  }

  void forEachPatch(const trace::PatchVisitor& visit) const override {
    if (isStep(0)) support::withDeepStack([&] { forEachPatchOf(recording_, visit); });
  }

  std::vector<trace::Abridgement> abridgements(int step, const trace::Frame& frame) const override {
    return walk(isStep(step), [&] { return abridgementsAt(recording_, step, frame); });
  }

  trace::Lineage lineage(NodeId id) const override {
    const Node* node = find(id);
    return node == nullptr ? trace::Lineage()
                           : trace::Lineage{static_cast<int>(node->step), node->from, node->origin};
  }

  std::vector<trace::OutlineRow> outline(trace::Position position) const override {
    return walkTree(isPosition(position),
                    [&] { return outlineAt(recording_, facts_, badges_, position); });
  }

  std::vector<trace::Annotation> annotations(trace::Position position, NodeId id) const override {
    return walk(isPosition(position) && find(id) != nullptr,
                [&] { return annotationsAt(recording_, facts_, position, find(id)); });
  }

  trace::Explanation reason(int step) const override {
    if (step == 0 || !isStep(step)) return {};
    const rewrite::RecordedStep& recorded = recording_.steps()[step - 1];
    trace::Explanation reason =
        wordRule(*recorded.rule, recorded.details, recording_.converter().module().source());
    if (recorded.carried)
      support::withDeepStack([&] { explainVariables(recording_, facts_, step, reason); });
    return reason;
  }

  std::vector<std::string> variables(int step) const override {
    if (step == 0 || !isStep(step)) return {};
    const rewrite::RecordedStep& recorded = recording_.steps()[step - 1];
    std::set<std::string> words;
    for (const rewrite::Detail& detail : recorded.details) {
      const auto* word = std::get_if<std::string_view>(&detail);
      if (word != nullptr && rewrite::recordsJump(recording_.converter().roleOf(*word)))
        words.emplace(*word);
    }
    if (recorded.carried) {
      const trace::Explanation decided = reason(step);
      for (const trace::VariableDecision& variable : decided.variables) words.insert(variable.name);
    } else if (!recorded.cause->holdsBlock()) {
      for (const Node* name : index_.namesIn(recorded.cause->origin)) words.emplace(name->text);
    }
    return {words.begin(), words.end()};
  }

  std::vector<trace::HistoryEntry> history(NodeId id) const override {
    return walk(find(id) != nullptr, [&] { return historyOf(recording_, steps_, find(id)); });
  }

  std::vector<trace::Explanation> whyNot(NodeId id) const override {
    return walk(find(id) != nullptr, [&] { return whyLeftAlone(recording_, find(id)); });
  }

  std::optional<trace::Explanation> describe(NodeId id) const override {
    return find(id) != nullptr ? describeGenerated(recording_.converter(), find(id)) : std::nullopt;
  }

  trace::FlowGraph flowGraph(trace::Position position) const override {
    return walk(isPosition(position), [&] { return flowGraphAt(recording_, facts_, position); });
  }

 private:
  /// A question about a place that the trace lacks gets an empty answer.
  template <typename Question>
  static std::invoke_result_t<Question> walk(bool answerable, const Question& question) {
    std::invoke_result_t<Question> answer;
    if (answerable) support::withDeepStack([&] { answer = question(); });
    return answer;
  }

  /// For one that recurses only down the tree. Each step asks these, and a deep stack costs a
  /// thread.
  template <typename Question>
  std::invoke_result_t<Question> walkTree(bool answerable, const Question& question) const {
    return answerable && isShallow_ ? question() : walk(answerable, question);
  }

  [[nodiscard]] const Node* find(NodeId id) const {
    const syntax::Tree& tree = recording_.converter().tree();
    return !stages_.empty() && static_cast<size_t>(id) < tree.idLimit() ? tree.node(id) : nullptr;
  }
  [[nodiscard]] bool isStep(int step) const {
    return !stages_.empty() && static_cast<size_t>(step) <= steps_.size();
  }
  [[nodiscard]] bool isPosition(trace::Position position) const {
    return isStep(position.step) && static_cast<size_t>(position.stage) < stages_.size();
  }
  mutable pipeline::Recording recording_;
  mutable FactsCache facts_{recording_};
  mutable KnownBadges badges_;
  bool isShallow_;
  SourceIndex index_;
  std::vector<trace::StageInfo> stages_;
  std::vector<trace::StepInfo> steps_;
};

}  // namespace

std::shared_ptr<const trace::Trace> traceFunction(const syntax::ModulePointer& module,
                                                  const syntax::FunctionEntry& function,
                                                  const Options& options) {
  std::shared_ptr<const trace::Trace> trace;
  support::withDeepStack(
      [&] { trace = std::make_shared<ConversionTrace>(module, function, options); });
  return trace;
}

}  // namespace aglens::explain
