#include "check/inspection.h"
#include "pipeline/decorator_options.h"

namespace aglens::check {
namespace {

void findUnknownOptions(const Inspection& at) {
  for (const semantic::OptionNote& note : at.decorator.notes) {
    if (note.kind == semantic::OptionNote::Kind::Unknown) {
      at.report(note.span, {},
                pipeline::wordOptionNote(note, at.decorator, at.model.module.source()),
                say("Write the value in the decorator or in a constant of this file, or give "
                    "aglens the features with `--feature`."))
          .isConditional = true;
    }
  }
}

}  // namespace

extern constexpr CheckRule kUnknownOptions{
    "unknown-options", Severity::Note, Needs::Source,
    "aglens cannot tell the options of `tf.function` from the file.", findUnknownOptions};

}  // namespace aglens::check
