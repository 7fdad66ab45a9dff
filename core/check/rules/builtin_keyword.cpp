#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

// Of the builtins that AutoGraph replaces, only `enumerate` names a parameter differently.
void findBuiltinKeywords(Inspection& at) {
  for (const Node* call : at.each(Kind::Call)) {
    const Node* iterable = keywordValue(call, "iterable");
    if (iterable == nullptr || at.facts().isUnconverted(call)) continue;
    const Node* alias = at.index.valueOf(call->func());
    const Node* callee = alias != nullptr ? alias : call->func();
    if (!at.index.isBuiltin(callee, "enumerate") &&
        at.index.resolve(callee).path != "builtins.enumerate") {
      continue;
    }
    at.report(at.index.parentOf(iterable), at.blame("call_trees", call),
              say("AutoGraph calls its own `enumerate`, which has no keyword `iterable`, so this "
                  "raises `TypeError`."),
              say("Pass {} by position.", {at.quote(iterable)}));
  }
}

}  // namespace aglens::check
