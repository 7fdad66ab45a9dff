#include "app/window/export/export_choices.h"

#include "app/window/export/pictures.h"
#include "export/module_export.h"
#include "export/source_map.h"
#include "export/trace_file.h"
#include "export/tree_picture.h"
#include "pages/change_picture.h"
#include "pages/stages_picture.h"
#include "pages/stepping_page.h"
#include "program/python_program.h"
#include "trace/flow_dot.h"
#include "trace/flow_functions.h"
#include "views/graph/dot.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

using Needs = ExportChoice::Needs;
using Progress = Tasks::Progress;

/// A trace serves one thread at a time, so an export makes its own.
TracePointer traceOf(const ExportSubject& subject) {
  return subject.entry.program->trace(subject.entry.index, subject.options);
}

const SourceFile& sourceOf(const ExportSubject& subject) {
  return *subject.entry.program->source();
}

ExportProduct productWith(const exporting::ModuleOutcome& outcome) {
  constexpr qsizetype kMostRisks = 10;
  QStringList risks;
  for (const Diagnostic& risk : outcome.risks)
    risks << toQt(text::formatDiagnostic(risk, "warning"));
  if (const qsizetype more = risks.size() - kMostRisks; more > 0)
    risks = risks.first(kMostRisks) << QString("And %1 more.").arg(more);
  // The status bar would cut it off.
  if (const std::string doubts = outcome.describeDoubts(); !doubts.empty()) risks << toQt(doubts);
  return {.remark = toQt(outcome.describe()), .warning = risks.join('\n')};
}

ExportProduct moduleProduct(const ExportSubject& subject, exporting::ModuleRequest request,
                            const Progress& progress) {
  request.options = subject.options;
  request.style = subject.modules.style;
  request.edited = subject.modules.edited;
  request.cancelled = progress.isCancelled;
  const exporting::ExportedModule module =
      exporting::exportModule(program::moduleOf(subject.entry.program), request);
  ExportProduct product = productWith(module);
  product.bytes = exporting::withChecksum(module.code.text(), exporting::FileSyntax::Python);
  if (subject.mappedName.empty()) return product;
  product.map = exporting::withChecksum(
      exporting::sourceMap(module.code, *module.source, subject.mappedName,
                           exporting::sourceUrl(sourceOf(subject).path(), subject.path)),
      exporting::FileSyntax::Json);
  return product;
}

ExportProduct moduleAsTensorFlow(const ExportSubject& subject, const Progress& progress) {
  return moduleProduct(subject, {.selection = exporting::Selection::AsTensorFlow}, progress);
}

ExportProduct wholeModule(const ExportSubject& subject, const Progress& progress) {
  return moduleProduct(subject, {}, progress);
}

ExportProduct moduleWithFunction(const ExportSubject& subject, const Progress& progress) {
  return moduleProduct(subject, {.functions = {program::functionOf(subject.entry)}}, progress);
}

ExportProduct moduleAtStage(const ExportSubject& subject, const Progress& progress) {
  return moduleProduct(subject,
                       {.functions = {program::functionOf(subject.entry)},
                        .stage = traceOf(subject)->stages()[subject.stop.stage].name},
                       progress);
}

ExportProduct stagesAndDiffs(const ExportSubject& subject, const Progress& /*progress*/) {
  const std::vector<exporting::NamedFile> files = exporting::stageFiles(*traceOf(subject));
  return {exporting::joinFiles(files), files};
}

ExportProduct webPage(const ExportSubject& subject, const Progress& progress) {
  const TracePointer trace = traceOf(subject);
  std::optional<Versions> versions;
  if (program::functionOf(subject.entry) != nullptr) versions = subject.options.versions;
  return {exporting::withChecksum(
      pages::steppingPage(*trace, subject.stop, sourceOf(subject), subject.entry.get()->name,
                          versions, pageProgress(progress)),
      exporting::FileSyntax::Markup)};
}

ExportProduct traceFile(const ExportSubject& subject, const Progress& /*progress*/) {
  return {exporting::withChecksum(
      exporting::writeTraceFile(sourceOf(subject), *program::functionOf(subject.entry),
                                subject.options, *traceOf(subject), subject.stop),
      exporting::FileSyntax::Json)};
}

ExportProduct outputSourceMap(const ExportSubject& subject, const Progress& /*progress*/) {
  const TracePointer trace = traceOf(subject);
  const SourceFile& source = sourceOf(subject);
  return {exporting::withChecksum(
      exporting::sourceMap(*trace, trace::stepCount(*trace), source,
                           subject.entry.get()->name + ".py",
                           exporting::sourceUrl(source.path(), subject.path)),
      exporting::FileSyntax::Json)};
}

ExportProduct treeSvg(const ExportSubject& subject, const Progress& /*progress*/) {
  return {exporting::withChecksum(exporting::treePicture(exporting::statementsOf(
                                      traceOf(subject)->outline(subject.treePosition))),
                                  exporting::FileSyntax::Markup)};
}

ExportProduct graphSvg(const ExportSubject& subject, const Progress& progress) {
  const trace::FlowGraph graph = traceOf(subject)->flowGraph(subject.treePosition);
  if (graph.blocks.empty()) throw InputError({"There is no control-flow graph at this step."});
  const std::string dot = trace::toDot(trace::graphOfFunction(graph, subject.graphFunction),
                                       trace::StraightRuns::Joined);
  return {exporting::withChecksum(withoutLigatures(runDot(dot, "svg", progress.isCancelled)),
                                  exporting::FileSyntax::Markup)};
}

ExportProduct beforeAndAfterSvg(const ExportSubject& subject, const Progress& /*progress*/) {
  // At the start, the window's Result is folded too.
  const bool folds = subject.hidesBoilerplate || subject.stop == trace::Stop();
  return {exporting::withChecksum(pages::changePicture(*traceOf(subject), subject.stop, folds),
                                  exporting::FileSyntax::Markup)};
}

ExportProduct allStagesSvg(const ExportSubject& subject, const Progress& /*progress*/) {
  return {exporting::withChecksum(
      pages::stagesPicture(overview::alignStages(traceOf(subject), subject.entry.program->source(),
                                                 subject.entry.get()->span),
                           subject.columns, subject.stop.stage, subject.hidesBoilerplate),
      exporting::FileSyntax::Markup)};
}

template <auto MakeSvg>
ExportProduct asPng(const ExportSubject& subject, const Progress& progress) {
  return {exporting::withChecksum(svgAsPng(MakeSvg(subject, progress).bytes),
                                  exporting::FileSyntax::Png)};
}

constexpr auto kExportChoices = std::to_array<ExportChoice>({
    {"export.as-tensorflow", "export.copy.as-tensorflow", "_converted.py", Needs::Python,
     moduleAsTensorFlow},
    {"export.module", "export.copy.module", "_converted.py", Needs::Python, wholeModule},
    {"export.function", "export.copy.function", "_converted.py", Needs::Function,
     moduleWithFunction},
    {"export.stage", "export.copy.stage", "_converted.py", Needs::FunctionCode, moduleAtStage},
    {"export.stages", "export.copy.stages", "", Needs::Code, stagesAndDiffs},
    {"export.page", "export.copy.page", ".html", Needs::Code, webPage},
    {"export.trace", "export.copy.trace", ".trace.json", Needs::Function, traceFile},
    {"export.source-map", "export.copy.source-map", ".py.map", Needs::Code, outputSourceMap},
    {"export.slides.change-svg", "export.slides.copy-change-svg", "_change.svg", Needs::Code,
     beforeAndAfterSvg},
    {"export.slides.change-png", "export.slides.copy-change-png", "_change.png", Needs::Code,
     asPng<beforeAndAfterSvg>},
    {"export.slides.stages-svg", "export.slides.copy-stages-svg", "_stages.svg", Needs::Code,
     allStagesSvg},
    {"export.slides.stages-png", "export.slides.copy-stages-png", "_stages.png", Needs::Code,
     asPng<allStagesSvg>},
    {"export.tree-svg", "export.copy.tree-svg", "_tree.svg", Needs::Code, treeSvg},
    {"export.tree-png", "export.copy.tree-png", "_tree.png", Needs::Code, asPng<treeSvg>},
    {"export.graph-svg", "export.copy.graph-svg", "_flow.svg", Needs::FunctionCode, graphSvg},
    {"export.graph-png", "export.copy.graph-png", "_flow.png", Needs::FunctionCode,
     asPng<graphSvg>},
});

}  // namespace

bool ExportChoice::isPossibleFor(const Document& document) const {
  switch (needs) {
    case Needs::Python: return program::moduleOf(document.program()) != nullptr;
    case Needs::Function: return program::functionOf(document.shown()) != nullptr;
    case Needs::Code: return document.hasFrames();
    case Needs::FunctionCode: break;
  }
  return program::functionOf(document.shown()) != nullptr && document.hasFrames();
}

std::span<const ExportChoice> exportChoices() {
  return kExportChoices;
}

ExportProduct packageProduct(const exporting::Destination& destination,
                             exporting::PackageRequest request, const Progress& progress) {
  request.modules.cancelled = progress.isCancelled;
  request.progressed = progress.report;
  exporting::ExportedPackage package = exporting::exportPackage(destination, request);
  ExportProduct product = productWith(package.outcome);
  product.package = std::move(package.files);
  return product;
}

}  // namespace aglens::window
