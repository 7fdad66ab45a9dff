#include "check/inspection.h"
#include "check/rules.h"
#include "trace/trace.h"

namespace aglens::check {

void findRefusal(Inspection& at) {
  const Refusal* refusal = at.refusal();
  if (refusal == nullptr || refusal->stage == "load") return;
  at.report(refusal->origin, {}, refusal->message, {});
}

}  // namespace aglens::check
