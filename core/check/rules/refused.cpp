#include <fmt/core.h>

#include "check/fix/hoisting.h"
#include "check/inspection.h"
#include "syntax/private_name.h"
#include "trace/trace.h"

namespace aglens::check {
namespace {

/// Makes the `else` an `if` that tests a flag; or without a `break`, ordinary statements.
void replaceElseOfLoop(FixWriter& fix, const Node* loop) {
  std::vector<const Node*> breaks = jumpsOutOf(loop->body());
  // A `break` in the `else` of an inner loop leaves this one.
  const bool hasInnerElse = std::ranges::any_of(loop->body(), [](const Node* statement) {
    return findNode(statement, [](const Node* node) {
             return node->isLoop() && !jumpsOutOf(node->orElse()).empty();
           }) != nullptr;
  });
  const std::optional<Span> header = fix.headerOf(loop, Field::OrElse);
  if (hasInnerElse || !header) return fix.giveUp();
  std::erase_if(breaks, [](const Node* jump) { return !jump->is(Kind::Break); });
  if (breaks.empty()) return fix.liftBlock(loop, Field::OrElse);
  const std::string flag = fix.freshName(loop, "stopped");
  fix.insertBefore(loop, flag + " = False");
  for (const Node* jump : breaks) {
    // Cleanup code could cancel the `break` once the flag is set.
    for (const Node* around = jump; around != loop; around = fix.model.parentOf(around))
      fix.unsafeIf(around->is(Kind::With) || (around->isTry() && !around->finalBody().empty()));
    fix.insertBefore(jump, flag + " = True");
  }
  fix.replace(*header, fmt::format("if not {}:", flag));
}

void spellMangledAttribute(FixWriter& fix, const Node* attribute) {
  const Node* type = fix.model.nesting.classAround(attribute);
  const size_t first = type != nullptr ? type->text.find_first_not_of('_') : std::string_view::npos;
  if (first == std::string_view::npos || !fix.textOf(attribute).ends_with(attribute->text))
    return fix.giveUp();
  const uint32_t begin = attribute->origin.end - static_cast<uint32_t>(attribute->text.size());
  fix.replace({begin, begin}, fmt::format("_{}", type->text.substr(first)));
}

/// Gives whether the node is one that AutoGraph refuses, of the kinds that have a fix.
bool rewriteRefused(FixWriter& fix, const Node* node, Span culprit) {
  const Node* parent = fix.model.parentOf(node);
  if (node->isLoop() && !node->orElse().empty()) {
    replaceElseOfLoop(fix, node);
  } else if (node->is(Kind::Attribute) && syntax::isPrivateName(node->text)) {
    spellMangledAttribute(fix, node);
  } else if (node->is(Kind::NamedExpr) && (node->origin == culprit || !parent->is(Kind::If))) {
    hoistAssignment(fix, node);
  } else if (node->is(Kind::If) && parent->isTry() && !parent->orElse().empty() &&
             parent->orElse().front() == node) {
    fix.insertBefore(node, "pass", "AutoGraph fails if this block begins with `if`.");
  } else {
    return false;
  }
  return true;
}

/// AutoGraph stops at the first such node. The fix covers all, or it would only reveal the next.
Fix fixRefusal(const Inspection& at, Span culprit) {
  FixWriter fix(at.model);
  bool coversCulprit = false;
  syntax::forEachNode(at.function.node, [&](const Node* node) {
    if (rewriteRefused(fix, node, culprit) && node->origin == culprit) coversCulprit = true;
  });
  return coversCulprit ? fix.finish() : Fix();
}

void findRefusal(const Inspection& at) {
  const trace::Refusal* refusal = at.output.refusal();
  if (refusal == nullptr || refusal->atLoad) return;
  at.report(refusal->origin, {}, refusal->message, {}).fix = fixRefusal(at, refusal->origin);
}

}  // namespace

extern constexpr CheckRule kRefused{"refused", Severity::Error, Needs::Source,
                                    "AutoGraph refuses the function.", findRefusal};

}  // namespace aglens::check
