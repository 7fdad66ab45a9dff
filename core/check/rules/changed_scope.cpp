#include <fmt/format.h>
#include <fmt/ranges.h>

#include "check/facts/certainty.h"
#include "check/fix/fix_writer.h"
#include "check/inspection.h"

namespace aglens::check {
namespace {

/// The generated write that makes local a name which the source only reads; or null.
const Node* newWrite(const Inspection& at, const Reference& read, BindingId cell) {
  const auto references = at.source.scopes[read.binding].references;
  if (references.front() != &read || std::ranges::any_of(references, &Reference::writes)) {
    return nullptr;
  }
  for (const Reference* reference : at.output.scopes()[cell].references) {
    if (reference->writes && reference->node->isGenerated()) return reference->node;
  }
  return nullptr;
}

/// Hands the variables of a class to the value of an assignment as arguments of a lambda.
Fix passClassVariables(const Model& model, const Node* read, const Node* type) {
  FixWriter fix(model);
  const Node* statement = model.nesting.statementOf(read);
  if (!isAnyOf(statement->kind, {Kind::Assign, Kind::AnnAssign})) return {};
  const Node* value = statement->value();
  if (value == nullptr || !value->origin.contains(read->origin) || value->is(Kind::Tuple))
    return {};
  std::vector<std::string_view> names;
  syntax::forEachNode(value, [&](const Node* node) {
    // The code in these cannot see the class, and would see the arguments.
    if (node->isFunction() || node->isComprehension() || node->is(Kind::NamedExpr)) fix.giveUp();
    const BindingId variable = model.scopes.bindingAt(node);
    if (model.scopes.ownerOf(variable) != type || std::ranges::count(names, node->text) != 0)
      return;
    fix.unsafeIf(!isBoundAt(model, variable, statement));
    names.push_back(node->text);
  });
  fix.unsafeIf(inspectsOwnFrame(model, value));
  const Span span = value->origin;
  fix.replace({span.begin, span.begin}, fmt::format("(lambda {}: ", fmt::join(names, ", ")));
  fix.replace({span.end, span.end}, fmt::format(")({})", fmt::join(names, ", ")));
  return fix.finish();
}

Fix declareOuterVariable(const Model& model, const Node* read) {
  FixWriter fix(model);
  const Node* function = scopeAround(model, read);
  if (!function->is(Kind::FunctionDef)) return {};
  const bool isGlobal = model.scopes.ownerOf(model.scopes.bindingAt(read)) == nullptr;
  fix.insertAtTop(function, fmt::format("{} {}", isGlobal ? "global" : "nonlocal", read->text));
  return fix.finish();
}

void findChangedScopes(const Inspection& at) {
  for (const Reference& reference : at.source.scopes.references()) {
    const BindingId cell = reference.reads ? at.output.bindingFor(reference.node) : BindingId::None;
    if (cell == BindingId::None) continue;
    const Node* was = at.source.scopes.ownerOf(reference.binding);
    const Node* now = at.output.scopes().ownerOf(cell);
    if (was != nullptr && was->is(Kind::ClassDef) && (now == nullptr || !now->is(Kind::ClassDef))) {
      const Node* lambda = at.output.generatedScopeOf(reference.node);
      at.report(
            reference.node, lambda != nullptr ? at.output.blameMaker(lambda) : Blame(),
            say("AutoGraph moves this `{}` into a lambda, which cannot see the variables of the "
                "class `{}`.",
                {reference.name, was->text}),
            say("Move `{}` out of the function.", {was->text}))
          .fix = passClassVariables(at.model, reference.node, was);
    } else if (const Node* write =
                   was == nullptr && now != nullptr ? newWrite(at, reference, cell) : nullptr) {
      at.report(reference.node, at.output.blameMaker(write),
                say("Converted code assigns to `{}`, which makes it a local variable and hides the "
                    "outer one.",
                    {reference.name}),
                say("Pass `{}` as an argument, or declare it `global` or `nonlocal`.",
                    {reference.name}))
          .fix = declareOuterVariable(at.model, reference.node);
    }
  }
}

}  // namespace

extern constexpr CheckRule kChangedScope{"changed-scope", Severity::Warning, Needs::Output,
                                         "After conversion, a name refers to a different variable.",
                                         findChangedScopes};

}  // namespace aglens::check
