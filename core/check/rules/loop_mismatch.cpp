#include "check/inferred/mismatches.h"
#include "check/recorded/run_inspection.h"

namespace aglens::check {
namespace {

void findLoopMismatches(const RunInspection& at) {
  for (const Failure& failure : at.each(FailureKind::LoopMismatch)) {
    at.fail(failure, failure.site, nullptr,
            say("This becomes a graph loop, in which each loop variable must keep its dtype and "
                "structure. One does not: {}.",
                {RunInspection::gist(failure)}),
            say(failure.known->advice));
  }
}

void findConvertedLoopMismatches(const Inspection& at) {
  for (const CarriedMismatch& mismatch : carriedMismatches(at, true)) {
    const Node* loop = mismatch.site.node;
    if (mismatch.name.empty()) continue;
    const bool isHere = mismatch.secondSite.module == &at.model.module;
    Report& report = at.reportIf(
        {conditionOf(loop), Severity::Error}, isHere ? mismatch.secondSite.node : conditionOf(loop),
        at.output.blame(pipeline::StageId::ControlFlow, loop),
        say("this is a graph loop, and tracing fails: the loop variable `{}` is {} before the "
            "loop, and {} after an "
            "iteration.",
            {mismatch.name, describeKind(mismatch.first), describeKind(mismatch.second)}),
        say("Before the loop, give it a value with the dtype and structure that the body gives it. "
            "For example, use `tf.cast` there, or write `0.0` for a float."));
    std::vector<Evidence> evidence;
    addFact(evidence, mismatch.firstSite, say("`{}` gets its first value here.", {mismatch.name}));
    report.evidence.insert(report.evidence.begin(), evidence.begin(), evidence.end());
    report.fix = fixOfMismatch(at.model, mismatch);
  }
}

}  // namespace

extern constexpr CheckRule kLoopMismatch{
    .code = "loop-mismatch",
    .severity = Severity::Error,
    .needs = Needs::Output,
    .summary = "A loop variable changes its dtype or its structure.",
    .find = findConvertedLoopMismatches,
    .findInRun = findLoopMismatches};

}  // namespace aglens::check
