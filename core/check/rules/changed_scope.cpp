#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

/// The generated write that makes local a name which the source only reads; or null.
const Node* newWrite(const Inspection& at, const Variables::Access& read, int cell) {
  const bool isFirst = read.previous == kNone;
  if (!isFirst ||
      std::ranges::any_of(at.before.accessesOf(read.variable), &Variables::Access::writes)) {
    return nullptr;
  }
  for (const Variables::Access* access : at.after().accessesOf(cell)) {
    if (access->writes && isGenerated(access->node)) return access->node;
  }
  return nullptr;
}

}  // namespace

void findChangedScopes(Inspection& at) {
  for (const Variables::Access& access : at.before.accesses()) {
    const int cell = access.reads ? at.after().variableAt(access.node) : kNone;
    if (cell == kNone) continue;
    const Node* was = at.before.ownerOf(access.variable);
    const Node* now = at.after().ownerOf(cell);
    if (was != nullptr && was->is(Kind::ClassDef) && (now == nullptr || !now->is(Kind::ClassDef))) {
      const Node* lambda = at.generatedScopeOf(access.node);
      at.report(
          access.node, lambda != nullptr ? at.blameMaker(lambda) : Blame(),
          say("AutoGraph moves this `{}` into a lambda, which cannot see the variables of the "
              "class `{}`.",
              {access.name, was->text}),
          say("Move `{}` out of the function.", {was->text}));
    } else if (const Node* write =
                   was == nullptr && now != nullptr ? newWrite(at, access, cell) : nullptr) {
      at.report(
          access.node, at.blameMaker(write),
          say("Converted code assigns to `{}`, which makes it a local variable and hides the "
              "outer one.",
              {access.name}),
          say("Pass `{}` as an argument, or declare it `global` or `nonlocal`.", {access.name}));
    }
  }
}

}  // namespace aglens::check
