#include <nlohmann/json.hpp>

#include "export/checksum.h"
#include "export/html_page.h"
#include "export/module_export.h"
#include "export/source_map.h"
#include "export/stage_files.h"
#include "export/trace_file.h"
#include "export/tree_picture.h"
#include "pipeline/runnable_code.h"
#include "pipeline/stages.h"
#include "tests/fuzz/properties.h"
#include "text/json_line.h"
#include "text/unicode.h"
#include "trace/flow_dot.h"

namespace aglens::fuzz {
namespace {

/// A page costs the number of steps times the size of the code.
constexpr int kMostStepsOnAPage = 60;

std::string asWritten(const std::string& text, FileSyntax syntax) {
  std::string file = withChecksum(text, syntax);
  require(findInvalidUtf8(file) == std::string::npos, "an export is not UTF-8", file);
  require(authorshipOf(file) == Authorship::Export && withoutChecksum(file) == text,
          "an export is not known again", file);
  require(syntax != FileSyntax::Json || Json::accept(file), "an export is not JSON", file);
  return file;
}

void fuzzTraceFile(const ModulePointer& module, const FunctionEntry& function,
                   const Options& options, const Trace& trace, Stop stop) {
  const std::string file =
      asWritten(writeTraceFile(module->source(), function, options, trace, stop), FileSyntax::Json);
  try {
    const SavedTrace saved = readTraceFile("a.trace.json", file);
    require(saved.options == options && saved.stopIn(trace) == stop, "a trace reopens elsewhere",
            file);
  } catch (const InputError& error) {
    require(false, error.what(), file);
  }
}

}  // namespace

void fuzzExports(const ModulePointer& module, const FunctionEntry& function, const Options& options,
                 const Trace& trace) {
  const SourceFile& source = module->source();
  if (trace.stages().empty()) {
    fuzzTraceFile(module, function, options, trace, {});
    return;
  }
  const Stop stop =
      stopAtStep(trace, static_cast<int>(source.text().size() % (stepCount(trace) + 1)));
  fuzzTraceFile(module, function, options, trace, stop);
  static_cast<void>(joinFiles(stageFiles(trace)));
  static_cast<void>(runnableStages(module, function, options));
  asWritten(sourceMap(trace, stop.step, source, "a.py", sourceUrl(source.path(), "")),
            FileSyntax::Json);
  const std::vector<OutlineRow> rows = trace.outline(stop.after());
  asWritten(treePicture(stop.step % 2 == 0 ? rows : statementsOf(rows)), FileSyntax::Markup);
  asWritten(toDot(trace.flowGraph(stop.after())), FileSyntax::Dot);
  if (stepCount(trace) <= kMostStepsOnAPage) {
    asWritten(htmlPage(trace, stop, source, function.name), FileSyntax::Markup);
  }
}

void fuzzModuleExport(const ModulePointer& module, const Options& options) {
  const size_t pick = module->source().text().size();
  const std::vector<std::string> stages = stageNames(options);
  // The Python runtime is the same each time, and is slow to parse again.
  ModuleRequest request{.options = options, .runtime = Runtime::TensorFlow};
  if (pick % 2 == 0) request.stage = stages[pick / 2 % stages.size()];
  if (pick % 3 == 0 && !module->functions().empty()) {
    request.functions = {&module->functions().back()};
  }
  try {
    asWritten(exportModule(module, request).code, FileSyntax::Python);
  } catch (const InputError&) {
    return;  // It says so where Python would not compile the result.
  }
}

void fuzzExportReaders(const std::string& bytes) {
  static_cast<void>(authorshipOf(bytes));
  try {
    if (isTraceFile("input", bytes)) static_cast<void>(readTraceFile("input", bytes));
  } catch (const InputError&) {
    return;
  }
}

}  // namespace aglens::fuzz
