#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findTraceTimeEffects(Inspection& at) {
  for (const Node* call : at.each(Kind::Call)) {
    if (!at.index.isBuiltin(call->func(), "print") || !at.facts().isUnconverted(call)) continue;
    const Node* tensor = findNode(call, [&](const Node* part) {
      const Node* user = at.index.parentOf(part);
      return (user == call || user->is(Kind::FormattedValue)) && at.tensors.mayBe(part);
    });
    if (tensor == nullptr) continue;
    at.report(
        call, at.blame("call_trees"),
        say("If {} is a tensor, this prints its symbol once, while tracing, and never its value.",
            {at.quote(tensor)}),
        say("Use `tf.print`."));
  }
  for (const Node* field : at.each(Kind::FormattedValue)) {
    const Node* user = at.index.parentOf(at.index.parentOf(field));
    const bool isKept =
        user->is(Kind::Return) ||
        (user->is(Kind::Call) && at.index.resolve(user->func()).path == "tensorflow.print");
    if (!isKept || !at.tensors.mayBe(field->value())) continue;
    at.report(field->value(), at.blame("output"),
              say("If {} is a tensor, the string holds its symbol, and never its value.",
                  {at.quote(field->value())}),
              say("Use `tf.strings.format`, or pass it to `tf.print` as an argument."));
  }
  for (const Node* handler : at.each(Kind::ExceptHandler)) {
    const Node* type = handler->type();
    if (type == nullptr || !at.index.resolve(type).path.starts_with("tensorflow.errors.")) continue;
    at.report(type, at.blame("output"),
              say("If the failing op is on a tensor, it raises {} when the graph runs, after this "
                  "`try` has been left.",
                  {at.quote(type)}),
              say("Catch it around the call to `{}`.", {at.function.name}));
  }
}

}  // namespace aglens::check
