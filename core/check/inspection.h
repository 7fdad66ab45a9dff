#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "aglens/options.h"
#include "check/closures.h"
#include "check/finding.h"
#include "check/output_facts.h"
#include "check/patterns.h"
#include "check/tensors.h"
#include "pipeline/decorator_options.h"

namespace aglens {
class Recording;
struct Refusal;
}  // namespace aglens

namespace aglens::check {

struct CheckRule;

/// One function, its conversion, and all that a rule may ask about them.
class Inspection {
 public:
  /// The precise analyses of the function, or of a `def` in it.
  struct Body {
    Body(const ModuleIndex& index, const Variables& variables, int scope)
        : flow(index, variables, scope), closures(flow, variables) {}
    Flow flow;
    Closures closures;
  };

  /// Without `converts`, only the source is there to look at. Use it under `withDeepStack`.
  Inspection(const ModuleIndex& index, const FunctionEntry& function, const Options& options,
             bool converts);
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;
  ~Inspection();

  const ModuleIndex& index;
  const FunctionEntry& function;
  const DecoratorOptions decorator;
  /// With the decorator's features.
  const Options options;
  /// The variables of the source.
  const Variables before;
  Tensors tensors;

  /// The nodes of one kind in the function's body, in source order.
  [[nodiscard]] const std::vector<const Node*>& each(Kind kind) const { return nodes_[kind]; }
  [[nodiscard]] std::vector<const Node*> each(std::initializer_list<Kind> kinds) const;
  /// The nearest statement at or around a node.
  [[nodiscard]] const Node* statementOf(const Node* node) const;
  /// The span to mark for a node: for a definition, its first line alone.
  [[nodiscard]] Span heading(const Node* node) const;
  const std::vector<std::unique_ptr<Body>>& bodies();

  /// Null unless the function is refused.
  [[nodiscard]] const Refusal* refusal() const;
  /// Null unless the function converts. The three after it need that.
  [[nodiscard]] const Node* output() const { return output_; }
  [[nodiscard]] const OutputFacts& facts() const { return *facts_; }
  /// The variables of the output.
  [[nodiscard]] const Variables& after() const { return *after_; }
  /// The generated function or lambda into which the user's Name has moved, or null.
  [[nodiscard]] const Node* generatedScopeOf(const Node* name) const;
  /// The user's loop whose body, as a function, holds a variable of the output; or null.
  [[nodiscard]] const Node* loopOwning(int variable) const;
  /// The user's statement that a generated function or lambda was made for; or null.
  [[nodiscard]] const Node* causeOf(const Node* generated) const;

  /// "undefined" or "None", if a variable that a statement assigns is so just before it.
  [[nodiscard]] std::string_view lackBefore(const Node* statement, std::string_view name) const;

  /// The step of a stage that acts on the user's node.
  [[nodiscard]] Blame blame(std::string_view stage, const Node* node = nullptr) const;
  /// The step that made a node of the output.
  [[nodiscard]] Blame blameMaker(const Node* generated) const;
  /// The user's text for a node, shortened to a phrase.
  [[nodiscard]] RichText quote(const Node* node) const;
  /// "line 7", as a link.
  [[nodiscard]] RichText line(const Node* node) const;
  /// "the lambda on line 7".
  [[nodiscard]] RichText describeClosure(const Node* closure) const;
  /// "If `x > 0` is a tensor", for an `if`, a loop or a conditional expression.
  [[nodiscard]] RichText ifTensor(const Node* control) const;

  void report(Span span, Blame blame, RichText message, RichText advice);
  void report(const Node* node, Blame blame, RichText message, RichText advice) {
    report(node->origin, blame, std::move(message), std::move(advice));
  }
  /// Runs a rule, and adds what it reports to `findings`.
  void apply(const CheckRule& rule, std::vector<Finding>& findings);

 private:
  void indexSteps() const;

  std::unique_ptr<Recording> recording_;
  const Node* output_ = nullptr;
  std::optional<OutputFacts> facts_;
  std::optional<Variables> after_;
  mutable std::map<Kind, std::vector<const Node*>> nodes_;
  std::vector<std::unique_ptr<Body>> bodies_;
  mutable std::map<std::pair<std::string_view, uint64_t>, int> steps_;
  const CheckRule* rule_ = nullptr;
  std::vector<Finding>* findings_ = nullptr;
};

/// See RichText::format.
inline RichText say(std::string_view pattern, std::initializer_list<RichText> arguments = {}) {
  return RichText::format(pattern, arguments);
}

}  // namespace aglens::check
