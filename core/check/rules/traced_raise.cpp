#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

/// The `if` or the loop over a tensor that alone decides whether a statement runs; or null.
const Node* deciderOf(Inspection& at, const Node* statement) {
  const Node* parent = at.index.parentOf(statement);
  if (parent == at.tensors.controlAround(statement)) return parent;
  // What follows an early `return` becomes the other branch.
  const NodeList block = parent->body();
  const auto place = std::ranges::find(block, statement);
  if (place == block.begin() || place == block.end()) return nullptr;
  const Node* earlier = *std::prev(place);
  const bool returnsEarly = earlier->is(Kind::If) && earlier->body().back()->is(Kind::Return);
  return returnsEarly && at.tensors.mayBe(earlier->test()) ? earlier : nullptr;
}

}  // namespace

void findTracedRaises(Inspection& at) {
  for (const Node* raise : at.each(Kind::Raise)) {
    const Node* control = deciderOf(at, raise);
    if (control == nullptr) continue;
    at.report(
        raise, at.blame("control_flow", control),
        say("{}, this raises while tracing, whatever the tensor holds.", {at.ifTensor(control)}),
        say("Use `tf.debugging.Assert`, or one of the `tf.debugging.assert_…` functions."));
  }
  if (at.options.uses(Feature::AssertStatements)) return;
  for (const Node* assertion : at.each(Kind::Assert)) {
    if (!at.tensors.mayBe(assertion->test())) continue;
    at.report(assertion, at.blame("output"),
              say("{}, tracing fails: `assert` is not converted.", {at.ifTensor(assertion)}),
              say("Use `tf.debugging.Assert`, or turn on `ASSERT_STATEMENTS`."));
  }
}

}  // namespace aglens::check
