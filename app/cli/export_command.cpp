#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "app/cli/command.h"
#include "app/cli/conversion_flags.h"
#include "app/cli/page_input.h"
#include "app/cli/report.h"
#include "app/usage/cli_usage.h"
#include "explain/conversion_trace.h"
#include "export/module_export.h"
#include "export/package_folder.h"
#include "export/source_map.h"
#include "export/stage_folder.h"
#include "export/trace_file.h"
#include "export/tree_picture.h"
#include "pages/change_picture.h"
#include "pages/stages_picture.h"
#include "pages/stepping_page.h"
#include "pipeline/decorator_options.h"
#include "pipeline/stages.h"
#include "support/files.h"
#include "trace/flow_dot.h"

namespace aglens::cli {
namespace {

exporting::Destination exportDestination(const Arguments& arguments) {
  return {arguments.values("--output").back(), arguments.operands.front(),
          arguments.has("--force") ? exporting::Replace::Anything : exporting::Replace::Exports};
}

exporting::ModuleRequest moduleRequest(const Arguments& arguments, const Options& options) {
  if (arguments.has("--step"))
    throw InputError(
        {"a module can be exported only at the end of a stage; use --stage instead of --step"});
  return {.options = options,
          .stage = arguments.value("--stage").value_or(
              std::string(pipeline::nameOf(pipeline::StageId::Output))),
          .runtime = usage::runtimeNamed(arguments.value("--runtime").value_or("either")),
          .selection = arguments.has("--as-tensorflow") ? exporting::Selection::AsTensorFlow
                                                        : exporting::Selection::Outermost,
          .style = usage::styleNamed(arguments.value("--style").value_or("exact"))};
}

void addOutcome(Report& report, const exporting::ModuleOutcome& outcome, const std::string& input) {
  for (const Diagnostic& warning : outcome.warnings) report.add(warning, "warning");
  for (const Diagnostic& risk : outcome.risks) report.add(risk, "warning");
  for (const Diagnostic& caveat : outcome.caveats) report.add(caveat, "note");
  if (outcome.converted == 0) report.add({"no function was converted", input}, "warning");
  if (outcome.restsOnInference()) report.add({outcome.describe(), input}, "note");
  if (const std::string doubts = outcome.describeDoubts(); !doubts.empty())
    report.add({doubts, input}, "note");
}

void exportFolder(const Arguments& arguments, Report& report) {
  const exporting::Destination destination = exportDestination(arguments);
  if (destination.path == "-")
    throw InputError(
        {"a folder is exported into a folder; give its path after -o", destination.input});
  if (arguments.has("--function"))
    throw InputError({"--function picks from one file, and this is a folder", destination.input});
  const exporting::ExportedPackage package = exporting::exportPackage(
      destination,
      {moduleRequest(arguments, conversionOptions(arguments)), arguments.has("--source-map")});
  const std::vector<Diagnostic> kept = exporting::writePackageFolder(destination, package.files);
  for (const Diagnostic& file : kept) report.add(file, "warning");
  addOutcome(report, package.outcome, destination.input);
}

/// One run of the command. Its input is Python, or a trace that supplies the defaults.
class ExportJob {
 public:
  ExportJob(const Arguments& arguments, Report& report)
      : arguments_(arguments),
        report_(report),
        input_(arguments.operands.front()),
        output_(arguments.values("--output").back()),
        options_(conversionOptions(arguments)) {
    std::string bytes = support::readFile(input_);
    if (exporting::isTraceFile(input_, bytes)) saved_ = exporting::readTraceFile(input_, bytes);
    if (saved_) {
      const Versions given = std::exchange(options_.versions, {});
      if (options_ == Options()) options_ = saved_->options;
      for (const syntax::Product* product : syntax::kProducts) {
        options_.versions.*product->version =
            (arguments.has(product->flag) ? given : saved_->options.versions).*product->version;
      }
    }
    module_ = saved_ ? syntax::ParsedModule::parseEdited(saved_->source, options_.versions)
                     : syntax::ParsedModule::parse(SourceFile::fromBytes(input_, std::move(bytes)),
                                                   options_.versions);
    report_.addSkipped(module_->skipped());
  }

  void run(usage::ExportFormat format) {
    switch (format) {
      case usage::ExportFormat::Module: module(); break;
      case usage::ExportFormat::Stages: stages(); break;
      case usage::ExportFormat::Html: html(); break;
      case usage::ExportFormat::Trace: trace(); break;
      case usage::ExportFormat::SourceMap: map(); break;
      case usage::ExportFormat::Tree: tree(); break;
      case usage::ExportFormat::FlowGraph: flowGraph(); break;
      case usage::ExportFormat::BeforeAfter: beforeAndAfter(); break;
      case usage::ExportFormat::AllStages: allStages(); break;
    }
  }

 private:
  void module() {
    exporting::ModuleRequest request = moduleRequest(arguments_, options_);
    for (const std::string& name : arguments_.values("--function")) {
      request.functions.push_back(&module_->function(name));
    }
    const bool hasMap = arguments_.has("--source-map");
    if (hasMap && output_ == "-")
      throw InputError(
          {"--source-map writes a second file beside the module; give a path after -o"});
    const exporting::ExportedModule exported = exporting::exportModule(module_, request);
    addOutcome(report_, exported, source().path());
    if (!request.functions.empty() && !exported.warnings.empty()) report_.status = Status::Negative;
    if (!hasMap) return write(exported.code.text(), exporting::FileSyntax::Python);
    const std::string map =
        exporting::sourceMap(exported.code, *exported.source, exporting::baseName(output_),
                             exporting::sourceUrl(source().path(), saved_ ? "" : output_));
    for (const Diagnostic& kept : exporting::writeExportAndMap(
             destination(), withChecksum(exported.code.text(), exporting::FileSyntax::Python),
             withChecksum(map, exporting::FileSyntax::Json)))
      warn(kept);
  }

  void stages() {
    if (!traceWithCode()) return;
    const std::vector<exporting::NamedFile> files = exporting::stageFiles(*trace_);
    if (output_ == "-") {
      report_.out = exporting::joinFiles(files);
    } else {
      for (const Diagnostic& kept : exporting::writeStageFolder(destination(), files)) warn(kept);
    }
  }

  void html() {
    if (!traceWithCode()) return;
    write(pages::steppingPage(*trace_, stopOr({}), source(), function_->name, options_.versions),
          exporting::FileSyntax::Markup);
  }

  void trace() {
    traceWithCode();
    write(exporting::writeTraceFile(source(), *function_, options_, *trace_, stopOr({})),
          exporting::FileSyntax::Json);
  }

  void map() {
    if (!traceWithCode()) return;
    std::string generated = output_ == "-" ? function_->name + ".py" : exporting::baseName(output_);
    if (generated.ends_with(".map")) generated.erase(generated.rfind('.'));
    // A trace's source is in no file.
    const std::string url = exporting::sourceUrl(source().path(), saved_ ? "" : output_);
    write(exporting::sourceMap(*trace_, stopOr(trace::lastStop(*trace_)).step, source(), generated,
                               url),
          exporting::FileSyntax::Json);
  }

  void tree() {
    if (!traceWithCode()) return;
    const std::vector<trace::OutlineRow> rows = trace_->outline(stopOr({}).after());
    write(exporting::treePicture(arguments_.has("--expressions") ? rows
                                                                 : exporting::statementsOf(rows)),
          exporting::FileSyntax::Markup);
  }

  void flowGraph() {
    if (traceWithCode())
      write(trace::toDot(trace_->flowGraph(stopOr({}).after())), exporting::FileSyntax::Dot);
  }

  void beforeAndAfter() {
    if (!traceWithCode()) return;
    write(pages::changePicture(*trace_, stopOr({}), !arguments_.has("--boilerplate")),
          exporting::FileSyntax::Markup);
  }

  void allStages() {
    if (!traceWithCode()) return;
    write(pages::stagesPicture(
              overview::alignStages(trace_, module_->sourcePointer(), function_->span), {},
              stopOr({}).stage, !arguments_.has("--boilerplate")),
          exporting::FileSyntax::Markup);
  }

  [[nodiscard]] const SourceFile& source() const { return module_->source(); }

  void warn(const Diagnostic& diagnostic) { report_.add(diagnostic, "warning"); }

  [[nodiscard]] exporting::Destination destination() const { return exportDestination(arguments_); }

  void write(std::string text, exporting::FileSyntax syntax) {
    text = exporting::withChecksum(std::move(text), syntax);
    if (output_ == "-") {
      report_.out = std::move(text);
    } else if (const std::optional<Diagnostic> kept = exporting::writeExport(destination(), text)) {
      warn(*kept);
    }
  }

  const syntax::FunctionEntry& chosenFunction() {
    const std::vector<std::string> names = arguments_.values("--function");
    if (names.size() > 1) throw InputError({"this format shows one function: give one --function"});
    if (!names.empty()) return module_->function(names.front());
    if (saved_) return module_->function(saved_->function);
    const std::vector<syntax::FunctionEntry>& functions = module_->functions();
    if (functions.empty()) throw InputError({"there is no function to export", input_});
    if (std::ranges::count(functions, -1, &syntax::FunctionEntry::enclosing) > 1) {
      warn({fmt::format("exporting '{}', the first function; --function picks another",
                        functions.front().name),
            input_});
    }
    return functions.front();
  }

  /// Makes the trace, reports any refusal, and says whether any stage finished.
  bool traceWithCode() {
    function_ = &chosenFunction();
    trace_ = explain::traceFunction(module_, *function_, options_);
    report_.addCaveats(*module_, *function_);
    if (const std::optional<trace::Refusal>& refusal = trace_->refusal()) {
      report_.addRefusal(source(), *refusal);
    }
    return !trace_->stages().empty();
  }

  [[nodiscard]] trace::Stop stopOr(trace::Stop usual) const {
    if (trace_->stages().empty()) return usual;
    if (const std::optional<std::string> stage = arguments_.value("--stage")) {
      const Options options = pipeline::withDecoratorFeatures(*module_, *function_, options_);
      return trace::stopAtStage(*trace_, static_cast<int>(pipeline::stageIndex(*stage, options)));
    }
    if (const std::optional<int> step = arguments_.number("--step", 0)) {
      if (*step <= trace::stepCount(*trace_)) return trace::stopAtStep(*trace_, *step);
      throw InputError({fmt::format("no step {}: '{}' has {} steps", *step, function_->name,
                                    trace::stepCount(*trace_)),
                        input_});
    }
    return saved_ && !arguments_.has("--function") ? saved_->stopIn(*trace_) : usual;
  }

  const Arguments& arguments_;
  Report& report_;
  std::string input_;
  std::string output_;
  Options options_;
  std::optional<exporting::SavedTrace> saved_;
  syntax::ModulePointer module_;
  const syntax::FunctionEntry* function_ = nullptr;
  std::shared_ptr<const trace::Trace> trace_;
};

}  // namespace

Status runExport(const Arguments& arguments) {
  arguments.refuseBoth("--stage", "--step");
  if (arguments.values("--output").back().empty()) {
    throw InputError({"the path after -o is empty; give a path, or - for standard output"});
  }
  const usage::ExportFormat format = usage::exportFormatNamed(arguments.values("--format").back());
  arguments.refuseBoth("--function", "--as-tensorflow");
  const bool isModule = format == usage::ExportFormat::Module;
  for (const std::string_view flag : {"--as-tensorflow", "--style", "--source-map"}) {
    if (!isModule && arguments.has(flag))
      throw InputError({fmt::format("{} goes only with --format module", flag)});
  }
  Report report{.kind = Output::Code};
  report.attempt([&] {
    try {
      const std::string& input = arguments.operands.front();
      if (std::error_code error;
          isModule && input != "-" && std::filesystem::is_directory(input, error))
        return exportFolder(arguments, report);
      if (!exportPageOfInput(arguments, report)) ExportJob(arguments, report).run(format);
    } catch (const exporting::WouldLoseWork& refusal) {
      Diagnostic advised = refusal.diagnostic();
      advised.message += "; choose another path, or add --force";
      throw InputError(std::move(advised));
    }
  });
  return report.print();
}

}  // namespace aglens::cli
