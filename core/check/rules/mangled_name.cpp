#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findMangledNames(Inspection& at) {
  const Node* type = at.index.classAround(at.function.node);
  if (type == nullptr) return;
  const std::string_view prefix =
      type->text.substr(std::min(type->text.find_first_not_of('_'), type->text.size()));
  for (const Variables::Access& access : at.before.accesses()) {
    const bool isPrivate = access.name.starts_with("__") && !access.name.ends_with("__");
    if (!isPrivate || prefix.empty() || at.before[access.variable].scope != kNone ||
        at.index.classAround(access.node) != type) {
      continue;
    }
    at.report(
        at.heading(access.node), at.blame("parse"),
        say("In the class `{}`, Python reads `{}` as `_{}{}`. The converted method is outside "
            "the class, so it uses another variable.",
            {type->text, access.name, prefix, access.name}),
        say("Write `_{}{}`, or use one leading underscore.", {prefix, access.name}));
  }
}

}  // namespace aglens::check
