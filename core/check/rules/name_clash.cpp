#include <array>
#include <set>

#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool hasGeneratedStem(std::string_view name) {
  constexpr auto kStems = std::to_array<std::string_view>(
      {"do_return", "retval_", "break_", "continue_", "fscope", "lscope", "get_state", "set_state",
       "if_body", "else_body", "loop_body", "loop_test", "extra_test"});
  return std::ranges::any_of(kStems, [&](std::string_view stem) { return name.starts_with(stem); });
}

/// AutoGraph avoids the names that are read, so only a variable that is never read can have one.
const Node* generatedRival(const Inspection& at, const Variables::Access& write, int variable) {
  const auto accesses = at.before.accessesOf(write.variable);
  if (write.node->is(Kind::Arg) || std::ranges::any_of(accesses, &Variables::Access::reads)) {
    return nullptr;
  }
  const Node* rival = nullptr;
  for (const Variables::Access* access : at.after().accessesOf(variable)) {
    if (!isGenerated(access->node)) continue;
    // A generated function is defined right before its use, out of the user's reach.
    if (access->node->is(Kind::FunctionDef)) return nullptr;
    if (access->reads && rival == nullptr) rival = access->node;
  }
  return rival;
}

void checkPackingBuiltins(Inspection& at) {
  for (const Node* packing : at.facts().packingCalls()) {
    const std::string_view name = packing->func()->text;
    const int variable = at.after().lookUp(kNone, name);
    const auto usesOutside = [&] {
      return variable != kNone &&
             std::ranges::count(at.after().accessesOf(variable), packing->func(),
                                &Variables::Access::node) != 0;
    };
    const bool hidden = at.index.module()->definesGlobal(name) ||
                        std::ranges::count(at.function.freeNames, name) != 0 ||
                        (at.before.binds(name) && !usesOutside());
    if (!hidden) continue;
    at.report(
        packing, at.blameMaker(packing),
        say("AutoGraph packs the arguments of this call with `{}(…)`, but here `{}` is not the "
            "builtin.",
            {name, name}),
        say("Rename your `{}`.", {name}));
  }
}

}  // namespace

void findNameClashes(Inspection& at) {
  checkPackingBuiltins(at);
  std::set<int> reported;
  for (const Variables::Access& access : at.before.accesses()) {
    if (!access.writes || (access.name != "ag__" && !hasGeneratedStem(access.name))) continue;
    const int variable = at.after().variableAt(access.node);
    const Node* generated = variable != kNone ? generatedRival(at, access, variable) : nullptr;
    if ((generated == nullptr && access.name != "ag__") || !reported.insert(variable).second)
      continue;
    at.report(at.heading(access.node),
              generated != nullptr ? at.blameMaker(generated) : at.blame("functions"),
              say("Generated code has a `{}` too, and this overwrites it.", {access.name}),
              say("Rename `{}`.", {access.name}));
  }
}

}  // namespace aglens::check
