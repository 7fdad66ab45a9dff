#pragma once

#include <optional>
#include <vector>

#include "check/module_index.h"
#include "check/variables.h"

namespace aglens::check {

enum class Tensor : uint8_t { No, Maybe, Yes };

/// Which values of one function can be tensors. A parameter can, unless its annotation or its
/// default says otherwise; a global or an attribute of `self` only if the file makes it one.
class Tensors {
 public:
  Tensors(const ModuleIndex& index, const Variables& variables);

  Tensor of(const Node* expression);
  bool mayBe(const Node* expression) { return of(expression) != Tensor::No; }
  /// The innermost `if` or loop of its function that holds `node` and may be over a tensor; or
  /// null.
  const Node* controlAround(const Node* node);
  const Node* loopAround(const Node* node);
  /// The first `if`, `while` or conditional expression in a function that may test a tensor.
  const Node* firstBranchIn(const Node* function);

 private:
  Tensor ofAll(NodeList expressions);
  Tensor ofVariable(const Node* name);
  Tensor ofWrite(const Node* target);
  Tensor ofParameter(const Node* parameter);
  Tensor ofElement(const Node* iterable);
  Tensor ofComparison(const Node* comparison);
  Tensor ofCall(const Node* call);
  [[nodiscard]] bool testsForNone(const Node* name) const;
  [[nodiscard]] Tensor ofStored(const Node* place) const;

  const ModuleIndex& index_;
  const Variables& variables_;
  std::vector<std::optional<Tensor>> known_;
  int depth_ = 0;
};

}  // namespace aglens::check
