#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findTracedRaises(Inspection& at) {
  for (const Node* raise : at.each(Kind::Raise)) {
    const Node* control = at.index.parentOf(raise);
    if (!control->has(Field::OrElse) || control != at.tensors.controlAround(raise)) continue;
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
