#include "check/inspection.h"

#include "check/inferred/program_inspection.h"

namespace aglens::check {

Report& Inspection::reportIf(Premise premise, const Node* node, Blame blame,
                             const RichText& consequence, RichText advice) const {
  const inference::Sighting seen = source.tensors.sighting(premise.tensor);
  const Node* statement = model.nesting.statementOf(node);
  const bool isCertain = premise.severity && source.tensors.isCertain(premise.tensor) &&
                         (statement == function.node || function.node->is(Kind::Lambda) ||
                          source.tensors.isReached(statement));
  const bool isDataset = seen.value != nullptr && !mayBeTensor(seen.value);
  Report& made =
      report(node, blame,
             say(isCertain ? "{} is a {}, so {}" : "If {} is a {}, {}",
                 {words.quote(premise.tensor), isDataset ? "dataset" : "tensor", consequence}),
             std::move(advice));
  made.isConditional = !isCertain;
  if (isCertain) {
    const inference::Sighting around = source.tensors.sighting(statement);
    const inference::Moment moment = (seen.doubt || !around.doubt ? seen : around).moment();
    made.severity =
        std::min(*premise.severity, severityOfFailure(moment.trace, moment.isConditional));
    weighTrace(made, moment);
    if (premise.severity == Severity::Error) weighFailure(made, moment);
    addOrigin(made.evidence, seen.value, {&model.module, premise.tensor});
    addDoubt(made.evidence, moment.doubt);
    addTracing(made.evidence, seen.call->trace, seen.call);
  }
  return made;
}

Report& Inspection::reportUnconverted(const Node* node, Blame blame, const RichText& cause,
                                      RichText advice) const {
  const Node* condition = source.tensors.firstConditionIn(function.node);
  if (condition != nullptr)
    return reportIf({condition, Severity::Error}, node, blame, say("tracing fails. {}.", {cause}),
                    std::move(advice));
  Report& made = report(
      node, blame, say("{}. If it branches on a tensor or loops over one, tracing fails.", {cause}),
      std::move(advice));
  made.isConditional = true;
  return made;
}

}  // namespace aglens::check
