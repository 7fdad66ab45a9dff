#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "rewrite/carried_variables.h"
#include "syntax/ast.h"

namespace aglens::rewrite {

/// One kind of change, or of leaving alone, with its wording. See RichText::format for the markup.
struct Rule {
  /// Stable: lessons, breakpoints and stored traces refer to it.
  std::string_view name;
  std::string_view title;
  /// Each "{}" takes the next of the step's details, of which there are at most three.
  std::string_view why;
  /// Whether it applies to nearly every name or call, and so tells little about the function.
  bool routine = false;
};

/// A link to the line of the user's file that a node came from.
struct LineOf {
  const Node* node = nullptr;
};

/// The user's own text for a node.
struct TextOf {
  const Node* node = nullptr;
};

/// A particular of a step. It is put into words only when someone asks.
using Detail = std::variant<std::string_view, LineOf, TextOf>;

struct RecordedStep {
  const Rule* rule = nullptr;
  /// What it acted on, and what its new nodes are made from. Mostly the two are one.
  const Node* subject = nullptr;
  const Node* cause = nullptr;
  const Node* result = nullptr;
  std::vector<Detail> details;
  /// The number of edits made by its end.
  size_t edits = 0;
  /// What a step of `control_flow` decided. Null for every other.
  std::unique_ptr<const CarriedVariables> carried;
};

/// A pass's choice to leave a node alone, or with `within`, every node of that kind below it.
struct RecordedDecline {
  const Rule* rule = nullptr;
  const Node* node = nullptr;
  std::optional<Kind> within;
  std::vector<Detail> details;
};

/// A reversible log of the edits to one tree. It costs memory by the size of the changes, and
/// `seek` puts the tree back as it was after any number of them.
class Journal {
 public:
  /// Notes what `field` holds, just before it changes.
  template <typename Value>
  void remember(Value& field) {
    edits_.emplace_back(Swap<Value>{&field, field});
    applied_ = edits_.size();
  }
  [[nodiscard]] size_t editCount() const { return edits_.size(); }
  /// The address of the field that an edit changes.
  [[nodiscard]] const void* fieldOf(size_t edit) const;
  void seek(size_t edits);
  /// Undoes and forgets all that came after so many edits and steps.
  void truncate(size_t edits, size_t stepCount);

  std::vector<RecordedStep> steps;
  std::vector<RecordedDecline> declines;

 private:
  /// Undoing and redoing are the same act: trading the field's value for the other one.
  template <typename Value>
  struct Swap {
    Value* field;
    Value other;
  };
  using Edit = std::variant<Swap<Node*>, Swap<NodeList>, Swap<std::string_view>,
                            Swap<syntax::Context>, Swap<uint32_t>>;

  std::vector<Edit> edits_;
  size_t applied_ = 0;
};

}  // namespace aglens::rewrite
