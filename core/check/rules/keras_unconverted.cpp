#include "check/entry_points.h"
#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findUnconvertedKerasMethod(Inspection& at) {
  const Node* method = at.function.node;
  if (kerasVersionCalling(at.index, method) != 3 || !method->decorators().empty()) return;
  const Node* branch = at.tensors.firstBranchIn(method);
  if (branch == nullptr) return;
  at.report(conditionOf(branch), {},
            say("{}, this raises under `fit`, `predict` or `tf.function`: Keras 3 does not convert "
                "`{}`.",
                {at.ifTensor(branch), at.function.name}),
            say("Use `keras.ops.cond` or `keras.ops.where`, or decorate `{}` with `@tf.function`.",
                {method->text}));
}

}  // namespace aglens::check
