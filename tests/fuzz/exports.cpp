#include <nlohmann/json.hpp>

#include "export/checksum.h"
#include "export/module_export.h"
#include "export/source_map.h"
#include "export/stage_files.h"
#include "export/trace_file.h"
#include "export/tree_picture.h"
#include "pages/change_picture.h"
#include "pages/stepping_page.h"
#include "pipeline/stages.h"
#include "tests/fuzz/properties.h"
#include "text/json_line.h"
#include "text/unicode.h"
#include "trace/flow_dot.h"

namespace aglens::fuzz {
namespace {

/// A page costs the number of steps times the size of the code.
constexpr int kMostStepsOnAPage = 60;

std::string asWritten(const std::string& text, exporting::FileSyntax syntax) {
  std::string file = exporting::withChecksum(text, syntax);
  require(text::findInvalidUtf8(file) == std::string::npos, "an export is not UTF-8", file);
  require(exporting::authorshipOf(file) == exporting::Authorship::Export &&
              exporting::withoutChecksum(file) == text,
          "an export is not known again", file);
  require(syntax != exporting::FileSyntax::Json || Json::accept(file), "an export is not JSON",
          file);
  return file;
}

void fuzzTraceFile(const syntax::ModulePointer& module, const syntax::FunctionEntry& function,
                   const Options& options, const trace::Trace& trace, trace::Stop stop) {
  const std::string file =
      asWritten(exporting::writeTraceFile(module->source(), function, options, trace, stop),
                exporting::FileSyntax::Json);
  try {
    const exporting::SavedTrace saved = exporting::readTraceFile("a.trace.json", file);
    require(saved.options == options && saved.stopIn(trace) == stop, "a trace reopens elsewhere",
            file);
  } catch (const InputError& error) {
    require(false, error.what(), file);
  }
}

}  // namespace

void fuzzExports(const syntax::ModulePointer& module, const syntax::FunctionEntry& function,
                 const Options& options, const trace::Trace& trace) {
  const SourceFile& source = module->source();
  if (trace.stages().empty()) {
    fuzzTraceFile(module, function, options, trace, {});
    return;
  }
  const trace::Stop stop = trace::stopAtStep(
      trace, static_cast<int>(source.text().size() % (trace::stepCount(trace) + 1)));
  fuzzTraceFile(module, function, options, trace, stop);
  static_cast<void>(exporting::joinFiles(exporting::stageFiles(trace)));
  asWritten(exporting::sourceMap(trace, stop.step, source, "a.py",
                                 exporting::sourceUrl(source.path(), "")),
            exporting::FileSyntax::Json);
  const std::vector<trace::OutlineRow> rows = trace.outline(stop.after());
  asWritten(exporting::treePicture(stop.step % 2 == 0 ? rows : exporting::statementsOf(rows)),
            exporting::FileSyntax::Markup);
  asWritten(trace::toDot(trace.flowGraph(stop.after())), exporting::FileSyntax::Dot);
  asWritten(pages::changePicture(trace, stop, stop.step % 2 == 0), exporting::FileSyntax::Markup);
  if (trace::stepCount(trace) <= kMostStepsOnAPage) {
    asWritten(pages::steppingPage(trace, stop, source, function.name, Versions()),
              exporting::FileSyntax::Markup);
  }
}

void fuzzModuleExport(const syntax::ModulePointer& module, const Options& options) {
  const size_t pick = module->source().text().size();
  const std::vector<std::string> stages = pipeline::stageNames(options);
  // The Python runtime is the same each time, and is slow to parse again.
  exporting::ModuleRequest request{.options = options, .runtime = exporting::Runtime::TensorFlow};
  if (pick % 2 == 0) request.stage = stages[pick / 2 % stages.size()];
  if (pick % 5 < 3) request.style = exporting::Style::Readable;
  if (pick % 7 == 0) request.selection = exporting::Selection::AsTensorFlow;
  if (pick % 3 == 0 && !module->functions().empty()) {
    request.functions = {&module->functions().back()};
  }
  try {
    asWritten(exporting::exportModule(module, request).code.text(), exporting::FileSyntax::Python);
  } catch (const InputError&) {
    return;  // It says so where Python would not compile the result.
  }
}

void fuzzExportReaders(const std::string& bytes) {
  static_cast<void>(exporting::authorshipOf(bytes));
  try {
    if (exporting::isTraceFile("input", bytes))
      static_cast<void>(exporting::readTraceFile("input", bytes));
  } catch (const InputError&) {
    return;
  }
}

}  // namespace aglens::fuzz
