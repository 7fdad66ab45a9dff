#pragma once

#include <span>
#include <string_view>

#include "check/finding.h"

namespace aglens::check {

class Inspection;

/// What a rule looks at. Those that need the output are silent on a function that is refused.
enum class Needs : uint8_t { Source, Output };

struct CheckRule {
  /// Stable. The rule is in the file of that name under rules/, and has a section in the docs.
  std::string_view code;
  Severity severity;
  Needs needs;
  void (*find)(Inspection&);
  /// See RichText::format for the markup.
  std::string_view summary;
};

std::span<const CheckRule> checkRules();

void findRefusal(Inspection& at);
void findLoadFailure(Inspection& at);
void findInnerAsync(Inspection& at);
void findLostWrites(Inspection& at);
void findLoopCaptures(Inspection& at);
void findJumpsBeforeElse(Inspection& at);
void findJumpsWithFinally(Inspection& at);
void findSuppressedReturns(Inspection& at);
void findDoubleEvaluations(Inspection& at);
void findBackslashes(Inspection& at);
void findNameClashes(Inspection& at);
void findChangedScopes(Inspection& at);
void findMangledNames(Inspection& at);
void findFrameAccess(Inspection& at);
void findUnconvertedSuper(Inspection& at);
void findBuiltinKeywords(Inspection& at);
void findIneffectiveDeletes(Inspection& at);
void findUncheckedReads(Inspection& at);
void findEarlyPops(Inspection& at);
void findUndefinedInBranch(Inspection& at);
void findUndefinedBeforeLoop(Inspection& at);
void findGrowingTensors(Inspection& at);
void findHiddenChanges(Inspection& at);
void findTracedRaises(Inspection& at);
void findTensorJumps(Inspection& at);
void findUnconvertedExpressions(Inspection& at);
void findUnconvertedCallees(Inspection& at);
void findTraceTimeEffects(Inspection& at);
void findTensorLists(Inspection& at);
void findUnreachableAnnotations(Inspection& at);
void findAmbiguousLambda(Inspection& at);
void findUnconvertedKerasMethod(Inspection& at);
void findIgnoredOptions(Inspection& at);
void findUnknownOptions(Inspection& at);

}  // namespace aglens::check
