#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool mayWrite(NodeList block, std::string_view name) {
  return std::ranges::any_of(
      block, [&](const Node* statement) { return firstWrite(statement, name) != nullptr; });
}

}  // namespace

void findUndefinedInBranch(Inspection& at) {
  for (const Node* branch : at.each(Kind::If)) {
    const OutputFacts::Block* block = at.facts().blockOf(branch);
    if (block == nullptr || !at.tensors.mayBe(branch->test())) continue;
    for (const std::string_view name : std::span(block->state).first(block->outputCount)) {
      if (mayWrite(branch->body(), name) == mayWrite(branch->orElse(), name)) continue;
      const std::string_view lack = at.lackBefore(branch, name);
      if (lack.empty()) continue;
      at.report(firstWrite(branch, name), at.blame("control_flow", branch),
                say("{}, tracing fails: `{}` is set in one branch and is {} in the other.",
                    {at.ifTensor(branch), name, lack}),
                say("Give `{}` a tensor of the same type before the `if`.", {name}));
    }
  }
}

}  // namespace aglens::check
