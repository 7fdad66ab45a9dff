#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

void checkDeletedName(Inspection& at, const Node* statement, const Node* name) {
  const Variables::Access* access = at.before.accessAt(name);
  const Node* owner = at.before.ownerOf(access->variable);
  const bool isGlobal =
      owner == nullptr && std::ranges::count(at.function.freeNames, name->text) == 0;
  if (owner == nullptr || owner->is(Kind::ClassDef)) {
    at.report(name, at.blame("variables", statement),
              say("AutoGraph turns this `del` into an assignment, so other code still finds `{}`, "
                  "holding `ag__.Undefined`.",
                  {name->text}),
              isGlobal ? say("Write `del globals()[\"{}\"]`, or assign `None`.", {name->text})
                       : say("Assign `None` in its place."));
    return;
  }
  for (const Node* earlier : statement->targets()) {
    if (earlier == name) break;
    const auto usesName = [&](const Node* node) { return node->isName(name->text); };
    if (earlier->is(Kind::Name) || findNode(earlier, usesName) == nullptr) continue;
    at.report(
        name, at.blame("variables", statement),
        say("AutoGraph deletes `{}` before {}, which needs it.", {name->text, at.quote(earlier)}),
        say("Use one `del` for each."));
  }
}

}  // namespace

void findIneffectiveDeletes(Inspection& at) {
  for (const Node* statement : at.each(Kind::Delete)) {
    for (const Node* target : statement->targets()) {
      if (target->is(Kind::Name)) checkDeletedName(at, statement, target);
    }
  }
}

}  // namespace aglens::check
