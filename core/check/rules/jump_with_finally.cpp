#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool isCaughtInFunction(const Inspection& at, const Node* node) {
  for (const Node* around = at.index.parentOf(node); !isFunction(around);
       around = at.index.parentOf(around)) {
    if (around->is(Kind::Try) && !around->handlers().empty() && holds(around->body(), node)) {
      return true;
    }
  }
  return false;
}

void checkRaiseInFinally(Inspection& at, const Node* statement) {
  const std::vector<const Node*> jumps = jumpsOutOf(statement->body());
  if (jumps.empty() || !isCaughtInFunction(at, statement)) return;
  for (const Node* cleanup : statement->finalBody()) {
    const Node* raise = findNode(cleanup, [](const Node* node) { return node->is(Kind::Raise); });
    if (raise == nullptr) continue;
    at.report(
        raise, at.blame(stageOfJump(jumps[0]), jumps[0]),
        say("In Python, this `raise` cancels the `{}` on {}. Converted, the flag stays set, so "
            "the code after the handler is skipped.",
            {keywordOf(jumps[0]), at.line(jumps[0])}),
        say("Put the `{}` after the `try`.", {keywordOf(jumps[0])}));
  }
}

}  // namespace

void findJumpsWithFinally(Inspection& at) {
  for (const Node* statement : at.each(Kind::Try)) {
    if (statement->finalBody().empty()) continue;
    for (const Node* jump : jumpsOutOf(statement->finalBody())) {
      at.report(
          jump, at.blame(stageOfJump(jump), jump),
          say("In Python, this `{}` in `finally` cancels any exception or jump from the `try` "
              "on {}. Converted, it only sets a flag, and they go on.",
              {keywordOf(jump), at.line(statement)}),
          say("Catch the exception with `except`, and put the `{}` after the `try`.",
              {keywordOf(jump)}));
    }
    checkRaiseInFinally(at, statement);
  }
}

}  // namespace aglens::check
