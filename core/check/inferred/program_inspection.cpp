#include "check/inferred/program_inspection.h"

#include <filesystem>

namespace aglens::check {

RichText ProgramInspection::line(inference::Site place) const {
  if (place.module == &model.module) return words.line(place.node);
  const SourceFile& file = place.module->source();
  return say("{} of {}", {text::describeLine(file.locate(place.node->origin.begin)),
                          std::filesystem::path(file.path()).filename().string()});
}

inference::Site ProgramInspection::graphLoopOf(const inference::Moment& moment) {
  const inference::Graph* graph = moment.graph;
  while (graph != nullptr && !graph->control.node->isLoop()) graph = graph->outer;
  return graph != nullptr ? graph->control : inference::Site();
}

bool ProgramInspection::holdsTests(const syntax::ParsedModule& module) {
  const std::string file = std::filesystem::path(module.source().path()).stem();
  return (file.starts_with("test") || file.ends_with("_test")) &&
         std::ranges::any_of(module.functions(), [](const syntax::FunctionEntry& function) {
           return function.node->text.starts_with("test") && function.node->text != "test_step";
         });
}

inference::Site ProgramInspection::testOf(const inference::Moment& moment) {
  for (const inference::Call* call = moment.call; call != nullptr; call = call->caller) {
    if (call->site || !call->function.node->text.starts_with("test")) continue;
    if (holdsTests(*call->function.module)) return call->function;
  }
  return {};
}

void ProgramInspection::addRepeat(std::vector<Evidence>& evidence,
                                  const inference::Moment& moment) {
  const inference::Trace& trace = *moment.trace;
  if (const inference::Site loop = graphLoopOf(moment)) {
    addFact(evidence, loop, "This becomes a graph loop, whose body is traced once.");
  } else if (trace.tracer == inference::Tracer::TfFunction && trace.repeatedAt != trace.site) {
    addFact(evidence, trace.repeatedAt, "This call runs the same graph again.");
  }
}

Report& ProgramInspection::warn(const inference::Moment& moment, const Node* node, RichText message,
                                RichText advice, std::vector<Evidence> evidence) const {
  addDoubt(evidence, moment.doubt);
  addTracing(evidence, moment.trace, moment.call);
  Report& report = reports_.emplace_back(Report{markOf(site(node)),
                                                {},
                                                std::move(message),
                                                std::move(advice),
                                                {},
                                                std::move(evidence),
                                                Severity::Warning});
  weighTrace(report, moment);
  return report;
}

Report& ProgramInspection::fail(const inference::Moment& moment, const Node* node, RichText message,
                                RichText advice, std::vector<Evidence> evidence) const {
  Report& report = warn(moment, node, std::move(message), std::move(advice), std::move(evidence));
  report.severity = severityOfFailure(moment.trace, moment.isConditional);
  weighFailure(report, moment);
  return report;
}

Report& ProgramInspection::suppose(const Node* node, RichText message, RichText advice) const {
  return reports_.emplace_back(Report{.span = markOf(site(node)),
                                      .message = std::move(message),
                                      .advice = std::move(advice),
                                      .isConditional = true});
}

void weighTrace(Report& report, const inference::Moment& moment) {
  using Guess = inference::Trace::Guess;
  if (moment.trace == nullptr || moment.trace->guess == Guess::None) return;
  report.message += moment.trace->guess == Guess::Metric
                        ? " That holds only if the metric runs in a graph."
                        : " That holds only if the layer runs in a graph with other options than "
                          "its defaults.";
  report.isConditional = true;
}

void weighFailure(Report& report, const inference::Moment& moment) {
  if (moment.isConditional)
    report.message += " aglens cannot tell whether the program reaches this code.";
  if (moment.isInDoubt()) report.holdBack();
}

Severity severityOfFailure(const inference::Trace* trace, bool isConditional) {
  const bool isAssumed =
      trace != nullptr && (trace->tracer == inference::Tracer::KerasConvention ||
                           trace->guessedDataset || trace->mayBeEager ||
                           (trace->tracer == inference::Tracer::KerasStep && trace->site &&
                            calleeWord(trace->site.node) == "compile"));
  return isAssumed || isConditional ? Severity::Warning : Severity::Error;
}

}  // namespace aglens::check
