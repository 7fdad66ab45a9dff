#include "check/report/recording_report.h"

#include <set>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "check/report/finding_formats.h"
#include "recording/comparison.h"
#include "recording/reader.h"
#include "recording/wording.h"
#include "semantic/features.h"
#include "text/escaping.h"
#include "text/unicode.h"
#include "text/words.h"
#include "trace/unified_diff.h"

namespace aglens::check {
namespace {

using recording::Recording;
using recording::Site;

constexpr size_t kMaxListedFunctions = 15;
constexpr size_t kMaxListedDifferences = 3;

std::string oneLine(const RichText& text) {
  return text::escapeControlsInLine(text.toPlainText()) + '\n';
}

FileFindings relativeTo(const std::string& folder, FileFindings file) {
  if (file.path.starts_with(folder + '/')) file.path.erase(0, folder.size() + 1);
  return file;
}

std::string tableOfTraces(const Recording& run) {
  std::vector<recording::TracedFunction> functions = recording::tracedFunctions(run);
  if (functions.empty() && !run.traces.empty())
    return "\nOnly the code of libraries was traced, and none of yours.\n";
  if (functions.empty()) return run.tensorFlowVersion.empty() ? "" : "\nNothing was traced.\n";
  const size_t count = functions.size();
  if (count > kMaxListedFunctions) {
    std::ranges::sort(functions, std::greater(), &recording::TracedFunction::seconds);
    functions.resize(kMaxListedFunctions);
  }
  std::string text =
      fmt::format("\n{:>7}{:>8}{:>10}  {}\n", "Traces", "Calls", "Tracing", "Function");
  for (const recording::TracedFunction& traced : functions) {
    const recording::Function& function = run.functions[traced.function];
    const recording::Trace& first = run.traces[traced.traces.front()];
    std::string name = function.name;
    if (function.site) name += ", " + recording::describeSite(run, function.site);
    if (!function.site && first.callSite())
      name += (function.package.empty() ? "" : " of " + function.package) + ", called at " +
              recording::describeSite(run, first.callSite());
    if (!first.transformation.empty() && function.site) name += ", for " + first.transformation;
    const bool isUnfinished =
        run.traces[traced.traces.back()].state == recording::Trace::State::Unfinished;
    if (isUnfinished) name += ", still being traced when the recording ended";
    text += fmt::format("{:>7}{:>8}{:>10}  {}", traced.traces.size(),
                        first.transformation.empty() ? std::to_string(traced.calls) : "-",
                        isUnfinished ? "-" : recording::secondsText(traced.seconds), oneLine(name));
  }
  if (count > functions.size())
    text += fmt::format("{:>27}and {} more, which --json lists\n", "", count - functions.size());
  return text;
}

std::string describeUncaught(const Recording& run) {
  if (!run.uncaught) return {};
  const recording::Exception& exception = run.exceptions[*run.uncaught];
  const std::string_view message = exception.message;
  std::string text = "\nThe exception that ended it, with the frames of your files:\n";
  Site previous;
  for (const auto* frames : {&exception.frames, &exception.opFrames}) {
    if (frames == &exception.frames && !exception.opFrames.empty()) continue;
    for (const recording::Exception::Frame& frame : *frames) {
      if (std::exchange(previous, frame.site) == frame.site) continue;
      const SourceFile& file = *run.files[frame.site.file];
      text +=
          oneLine(fmt::format("  {}: {}", recording::describeSite(run, frame.site),
                              text::trimmed(file.lines().line(frame.site.line).of(file.text()))));
    }
  }
  const std::string_view first =
      text::leadingCharacters(message.substr(0, message.find('\n')), 300);
  return text + oneLine(fmt::format("  {}{}{}", exception.type, first.empty() ? "" : ": ", first));
}

std::string describeDifferences(const Recording& run, const RecordingFindings& findings) {
  std::string text;
  for (const CodeDifference& difference : findings.differences) {
    if (&difference == findings.differences.data() + kMaxListedDifferences) {
      return text + fmt::format("So it did with {} more, which --json lists.\n",
                                findings.differences.size() - kMaxListedDifferences);
    }
    const recording::Function& function =
        run.functions[run.conversions[difference.conversion].function];
    text += oneLine(fmt::format(
        "TensorFlow {} converted `{}` ({}) in another way than aglens does:", run.tensorFlowVersion,
        function.name, recording::describeSite(run, function.site)));
    text += text::escapeControls(describeDifference(difference.code));
  }
  return text;
}

Json located(const Recording& run, Site site, const Json& object = Json::object()) {
  Json fields = recording::locationAsJson(run, site);
  fields.update(object);
  return fields;
}

Json conversionsAsJson(const Recording& run, const RecordingFindings& findings) {
  std::map<size_t, Json> rows;
  for (const recording::Conversion& conversion : run.conversions) {
    const recording::Function& function = run.functions[conversion.function];
    Json row = located(run, function.site,
                       {{"function", function.name},
                        {"status", conversion.refused() ? "refused" : "converted"},
                        {"reason", conversion.refused() ? Json(conversion.failure) : Json()},
                        {"features", Json::array()},
                        {"recursive", conversion.options.recursive},
                        {"namespace", conversion.names},
                        {"generated", conversion.refused() ? Json() : Json(conversion.generated)},
                        {"difference", nullptr}});
    for (const Feature feature : conversion.options.features)
      row["features"].push_back(semantic::nameOf(feature));
    rows.try_emplace(conversion.function, std::move(row));
  }
  for (const CodeDifference& difference : findings.differences) {
    rows[run.conversions[difference.conversion].function]["difference"] =
        describeDifference(difference.code);
  }
  Json list = Json::array();
  for (auto& [function, row] : rows) list.push_back(std::move(row));
  return list;
}

Json unconvertedAsJson(const Recording& run) {
  Json list = Json::array();
  std::set<size_t> seen;
  for (const recording::Trace& trace : run.traces) {
    for (const recording::Call& call : trace.calls) {
      if (call.unconverted == recording::Unconverted::No || !seen.insert(call.function).second)
        continue;
      const recording::Function& function = run.functions[call.function];
      list.push_back(located(run, function.site,
                             {{"function", function.name},
                              {"reason", recording::explainUnconverted(run, call).toPlainText()}}));
    }
  }
  return list;
}

Json traceAsJson(const Recording& run, const recording::Trace& trace,
                 const recording::TraceReason& reason) {
  Json row{{"reason", recording::explainReason(reason).toPlainText()},
           {"call_site", trace.callSite() ? located(run, trace.callSite()) : Json()},
           {"signature", Json::object()},
           {"finished", trace.state == recording::Trace::State::Finished},
           {"seconds", trace.seconds},
           {"ops", trace.ops},
           {"calls", trace.callCount},
           {"inside", Json::array()}};
  for (const recording::Argument& argument : trace.arguments)
    row["signature"][argument.name] = recording::describeValue(argument.value).toPlainText();
  for (const recording::Call& call : trace.calls) {
    const recording::Function& function = run.functions[call.function];
    row["inside"].push_back(located(run, function.site,
                                    {{"function", function.name},
                                     {"depth", call.depth},
                                     {"converted", call.unconverted == recording::Unconverted::No},
                                     {"calls", call.count},
                                     {"ops", call.ops}}));
  }
  return row;
}

void addFunctions(const Recording& run, Json& report) {
  const std::vector<recording::TraceReason> reasons = recording::reasonsForTraces(run);
  report["functions"] = report["library_functions"] = Json::array();
  for (const recording::TracedFunction& traced : recording::tracedFunctions(run)) {
    const recording::Function& function = run.functions[traced.function];
    Json row = located(run, function.site,
                       {{"function", function.name},
                        {"traces", traced.traces.size()},
                        {"calls", traced.calls},
                        {"seconds", traced.seconds}});
    for (const size_t trace : traced.traces)
      row["each_trace"].push_back(traceAsJson(run, run.traces[trace], reasons[trace]));
    report[function.site ? "functions" : "library_functions"].push_back(std::move(row));
  }
}

Json exceptionAsJson(const Recording& run) {
  if (!run.uncaught) return nullptr;
  const recording::Exception& exception = run.exceptions[*run.uncaught];
  Json frames = Json::array();
  for (const auto& frame : exception.opFrames.empty() ? exception.frames : exception.opFrames)
    frames.push_back(located(run, frame.site, {{"converted", frame.converted}}));
  return {{"type", exception.type}, {"message", exception.message}, {"frames", frames}};
}

}  // namespace

std::string describeDifference(const recording::GeneratedCode& code) {
  constexpr size_t kMaxLines = 12;
  if (code.ours.empty()) return "  aglens expects AutoGraph to refuse it.\n";
  if (code.theirs.empty()) return "  TensorFlow refused it, and aglens converts it.\n";
  std::istringstream diff(trace::unifiedDiff({"", code.ours + '\n'}, {"", code.theirs + '\n'}));
  std::string text;
  size_t count = 0;
  for (std::string line; std::getline(diff, line);) {
    const bool isChange = (line[0] == '-' || line[0] == '+') && line != "--- " && line != "+++ ";
    if (isChange && ++count <= kMaxLines)
      text += fmt::format("  {} {}\n", line[0], text::trimmed(std::string_view(line).substr(1)));
  }
  return count > kMaxLines ? fmt::format("{}  … and {} more lines\n", text, count - kMaxLines)
                           : text;
}

std::string recordingAsText(const Recording& run, const RecordingFindings& findings,
                            const std::string& folder, bool colour) {
  std::string text = oneLine(
      fmt::format("`{}` ran on Python {}{}. {}", recording::commandLine(run), run.pythonVersion,
                  run.tensorFlowVersion.empty() ? "" : " and TensorFlow " + run.tensorFlowVersion,
                  recording::describeEnding(run)));
  for (const std::string& note : syntax::notesOnVersions(run.versions())) text += oneLine(note);
  text += tableOfTraces(run) + describeUncaught(run);
  for (const FileFindings& file : findings.files) {
    if (file.findings.empty()) continue;
    FileFindings shown = relativeTo(folder, file);
    // Only `check` applies fixes, and the file may have changed since it was recorded.
    for (Finding& finding : shown.findings) finding.fix = {};
    text += '\n' + findingsAsText(shown, {}, colour);
  }
  text += '\n' + describeDifferences(run, findings);
  if (run.comparison) text += oneLine(recording::describeComparison(run));
  for (const RichText& caveat : recording::caveatsOf(run)) text += oneLine(caveat);
  for (const RichText& gap : findings.gaps) text += oneLine(gap);
  return text + fmt::format("The recording has {}.\n", findings.totals().describeFindings());
}

std::string recordingAsSarif(const RecordingFindings& findings, const std::string& folder,
                             std::string_view toolVersion) {
  SarifWriter writer;
  std::string log = SarifWriter::begin(toolVersion);
  for (const FileFindings& file : findings.files) log += writer.add(relativeTo(folder, file));
  return log + writer.end();
}

Json recordingAsJson(const Recording& run, const RecordingFindings& findings) {
  Json report{{"command", run.command},
              {"folder", run.folder},
              {"python", run.pythonVersion},
              {"tensorflow", run.tensorFlowVersion.empty() ? Json() : Json(run.tensorFlowVersion)},
              {"exit_status", run.exitStatus ? Json(*run.exitStatus) : Json()},
              {"seconds", run.seconds},
              {"exception", exceptionAsJson(run)},
              {"conversions", conversionsAsJson(run, findings)},
              {"unconverted", unconvertedAsJson(run)}};
  addFunctions(run, report);
  report["statements"] = report["findings"] = report["changed_files"] = report["notes"] =
      Json::array();
  for (const recording::Statement& statement : recording::allStatements(run)) {
    report["statements"].push_back(located(run, statement.site,
                                           {{"graph", statement.graph},
                                            {"python", statement.python},
                                            {"iterations", statement.iterations}}));
  }
  for (const FileFindings& file : findings.files) {
    for (const Finding& finding : file.findings)
      report["findings"].push_back(findingAsJson(file, finding));
    if (recording::compareWithDisk(*file.source) == recording::OnDisk::Changed)
      report["changed_files"].push_back(file.path);
  }
  for (const RichText& caveat : recording::caveatsOf(run))
    report["notes"].push_back(caveat.toPlainText());
  for (const RichText& gap : findings.gaps) report["notes"].push_back(gap.toPlainText());
  report["comparison"] = nullptr;
  if (run.comparison) {
    report["comparison"] = {{"verdict", recording::nameOf(run.comparison->verdict)},
                            {"summary", recording::describeComparison(run).toPlainText()}};
  }
  return report;
}

}  // namespace aglens::check
