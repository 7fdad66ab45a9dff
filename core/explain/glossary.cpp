#include "explain/glossary.h"

#include <algorithm>
#include <array>

#include "pipeline/converter.h"

namespace aglens::explain {
namespace {

constexpr auto kOperatorEntries = std::to_array<GlossaryEntry>({
    {"if_stmt", "An `if` statement.", "Calls the function of one branch.",
     "Traces both branches into `tf.cond`. The condition must be a single `bool`, and each output "
     "needs the same dtype and structure in both."},
    {"while_stmt", "A `while` loop.", "Calls the body for as long as the test is true.",
     "If the test is a tensor the first time, traces the loop into `tf.while_loop`. Each loop "
     "variable must keep its dtype, and by default its shape. Tracing fails if the test becomes a "
     "tensor only later."},
    {"for_stmt", "A `for` loop, with an extra test that stops it after a `break` or a `return`.",
     "Calls the body for each element, so the graph gets a copy of the body's ops for each "
     "iteration.",
     "Over a tensor, such as `tf.range(n)`, or a dataset, traces the body into a graph loop."},
    {"if_exp", "A conditional expression.", "Calls one of the two lambdas.",
     "Traces both into `tf.cond`."},
    {"and_", "The `and` operator.", "Calls the second lambda only if the first gives a true value.",
     "If the first operand is a tensor, uses `tf.cond`, and both operands must then be boolean."},
    {"or_", "The `or` operator.", "Calls the second lambda only if the first gives a false value.",
     "If the first operand is a tensor, uses `tf.cond`, and both operands must then be boolean."},
    {"not_", "The `not` operator.", "Gives `not x`.",
     "Gives `tf.logical_not(x)`, for a boolean tensor only."},
    {"eq", "The `==` operator.", "Gives `a == b`.", "Gives `tf.equal(a, b)`."},
    {"not_eq", "The `!=` operator.", "Gives `not (a == b)`.",
     "Gives the negation of `tf.equal(a, b)`."},
    {"ld", "A read of a variable.",
     "Gives the value, or raises `UnboundLocalError` if it is `ag__.Undefined`.",
     "The same; it adds no op."},
    {"ldu", "A read of an attribute or an item that may not exist yet.",
     "Gives the value, or `ag__.Undefined` if the name, the attribute or the key is missing.",
     "The same; it adds no op."},
    {"Undefined", "A placeholder in a variable that has no value yet.",
     "Reading it through `ag__.ld` raises `UnboundLocalError`.",
     "Tracing fails if an output of `tf.cond` holds it in one branch. If a loop variable starts "
     "with it, TensorFlow traces the body an extra time to make up an initial value, and the loop "
     "must then run at least one iteration. Tracing fails if no such value can be made."},
    {"UndefinedReturnValue",
     "A placeholder for the result of a function that has not returned yet.",
     "If no `return` replaces it, the function returns `None`.",
     "Both branches of a tensor `if` must return, or neither. A `return` inside a graph loop can "
     "also make tracing fail."},
    {"converted_call",
     "A call. It takes the function to call, its positional and keyword arguments, and the "
     "function scope.",
     "Converts the function first if it is one of yours, then calls it.",
     "Also swaps builtins such as `len`, `range` and `int` for versions that take tensors."},
    {"FunctionScope", "The context in which a converted function runs.",
     "Carries the options to the calls in it.",
     "Can also open a name scope and add automatic control dependencies."},
    {"with_function_scope", "A function scope for a lambda, which cannot hold a `with`.",
     "Calls the lambda with the scope.", "The same."},
    {"ret", "The function's one `return`.", "Gives the value, or `None` if no `return` ran.",
     "With automatic control dependencies, also marks the tensors as results."},
    {"ConversionOptions", "The options of this conversion.",
     "They decide whether and how callees are converted.", "The same."},
    {"STD",
     "The default options for a called function: recursive conversion, with no optional features.",
     "They decide whether and how callees are converted.", "The same."},
    {"autograph_artifact", "Marks a function as converted.",
     "`ag__.converted_call` then calls it as it is.", "The same."},
    {"assert_stmt", "An `assert` statement.", "Runs an ordinary `assert`.",
     "Adds a `tf.Assert`, which checks when the graph runs."},
    {"new_list", "A list literal.",
     "Gives a Python list, except that an empty list becomes a tensor list.",
     "The same. That tensor list has no dtype, so tracing an `append` to it fails; use a "
     "`tf.TensorArray`."},
    {"list_append", "The `append` method.", "Appends, and gives the same list.",
     "Gives a new `TensorArray` or tensor list with the element at its end."},
    {"list_pop", "The `pop` method.", "Pops, and gives the list and the element.",
     "Pops the last element of a tensor list, whose element type must have been set."},
    {"list_stack", "A call to `stack`.", "Makes the original call.",
     "Stacks a `TensorArray` or a tensor list into one tensor."},
    {"get_item", "Reading an item.", "Gives `target[i]`.",
     "Reads from a tensor, a `TensorArray` or a tensor list."},
    {"set_item", "Writing an item.", "Sets `target[i]`, and gives the target.",
     "Gives a new tensor, `TensorArray` or tensor list with that item changed."},
    {"control_dependency_on_returns", "Makes a block wait for a call.",
     "Has no effect if the call gives `None`.",
     "Every op made in the block runs after the ops that the call gave back."},
    {"alias_tensors", "Makes aliases of a call's arguments inside its side-effect guard.",
     "Gives the same values.", "Gives `tf.identity` of each, which waits for the call."},
});

constexpr auto kNameEntries = std::to_array<GlossaryEntry>({
    {rewrite::stemOf(rewrite::NameRole::Operators),
     "The module of AutoGraph's operators, which TensorFlow passes to converted code.",
     "Each operator behaves like the Python code that it replaces.",
     "Most operators add ops to the graph."},
    {rewrite::stemOf(rewrite::NameRole::FunctionScope), "The function scope.",
     "Carries the options to the calls in the function.", "The same."},
    {rewrite::stemOf(rewrite::NameRole::LambdaScope), "The function scope of a lambda.",
     "Carries the options to the calls in the lambda.", "The same."},
    {rewrite::stemOf(rewrite::NameRole::BreakFlag), "Whether `break` has run.",
     "A `bool` that the loop tests before each iteration.",
     "Becomes a tensor if it is set under a tensor condition; the loop must then be a graph loop."},
    {rewrite::stemOf(rewrite::NameRole::ContinueFlag),
     "Whether `continue` has run in this iteration.", "A `bool` that guards the rest of the body.",
     "Becomes a tensor if it is set under a tensor condition; the guard is then a `tf.cond`."},
    {rewrite::stemOf(rewrite::NameRole::ReturnFlag), "Whether `return` has run.",
     "A `bool` that guards the rest of the function.",
     "Becomes a tensor if it is set under a tensor condition; the guards are then `tf.cond`s."},
    {rewrite::stemOf(rewrite::NameRole::ReturnValue), "The value to return.",
     "Holds it until the function's end.",
     "It is an output of each branch that returns, so every path must give it the same dtype and "
     "structure."},
    {rewrite::stemOf(rewrite::NameRole::StateGetter),
     "Reads the loop variables, or the outputs of the branches.", "It is not called.",
     "Collects the values that go into `tf.cond` or the graph loop, and the values after each "
     "branch or body is traced."},
    {rewrite::stemOf(rewrite::NameRole::StateSetter),
     "Writes the loop variables, or the outputs of the branches.", "It is not called.",
     "Resets the variables before each block is traced, and sets them to the op's results."},
    {rewrite::stemOf(rewrite::NameRole::NewState),
     "The new values of the variables that `set_state` writes.", "It is not used.",
     "The tensors that the graph op passes in or gives back."},
    {rewrite::stemOf(rewrite::NameRole::IfBody), "The first branch of an `if`.",
     "It is called if the condition is true.", "It is always traced."},
    {rewrite::stemOf(rewrite::NameRole::ElseBody), "The second branch of an `if`.",
     "It is called if the condition is false.", "It is always traced."},
    {rewrite::stemOf(rewrite::NameRole::LoopBody), "The body of a loop.",
     "It is called for each iteration.",
     "It is traced once for all iterations, or twice if a loop variable has no value yet."},
    {rewrite::stemOf(rewrite::NameRole::LoopTest), "The test of a `while`.",
     "It is called before each iteration.",
     "Its first result decides whether the loop goes into the graph."},
    {rewrite::stemOf(rewrite::NameRole::ExtraTest),
     "The test that ends a `for` after `break` or `return`.",
     "It is called before the first iteration and after each.",
     "It becomes part of the condition of the graph loop."},
    {rewrite::stemOf(rewrite::NameRole::Element), "The current element of a `for`.",
     "It holds each element, one after another.",
     "It is a symbolic tensor that stands for any element."},
});

}  // namespace

std::span<const GlossaryEntry> operatorGlossary() {
  return kOperatorEntries;
}

std::span<const GlossaryEntry> nameGlossary() {
  return kNameEntries;
}

std::optional<trace::Explanation> describeGenerated(const pipeline::Converter& converter,
                                                    const Node* node) {
  if (!node->isGenerated() || node->original) return std::nullopt;
  const bool isOperator = node->is(Kind::Attribute);
  if (!isOperator && !node->is(Kind::Name) && !node->is(Kind::Arg) && !node->is(Kind::Identifier) &&
      !node->is(Kind::FunctionDef)) {
    return std::nullopt;
  }
  const std::span<const GlossaryEntry> entries = isOperator ? operatorGlossary() : nameGlossary();
  const std::string_view word = isOperator ? node->text : rewrite::stemOf(converter.roleOf(node));
  const auto entry = std::ranges::find(entries, word, &GlossaryEntry::word);
  if (entry == entries.end()) return std::nullopt;
  return trace::Explanation{
      .title = RichText::code(node->text),
      .body = RichText::format(entry->meaning),
      .notes = {
          RichText::format("**With Python values:** {}", {RichText::format(entry->withPython)}),
          RichText::format("**With tensors:** {}", {RichText::format(entry->withTensors)})}};
}

}  // namespace aglens::explain
