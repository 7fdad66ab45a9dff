#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findJumpsBeforeElse(Inspection& at) {
  for (const Node* statement : at.each(Kind::Try)) {
    if (statement->orElse().empty()) continue;
    const Node* otherwise = statement->orElse().front();
    if (statement->orElse().size() == 1 && otherwise->is(Kind::Pass)) continue;
    for (const Node* jump : jumpsOutOf(statement->body())) {
      at.report(jump, at.blame(stageOfJump(jump), jump),
                say("This `{}` only sets a flag once converted, so the `else` block of the `try` "
                    "still runs ({}). Python skips it.",
                    {keywordOf(jump), at.line(otherwise)}),
                say("Move the `{}` into the `else` block, or the block's statements to the end of "
                    "the `try`.",
                    {keywordOf(jump)}));
    }
  }
}

}  // namespace aglens::check
