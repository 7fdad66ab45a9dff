#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {

void findTensorLists(Inspection& at) {
  if (!at.options.uses(Feature::Lists)) return;
  for (const Node* list : at.each(Kind::List)) {
    if (!list->elts().empty() || !at.index.parentOf(list)->is(Kind::Assign)) continue;
    const Node* target = at.index.parentOf(list)->targets().front();
    const bool declared = std::ranges::any_of(at.each(Kind::Call), [&](const Node* call) {
      return calleeWord(call) == "set_element_type" && !call->args().empty() &&
             call->args().front()->text == target->text;
    });
    if (declared) continue;
    at.report(
        list, at.blame("lists", list),
        say("With `LISTS`, this makes {} a tensor list, which holds only tensors of one type.",
            {at.quote(target)}),
        say("Write `list()` for a Python list."));
  }
}

}  // namespace aglens::check
