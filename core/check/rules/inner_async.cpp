#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findInnerAsync(Inspection& at) {
  for (const Node* inner : at.each(Kind::AsyncFunctionDef)) {
    const std::vector<const Node*> jumps = jumpsOutOf(inner->body());
    at.report(at.heading(inner), at.blame("return_statements", jumps.empty() ? nullptr : jumps[0]),
              say("AutoGraph does not see that `{}` is a function. It converts the body as part of "
                  "`{}`, so a `return` in it gives `None`.",
                  {inner->text, at.function.name}),
              say("Move `{}` out of `{}`.", {inner->text, at.function.name}));
  }
}

}  // namespace aglens::check
