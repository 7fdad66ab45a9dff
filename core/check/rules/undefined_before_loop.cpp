#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findUndefinedBeforeLoop(Inspection& at) {
  for (const Node* loop : at.each({Kind::For, Kind::While})) {
    const OutputFacts::Block* block = at.facts().blockOf(loop);
    if (block == nullptr || !at.tensors.mayBe(conditionOf(loop))) continue;
    for (const std::string_view name : block->state) {
      const std::string_view lack = at.lackBefore(loop, name);
      if (lack.empty()) continue;
      at.report(
          firstWrite(loop, name), at.blame("control_flow", loop),
          say("{}, the loop must carry `{}`, which is {} before it. TensorFlow then fails, or "
              "makes up a first value.",
              {at.ifTensor(loop), name, lack}),
          say("Give `{}` a tensor of the right type and shape before the loop.", {name}));
    }
  }
}

}  // namespace aglens::check
