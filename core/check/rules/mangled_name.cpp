#include <fmt/core.h>

#include "check/fix/fix_writer.h"
#include "check/inspection.h"
#include "syntax/private_name.h"

namespace aglens::check {
namespace {

/// Every mention in the function changes, so that its `global` still covers them.
Fix spellMangledName(const Inspection& at, const Reference& reference, std::string_view prefix) {
  FixWriter fix(at.model);
  const auto prepend = [&](const Node* name) {
    if (!isAnyOf(name->kind, {Kind::Name, Kind::Identifier})) fix.giveUp();
    fix.replace({name->origin.begin, name->origin.begin}, fmt::format("_{}", prefix));
  };
  for (const Reference* use : at.source.scopes[reference.binding].references) {
    if (use->name == reference.name) prepend(use->node);
  }
  for (const Node* declaration : at.source.each({Kind::Global, Kind::Nonlocal})) {
    for (const Node* name : declaration->names()) {
      if (name->text == reference.name) prepend(name);
    }
  }
  return fix.finish();
}

void findMangledNames(const Inspection& at) {
  const Node* type = at.model.nesting.classAround(at.function.node);
  if (type == nullptr) return;
  const std::string_view prefix =
      type->text.substr(std::min(type->text.find_first_not_of('_'), type->text.size()));
  for (const Reference& reference : at.source.scopes.references()) {
    if (!syntax::isPrivateName(reference.name) || prefix.empty() ||
        at.source.scopes[reference.binding].scope != ScopeId::Outside ||
        at.model.nesting.classAround(reference.node) != type) {
      continue;
    }
    at.report(at.source.heading(reference.node), at.output.blame(pipeline::StageId::Parse),
              say("In the class `{}`, Python reads `{}` as `_{}{}`. The converted method is "
                  "outside the class, so the name refers to a different variable.",
                  {type->text, reference.name, prefix, reference.name}),
              say("Write `_{}{}`, or use one leading underscore.", {prefix, reference.name}))
        .fix = spellMangledName(at, reference, prefix);
  }
}

}  // namespace

extern constexpr CheckRule kMangledName{
    "mangled-name", Severity::Warning, Needs::Output,
    "A private name is no longer mangled with the name of its class.", findMangledNames};

}  // namespace aglens::check
