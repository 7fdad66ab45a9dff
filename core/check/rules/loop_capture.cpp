#include <set>

#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

void checkCaptures(Inspection& at, const Closures& closures, const Closures::Closure& closure) {
  std::set<const Node*> loops;
  for (const Variables::Access* capture : closure.captures) {
    const int cell = at.after().variableAt(capture->node);
    const Node* loop = cell != kNone && capture->reads ? at.loopOwning(cell) : nullptr;
    if (loop == nullptr || !loops.insert(loop).second ||
        closures.runAfterNextTurn(closure, loop) == kNone) {
      continue;
    }
    const std::string_view name = capture->name;
    at.report(capture->node, at.blame("control_flow", loop),
              say("In Python, {} sees the latest `{}` when it runs. Converted, each turn of the "
                  "loop on {} has a `{}` of its own, so it sees that of the turn that made it.",
                  {at.describeClosure(closure.node), name, at.line(loop), name}),
              closure.node->is(Kind::GeneratorExp)
                  ? say("Make a list, which reads `{}` at once.", {name})
                  : say("Bind it as a default, `{}={}`, so that both agree.", {name, name}));
  }
}

}  // namespace

void findLoopCaptures(Inspection& at) {
  for (const auto& body : at.bodies()) {
    for (const Closures::Closure& closure : body->closures.all()) {
      if (!closure.keptAt.empty()) checkCaptures(at, body->closures, closure);
    }
  }
}

}  // namespace aglens::check
