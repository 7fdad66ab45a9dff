#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findUnconvertedSuper(Inspection& at) {
  for (const Node* call : at.each(Kind::Call)) {
    if (!call->func()->isName("super") || !call->args().empty() ||
        !at.facts().isUnconverted(call)) {
      continue;
    }
    const Node* scope = at.generatedScopeOf(call->func());
    if (scope == nullptr) continue;
    const Node* type = at.index.classAround(call);
    at.report(
        call, at.blameMaker(scope),
        say("AutoGraph does not convert the calls in a `with` item, and moves this one into a "
            "function with no `self`, so `super()` raises."),
        say("Write `super({}, self)`.", {type != nullptr ? type->text : "Class"}));
  }
}

}  // namespace aglens::check
