#include "check/rules.h"

#include <array>

namespace aglens::check {
namespace {

using enum Severity;
using enum Needs;

constexpr auto kCheckRules = std::to_array<CheckRule>({
    {"refused", Error, Source, findRefusal, "AutoGraph refuses the function."},
    {"does-not-load", Error, Source, findLoadFailure,
     "Python rejects the code that AutoGraph generates."},
    {"inner-async", Error, Output, findInnerAsync, "An `async def` is nested in the function."},
    {"lost-write", Warning, Output, findLostWrites,
     "A value is lost, because AutoGraph misses a later read."},
    {"loop-capture", Warning, Output, findLoopCaptures,
     "A closure keeps its own turn's value of a loop's variable."},
    {"jump-before-else", Warning, Output, findJumpsBeforeElse,
     "The `else` of a `try` runs after a jump out of it."},
    {"jump-with-finally", Warning, Output, findJumpsWithFinally,
     "A `finally` block does not cancel an exception or a jump."},
    {"suppressed-return", Warning, Output, findSuppressedReturns,
     "Code is skipped after a `with` swallows the exception of a `return`."},
    {"double-evaluation", Warning, Output, findDoubleEvaluations,
     "The middle of a chained comparison is evaluated twice."},
    {"backslash", Warning, Output, findBackslashes,
     "A backslash at the end of a line changes a comment or a string."},
    {"name-clash", Warning, Output, findNameClashes,
     "A name is also one that generated code needs."},
    {"changed-scope", Warning, Output, findChangedScopes,
     "A name means another variable once it is converted."},
    {"mangled-name", Warning, Output, findMangledNames, "A private name loses its class."},
    {"frame-access", Warning, Output, findFrameAccess,
     "Code that looks at its own frame finds another."},
    {"unconverted-super", Warning, Output, findUnconvertedSuper,
     "`super()` is left alone in a generated function."},
    {"builtin-keyword", Warning, Output, findBuiltinKeywords,
     "AutoGraph's version of a builtin lacks a keyword."},
    {"kept-after-del", Warning, Output, findIneffectiveDeletes, "`del` does not unbind a name."},
    {"unchecked-read", Warning, Output, findUncheckedReads,
     "A variable with no value is used, and nothing raises."},
    {"early-pop", Warning, Output, findEarlyPops,
     "With `LISTS`, a `pop` runs before its statement."},
    {"undefined-in-branch", Note, Output, findUndefinedInBranch,
     "A variable has a value in one branch only."},
    {"undefined-before-loop", Note, Output, findUndefinedBeforeLoop,
     "A loop carries a variable that has no value before it."},
    {"growing-tensor", Note, Output, findGrowingTensors, "A loop changes the shape of a variable."},
    {"hidden-change", Note, Output, findHiddenChanges,
     "A branch or a loop changes something that AutoGraph cannot carry."},
    {"traced-raise", Note, Output, findTracedRaises,
     "A `raise` or an `assert` depends on a tensor."},
    {"tensor-jump", Note, Output, findTensorJumps,
     "A `return` or a `break` depends on a tensor where a graph cannot follow."},
    {"unconverted-expression", Note, Output, findUnconvertedExpressions,
     "An expression that may depend on a tensor stays plain Python."},
    {"unconverted-callee", Note, Output, findUnconvertedCallees,
     "A function that branches is called unconverted."},
    {"trace-time", Note, Output, findTraceTimeEffects,
     "Python code runs while tracing, and not when the graph does."},
    {"tensor-list", Note, Output, findTensorLists, "With `LISTS`, an empty list becomes a tensor."},
    {"unreachable-annotation", Note, Output, findUnreachableAnnotations,
     "An annotation cannot be evaluated again, so the function runs unconverted."},
    {"ambiguous-lambda", Note, Source, findAmbiguousLambda,
     "AutoGraph cannot tell a lambda from another on its line."},
    {"keras-unconverted", Note, Source, findUnconvertedKerasMethod,
     "Keras 3 does not convert a method that branches on its inputs."},
    {"ignored-options", Note, Source, findIgnoredOptions,
     "An option of `tf.function` has no effect where it stands."},
    {"unknown-options", Note, Source, findUnknownOptions,
     "The file does not show the options of `tf.function`."},
});

}  // namespace

std::span<const CheckRule> checkRules() {
  return kCheckRules;
}

}  // namespace aglens::check
