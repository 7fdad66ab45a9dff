#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findIgnoredOptions(Inspection& at) {
  using enum OptionNote::Kind;
  for (const OptionNote& note : at.decorator.notes) {
    if (!isAnyOf(note.kind, {DroppedByBinding, MayBeDroppedByBinding, AlreadyConverted})) continue;
    at.report(note.span, {}, wordOptionNote(note, at.decorator, at.index.module()->source()),
              say("Move the decorated code into a function at the top level of the module, and "
                  "call that."));
  }
}

}  // namespace aglens::check
