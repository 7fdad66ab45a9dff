#include "pipeline/refusal_wording.h"

namespace aglens::pipeline {
namespace {

/// See RichText::format for the markup.
std::string_view patternFor(analysis::RefusalKind kind) {
  using enum analysis::RefusalKind;
  switch (kind) {
    case Unreadable: return "{}";
    case AsyncFunction: return "AutoGraph does not support `async def`.";
    case SyntaxTooNew:
      return "Up to TensorFlow 2.13, AutoGraph reads code with gast 0.4, which does not know `{}`. "
             "Write the function without it.";
    case MangledName:
      return "AutoGraph does not support mangled names such as `{}`. Use one leading underscore.";
    case LoopElse:
      return "AutoGraph does not support `{}…else`. Set a flag before `break`, and test it after "
             "the loop.";
    case Generator:
      return "AutoGraph does not support generators. Instead of `yield`, return the values or use "
             "a `tf.data.Dataset`.";
    case PunctuationKey:
      return "AutoGraph fails on the literal key `'{}'`. Put the key in a variable, and index with "
             "that.";
    case Match: return "AutoGraph does not support `match`. Use `if` and `elif`.";
    case TypeStatement:
      return "AutoGraph does not support `type` statements. Move this one out of the function.";
    case AsyncCode: return "AutoGraph does not support `async` code. Move it out of the function.";
    case AssignmentExpression:
      return "AutoGraph supports `:=` only as the whole test of an `if`, or of a `while` with no "
             "`break` or `return`. Assign `{}` in a statement of its own.";
    case MisplacedLambda:
      return "AutoGraph fails on a lambda in a decorator, a return annotation or a loop's target. "
             "Assign the lambda to a variable first.";
    case JumpInClassOrAsync:
      return "AutoGraph cannot follow this jump in a class body or in `async` code. Move the class "
             "or the `async def` out of the function.";
    case ControlFlowInClass:
      return "AutoGraph fails on control flow in the body of a class that a function defines. Move "
             "the class out of the function.";
    case ExpressionInClass:
      return "AutoGraph fails on a docstring, a bare expression or a `with` in the body of a class "
             "that a function defines. Move the class out of the function.";
    case TryElseBeginsWithIf:
      return "AutoGraph fails on a `try…else` whose `else` begins with `if`. Put any other "
             "statement, even `pass`, before the `if`.";
    case UnknownBlock:
      return "AutoGraph fails on this block, because it recognises none of the statements in it. "
             "Add "
             "`pass`.";
    case UnknownFinallyBlock:
      return "AutoGraph fails on this `finally` block, because it recognises none of the "
             "statements in it. Add `pass`.";
    case UnknownFirstStatement:
      return "AutoGraph fails on the first statement of this block. Put `pass` before it.";
    case DirectiveUnpacks: return "A directive cannot take `**` arguments. Write each one out.";
    case LoopOptionsOutsideLoop: return "`set_loop_options` must be inside a loop.";
    case LoopOptionsNotFirst:
      return "`set_loop_options` must be the first statement in its loop. Move it up.";
    case EmptyLoopOptions:
      return "AutoGraph fails on `set_loop_options()` with no arguments. Remove the call.";
    case ElementTypeWithoutVariable:
      return "`set_element_type` needs a plain variable as its first positional argument.";
    case ElementTypesDiffer:
      return "Calls to `set_element_type` give `{}` two different values for `{}`: `{}` "
             "and `{}`. Use the same value in both.";
    case AssertMessage:
      return "With `ASSERT_STATEMENTS`, the message of an `assert` must be a plain literal.";
    case PopFromLiteralIndex:
      return "With `LISTS`, AutoGraph fails on `pop` from an item with a literal index. Put the "
             "list in a variable first.";
    case MisplacedAppend:
      return "With `LISTS`, `append` must be a statement of its own, with no `pop` in it. Move the "
             "other parts to lines of their own.";
    case ChainedAssignment:
      return "With `LISTS`, AutoGraph does not support chained assignment. Assign one target at a "
             "time.";
    case NothingToGate:
      return "Nothing can be made to wait for this call. No statement follows it in its "
             "block, and its arguments use no variable other than `self` or `tf`. Use "
             "its result, or add a statement after it.";
    case DoesNotLoad: return "Python rejects the converted code: {}.";
    case PoppedValueName:
      return "With `LISTS`, AutoGraph names the popped value `{}`, after the list. Rename the "
             "list.";
    case BlocksTooDeep:
      return "Blocks nest more than {} deep here, which is past the limit. Each `elif`, and each "
             "early `return` or `continue`, adds a level to the code after it. Split the function.";
    case TooManyOperands:
      return "The converted expression would have more than {} nested operands, which is "
             "past aglens's limit. Split the expression.";
    case CodeTooLarge:
      return "The converted code grows past aglens's size limit here. Split the function.";
  }
  return {};
}

}  // namespace

RichText wordRefusal(const analysis::Refused& refused) {
  const auto argument = [&](size_t index) {
    return index < refused.arguments.size() ? RichText(refused.arguments[index]) : RichText();
  };
  // No kind takes more than four.
  return RichText::format(patternFor(refused.kind),
                          {argument(0), argument(1), argument(2), argument(3)});
}

}  // namespace aglens::pipeline
