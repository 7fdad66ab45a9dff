#include "check/inspection.h"
#include "check/rules.h"
#include "trace/trace.h"

namespace aglens::check {
namespace {

std::string_view remedyForLoad(const std::string& objection) {
  const auto mentions = [&](std::string_view words) {
    return objection.find(words) != std::string::npos;
  };
  if (mentions("the keyword")) return "Rename it.";
  if (mentions("annotated")) return "Drop the annotation, or move it before the `if` or the loop.";
  if (mentions("parameter and")) return "Rename the variable; generated code has one so called.";
  if (mentions("assignment expression")) return "Assign in a statement of its own, not with `:=`.";
  if (mentions("indented block")) return "Add `pass` after the docstring.";
  if (mentions("pattern")) return "Use `if` and `elif` in place of `match`.";
  return "Move this code into a function of its own, under `do_not_convert`.";
}

}  // namespace

void findLoadFailure(Inspection& at) {
  const Refusal* refusal = at.refusal();
  if (refusal == nullptr || refusal->stage != "load") return;
  at.report(refusal->origin, at.blame("output"), refusal->message,
            say(remedyForLoad(refusal->message.toPlainText())));
}

}  // namespace aglens::check
