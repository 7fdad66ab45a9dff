#include "pages/recording_page.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "check/report/recording_report.h"
#include "explain/conversion_trace.h"
#include "export/destination.h"
#include "pages/embedded.h"
#include "pages/finding_data.h"
#include "pages/graph_data.h"
#include "pages/page.h"
#include "pages/prose.h"
#include "program/recorded/row_details.h"
#include "recording/wording.h"
#include "text/unicode.h"

namespace aglens::pages {
namespace {

using recording::Site;

constexpr size_t kMostTracesDescribed = 10;
constexpr size_t kMostMessageCharacters = 500;

/// The rest of TensorFlow's messages quotes tracebacks, with lines that the page does not list.
std::string firstLineOfMessage(std::string_view message) {
  message.remove_prefix(std::min(message.find_first_not_of(" \n"), message.size()));
  const std::string_view line = message.substr(0, message.find('\n'));
  const std::string_view kept = text::leadingCharacters(line, kMostMessageCharacters);
  return std::string(kept) + (kept == line ? "" : "…");
}

/// What it lacks. Whether its files are still on this machine is nothing to the page's reader.
std::vector<RichText> gapsOf(recording::Recording run) {
  run.files.clear();
  return recording::caveatsOf(run);
}

class ReportWriter {
 public:
  ReportWriter(const program::RecordedRun& recorded, const Progress& progress)
      : recorded_(recorded), run_(recorded.run), held_(run_), progress_(progress) {}

  Json write() {
    for (const recording::Conversion& conversion : run_.conversions) {
      advance();
      addConversion(conversion);
    }
    Json functions = Json::array();
    for (const recording::TracedFunction& traced : recorded_.traced)
      functions.push_back(functionAsJson(traced));
    Json report{{"summary", summary()},
                {"functions", std::move(functions)},
                {"findings", findings()},
                {"conversions", std::move(conversions_)},
                {"graphs", std::move(graphs_)}};
    held_.shortenPaths(report);
    return {{"report", std::move(report)}, {"files", held_.files()}, {"steps", std::move(steps_)}};
  }

 private:
  void advance() {
    if (progress_)
      progress_(done_++, static_cast<int>(run_.conversions.size() + run_.traces.size()));
  }

  Json summary() {
    Json versions = Json::array({"Python " + run_.pythonVersion});
    if (!run_.tensorFlowVersion.empty()) versions.push_back("TensorFlow " + run_.tensorFlowVersion);
    if (!run_.kerasVersion.empty()) versions.push_back("Keras " + run_.kerasVersion);
    Json notes = Json::array();
    if (run_.comparison) notes.push_back(proseAsJson(recording::describeComparison(run_)));
    for (const RichText& gap : gapsOf(run_)) notes.push_back(proseAsJson(gap));
    for (const RichText& gap : recorded_.checked.gaps) notes.push_back(proseAsJson(gap));
    return {
        {"command", recording::commandLine(run_)},
        {"ending", recording::describeEnding(run_)},
        {"versions", std::move(versions)},
        {"exception", run_.uncaught ? exceptionAsJson(run_.exceptions[*run_.uncaught]) : Json()},
        {"notes", std::move(notes)}};
  }

  Json exceptionAsJson(const recording::Exception& exception) {
    Json frames = Json::array();
    Site previous;
    for (const auto& frame : exception.opFrames.empty() ? exception.frames : exception.opFrames) {
      if (std::exchange(previous, frame.site) != frame.site)
        frames.push_back(held_.quote(frame.site));
    }
    return {{"type", exception.type},
            {"message", firstLineOfMessage(exception.message)},
            {"frames", std::move(frames)}};
  }

  Json findings() {
    Json list = Json::array();
    for (const auto& [file, finding] : recorded_.findings) {
      Json& added = list.emplace_back(findingData(run_, file, *finding, held_));
      const int line = run_.files[file]->lines().lineOf(finding->span.begin);
      const auto shown = std::ranges::find_if(stepped_, [&, own = file](const Stepped& each) {
        return each.first.file == own && each.first.line <= line && line <= each.lastLine;
      });
      if (shown == stepped_.end()) continue;
      added["conversion"] = {{"index", shown->index}, {"line", line}};
      // Its steps count in the conversion of its own function, which may be one inside this.
      if (shown->name != finding->function) continue;
      added["conversion"].update({{"stage", finding->blame.stage}, {"step", finding->blame.step}});
    }
    return list;
  }

  Json functionAsJson(const recording::TracedFunction& traced) {
    const recording::Function& function = run_.functions[traced.function];
    Json traces = Json::array();
    for (const size_t trace : traced.traces) {
      advance();
      if (traces.size() < kMostTracesDescribed || run_.traces[trace].graph)
        traces.push_back(traceAsJson(trace));
    }
    const bool isOfDataset = !run_.traces[traced.traces.front()].transformation.empty();
    return {{"name", function.name},
            {"site", held_.mention(function.site)},
            {"package", function.package},
            {"count", traced.traces.size()},
            {"calls", isOfDataset ? Json() : Json(traced.calls)},
            {"time", recording::secondsText(traced.seconds)},
            {"traces", std::move(traces)}};
  }

  Json traceAsJson(size_t trace) {
    Json details = Json::array();
    const program::RunRow row{.kind = program::RunRow::Kind::Trace, .trace = trace};
    for (const program::RowDetail& detail : program::detailsOf(recorded_, {row}, 0))
      details.push_back({{"text", proseAsJson(detail.text)}, {"site", held_.mention(detail.site)}});
    if (!run_.traces[trace].graph) return {{"details", std::move(details)}};
    graphs_.push_back(graphData(run_, trace, std::nullopt, held_));
    return {{"details", std::move(details)}, {"graph", graphs_.size() - 1}};
  }

  void addConversion(const recording::Conversion& conversion) {
    const recording::Function& function = run_.functions[conversion.function];
    const auto isRepeat = [&](const recording::Conversion& other) {
      return other.function == conversion.function && other.options == conversion.options;
    };
    if (!function.site || std::any_of(run_.conversions.data(), &conversion, isRepeat)) return;
    Json row{{"name", function.name}, {"site", held_.mention(function.site)}};
    if (conversion.refused()) row["refusal"] = firstLineOfMessage(conversion.failure);
    if (addSteps(function.site, conversion.options)) {
      row["steps"] = steps_.size() - 1;
      if (const recording::GeneratedCode* code = recorded_.differenceIn(conversion))
        row["difference"] = check::describeDifference(*code);
    }
    conversions_.push_back(std::move(row));
  }

  /// Null if it does not parse. The recording's own modules serve only the thread that shows it.
  const syntax::ModulePointer& moduleOf(size_t file) {
    const auto [known, isNew] = modules_.try_emplace(file);
    try {
      if (isNew) known->second = syntax::ParsedModule::parseEdited(run_.files[file]);
    } catch (const InputError&) {
      known->second = nullptr;
    }
    return known->second;
  }

  /// False if the function cannot be told from another on its line, or has no stage to show.
  bool addSteps(Site definition, const Options& options) {
    const syntax::ModulePointer& module = moduleOf(definition.file);
    const std::optional<syntax::FunctionEntry> function =
        module ? recording::functionOnLine(*module, definition.line) : std::nullopt;
    if (!function) return false;
    const auto trace = explain::traceFunction(module, *function, options);
    if (trace->stages().empty()) return false;
    const Json& data =
        steps_.emplace_back(conversionData(*trace, module->source(), function->name));
    const text::LineTable& lines = module->source().lines();
    const int first = lines.lineOf(function->span.begin);
    const int last = lines.lineOf(function->span.end - 1);
    held_.hold(definition.file, first, last);
    for (const Json& line : data["source"])
      held_.quote({definition.file, line["number"].get<int>()});
    stepped_.push_back({{definition.file, first}, last, function->name, steps_.size() - 1});
    return true;
  }

  struct Stepped {
    Site first;
    int lastLine = 0;
    std::string name;
    size_t index = 0;
  };

  const program::RecordedRun& recorded_;
  const recording::Recording& run_;
  HeldCode held_;
  const Progress& progress_;
  int done_ = 0;
  Json conversions_ = Json::array();
  Json graphs_ = Json::array();
  Json steps_ = Json::array();
  std::vector<Stepped> stepped_;
  std::map<size_t, syntax::ModulePointer> modules_;
};

}  // namespace

std::string recordingPage(const program::RecordedRun& recorded, const Progress& progress) {
  return assemblePage({recordingPageBody(), recordingPageStyle(), recordingPageScript()},
                      exporting::baseName(recorded.path), ReportWriter(recorded, progress).write());
}

}  // namespace aglens::pages
