#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findUnknownOptions(Inspection& at) {
  for (const OptionNote& note : at.decorator.notes) {
    if (note.kind == OptionNote::Kind::Unknown) {
      at.report(note.span, {}, wordOptionNote(note, at.decorator, at.index.module()->source()),
                say("Write the value in the decorator or in a constant of this file, or give "
                    "aglens the features with `--feature`."));
    }
  }
}

}  // namespace aglens::check
