#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool postponesAnnotations(const Node* module) {
  return std::ranges::any_of(module->body(), [](const Node* statement) {
    return statement->is(Kind::ImportFrom) && statement->text == "__future__" &&
           std::ranges::count(statement->names(), "annotations", &Node::text) != 0;
  });
}

bool isOutOfReach(const Inspection& at, const Node* name) {
  const Node* scope = at.index.scopeBinding(name);
  return scope != nullptr && !scope->is(Kind::Module) &&
         !at.index.module()->definesGlobal(name->text) &&
         std::ranges::count(at.function.freeNames, name->text) == 0;
}

}  // namespace

// Loading the output evaluates its annotations again, with the globals and the closure alone.
void findUnreachableAnnotations(Inspection& at) {
  const Node* function = at.function.node;
  if (function->is(Kind::Lambda) || postponesAnnotations(at.index.module()->root())) return;
  const Node* culprit = nullptr;
  const auto search = [&](const Node* annotation, bool callsAreConverted) {
    if (annotation == nullptr || culprit != nullptr) return;
    culprit = findNode(annotation, [&](const Node* node) {
      return node->is(Kind::Name) ? isOutOfReach(at, node)
                                  : callsAreConverted && node->is(Kind::Call);
    });
  };
  forEachChild(function->parameters(), [&](const Node* part) {
    if (part->is(Kind::Arg)) search(part->annotation(), false);
  });
  search(function->returns(), true);
  if (culprit == nullptr) return;
  at.report(
      culprit, at.blame("output"),
      say("The converted code cannot evaluate the annotation {}, so `{}` runs unconverted. If a "
          "condition or a loop in it is over a tensor, tracing fails.",
          {at.quote(culprit), at.function.name}),
      say("Put the annotation in quotes."));
}

}  // namespace aglens::check
