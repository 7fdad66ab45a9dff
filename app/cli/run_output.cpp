#include "app/cli/run_output.h"

#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "check/report/finding_formats.h"
#include "run/wording.h"
#include "text/json_line.h"
#include "text/words.h"

namespace aglens::cli {
namespace {

using run::Outcome;
using text::withLinePrefix;

constexpr size_t kLinesOfOutputShown = 10;
constexpr size_t kBytesOfOutputShown = 2000;
constexpr size_t kBytesOfOutputInJson = 65536;

std::string detailsAsText(const Outcome& outcome, const SourceFile& source) {
  std::string text;
  for (const run::StackFrame& frame : run::withoutOperatorFrames(outcome.traceback)) {
    text += fmt::format("    {}\n{}", run::describe(frame, source).toPlainText(),
                        withLinePrefix("      ", frame.code));
  }
  const auto shown = [](const std::string& output) {
    return run::abridged(output, kLinesOfOutputShown, kBytesOfOutputShown);
  };
  return text + withLinePrefix("    stdout| ", shown(outcome.output)) +
         withLinePrefix("    stderr| ", shown(outcome.errors));
}

std::string outcomeAsText(std::string_view side, const Outcome& outcome, const SourceFile& source) {
  return fmt::format("  {:12} {}\n", side, run::inFull(outcome)) + detailsAsText(outcome, source);
}

std::string callAsText(const run::CallResult& call, const run::Comparison& comparison,
                       const SourceFile& source) {
  std::string text =
      fmt::format("\n{}\n", call.call) + outcomeAsText("eager", call.eager, source) +
      outcomeAsText(run::convertedSideName(comparison.environment), call.converted, source) +
      withLinePrefix("  Differs: ", call.difference);
  for (const run::Difference& other : call.otherDifferences)
    text += withLinePrefix(call.difference.empty() ? "  But: " : "  Also: ", other.text);
  return text + withLinePrefix("  Not compared: ", call.uncompared);
}

std::string notesAsText(const std::vector<run::Note>& notes) {
  std::string text;
  for (const run::Note& note : notes) text += fmt::format("  {}\n", note.text.toPlainText());
  return text;
}

std::string blameAsText(const trace::Explanation& why) {
  std::string text = fmt::format("  {} {}\n", why.title.toPlainText(), why.body.toPlainText());
  for (const std::vector<RichText>& row : why.rows) {
    text += fmt::format("    {}\n", row[0].toPlainText());
    for (size_t column = 1; column < row.size(); ++column) {
      if (!row[column].empty())
        text += fmt::format("      {:7} {}\n", why.columns[column], row[column].toPlainText());
    }
  }
  for (const RichText& note : why.notes) text += fmt::format("  {}\n", note.toPlainText());
  return text;
}

std::string driverAsText(const run::Driver& driver, const SourceFile& source) {
  std::string text;
  for (const run::DriverSign& sign : driver.signs)
    text += fmt::format("  {}\n", run::describe(sign, source).toPlainText());
  return text + fmt::format("  {}\n    {}\n", run::adviceOn(driver).toPlainText(), driver.command);
}

std::string findingsAsText(const run::Comparison& comparison, const SourceFile& source) {
  std::string text;
  for (const run::FindingGroup& group : run::findingsToList(comparison)) {
    text += fmt::format("\n{}\n", group.heading);
    for (const run::RunFinding* found : group.findings) {
      text += fmt::format("  {}\n", run::describe(*found, source).toPlainText()) +
              withLinePrefix("    ", found->finding.advice.toPlainText());
    }
  }
  return text;
}

Json nullIfEmpty(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json siteAsJson(const run::Site& site, const SourceFile& source) {
  Json record{{"function", nullIfEmpty(site.function)},
              {"file", site.file ? site.file->path() : source.path()},
              {"line", nullptr},
              {"column", nullptr}};
  if (run::isKnown(site)) {
    const text::Location location = site.file->locate(site.origin.begin);
    record["line"] = location.line;
    record["column"] = location.column;
    if (location.cell != 0) record["cell"] = location.cell;
  }
  record["stage"] = site.stage ? Json(pipeline::nameOf(*site.stage)) : Json();
  record["step"] = site.step != 0 ? Json(site.step) : Json();
  return record;
}

Json stackFrameAsJson(const run::StackFrame& frame, const SourceFile& source) {
  Json record = siteAsJson(frame.site, source);
  record["function"] = frame.name;
  record["code"] = frame.code;
  record["repeats"] = frame.repeats;
  record["generated_code"] = nullIfEmpty(frame.generated);
  return record;
}

Json outcomeAsJson(const Outcome& outcome, const SourceFile& source) {
  constexpr std::array kEndings{"returned", "raised", "timed_out", "flooded", "crashed", "not_run"};
  Json record{{"outcome", kEndings.at(static_cast<size_t>(outcome.kind))},
              {"summary", run::inFull(outcome)}};
  if (outcome.kind == Outcome::Kind::Returned) record["value"] = outcome.text;
  if (outcome.kind == Outcome::Kind::Raised) {
    record["exception"] = outcome.type;
    record["message"] = run::abridged(outcome.text, SIZE_MAX, kBytesOfOutputInJson);
  }
  if (outcome.kind == Outcome::Kind::Raised || outcome.kind == Outcome::Kind::TimedOut) {
    record["traceback"] = Json::array();
    for (const run::StackFrame& frame : run::withoutOperatorFrames(outcome.traceback))
      record["traceback"].push_back(stackFrameAsJson(frame, source));
  }
  record["stdout"] = run::abridged(outcome.output, SIZE_MAX, kBytesOfOutputInJson);
  record["stderr"] = run::abridged(outcome.errors, SIZE_MAX, kBytesOfOutputInJson);
  return record;
}

Json blameAsJson(const run::Blame& blame, const SourceFile& source) {
  const trace::Explanation& why = blame.why;
  Json record = siteAsJson(blame.site, source);
  if (!blame.site.stage) record["stage"] = "graph";
  record["why"] = why.title.toPlainText() + " " + why.body.toPlainText();
  record["columns"] = why.columns;
  record["rows"] = record["notes"] = Json::array();
  for (const std::vector<RichText>& row : why.rows) {
    Json& cells = record["rows"].emplace_back();
    for (const RichText& cell : row) cells.push_back(cell.toPlainText());
  }
  for (const RichText& note : why.notes) record["notes"].push_back(note.toPlainText());
  return record;
}

Json findingAsJson(const run::RunFinding& found) {
  constexpr std::array kRoles{"other", "suspect", "cause"};
  check::FileFindings file;
  file.path = found.site.file->path();
  file.source = found.site.file;
  Json record = check::findingAsJson(file, found.finding);
  record["role"] = kRoles.at(static_cast<size_t>(found.role));
  return record;
}

Json driverAsJson(const run::Driver& driver, const SourceFile& source) {
  Json evidence = Json::array();
  for (const run::DriverSign& sign : driver.signs)
    evidence.push_back(run::describe(sign, source).toPlainText());
  return {{"evidence", evidence}, {"command", driver.command}};
}

Json statementAsJson(const run::StatementRuns& runs, const SourceFile& source) {
  Json record = siteAsJson(runs.site, source);
  record.update({{"kind", runs.kind},
                 {"guard", runs.guard},
                 {"python_runs", runs.pythonRuns},
                 {"graph_runs", runs.graphRuns},
                 {"turns", runs.iterations},
                 {"state", runs.variables}});
  for (const run::StatementRuns::Sample& sample : runs.samples) {
    record["samples"].push_back({{"before", sample.before},
                                 {"after", sample.after},
                                 {"graph", sample.graph},
                                 {"failed", sample.failed}});
  }
  return record;
}

const char* nameOf(run::Aspect aspect) {
  constexpr std::array kNames{"ending",    "result",  "stdout", "message",
                              "arguments", "globals", "stderr"};
  return kNames.at(static_cast<size_t>(aspect));
}

Json aspectsAsJson(const std::vector<run::CallResult>& calls) {
  std::set<run::Aspect> aspects;
  for (const run::CallResult& call : calls) {
    if (call.differsIn) aspects.insert(*call.differsIn);
    for (const run::Difference& other : call.otherDifferences) aspects.insert(other.aspect);
  }
  Json names = Json::array();
  for (const run::Aspect aspect : aspects) names.push_back(nameOf(aspect));
  return names;
}

Json callAsJson(const run::CallResult& call, const SourceFile& source) {
  Json others = Json::array();
  for (const run::Difference& other : call.otherDifferences)
    others.push_back({{"in", nameOf(other.aspect)}, {"difference", other.text}});
  return {{"call", call.call},
          {"python", outcomeAsJson(call.eager, source)},
          {"converted", outcomeAsJson(call.converted, source)},
          {"difference", nullIfEmpty(call.difference)},
          {"difference_in", call.differsIn ? Json(nameOf(*call.differsIn)) : Json()},
          {"other_differences", others},
          {"not_compared", nullIfEmpty(call.uncompared)}};
}

Json doubtAsJson(const std::optional<run::Doubt>& doubt) {
  constexpr std::array kReasons{"unfinished", "not_compared", "not_compared",
                                "loads_once", "varies",       "random"};
  return doubt ? Json(kReasons.at(static_cast<size_t>(doubt->kind))) : Json();
}

}  // namespace

std::string runErrorAsText(const run::RunError::Details& details, const SourceFile& source) {
  constexpr size_t kLinesOfUsage = 60;
  Outcome outcome = details.outcome;
  std::string text;
  if (details.exited) {
    text = withLinePrefix("    stderr| ", run::abridged(std::exchange(outcome.errors, {}),
                                                        kLinesOfUsage, kBytesOfOutputInJson)) +
           "  If the file needs arguments, give them with --args, as in --args '--size 8'.\n";
  }
  return detailsAsText(outcome, source) + text + notesAsText(details.notes);
}

std::string comparisonAsText(const run::Comparison& comparison, const SourceFile& source) {
  std::string text = run::describe(comparison.environment) + ".\n";
  text += withLinePrefix("", run::describeCells(comparison, source));
  for (const run::CallResult& call : comparison.calls) text += callAsText(call, comparison, source);
  std::string statements;
  for (const run::StatementRuns& runs : comparison.statements) {
    if (runs.guard || !run::isKnown(runs.site)) continue;
    statements += fmt::format("  {}, {}: {}\n", run::locationLink(runs.site, source).toPlainText(),
                              runs.kind, run::marginNote(runs));
  }
  if (!statements.empty())
    text +=
        "\nHow each statement ran once converted, with its variables before → after\n" + statements;
  for (const run::Drift& drift : comparison.drifts) {
    text += fmt::format("\n{}\n{}", run::describe(drift, comparison.environment).toPlainText(),
                        withLinePrefix("  ", drift.diff));
  }
  text += fmt::format("\n{}\n", run::headline(comparison, source).toPlainText());
  if (comparison.blame) text += blameAsText(comparison.blame->why);
  if (comparison.driver) text += driverAsText(*comparison.driver, source);
  return text + notesAsText(comparison.notes) + findingsAsText(comparison, source);
}

std::string comparisonAsJson(const run::Comparison& comparison, const SourceFile& source) {
  const std::array<Json, 3> verdicts{"same", "differs", nullptr};
  const Json blame = comparison.blame ? blameAsJson(*comparison.blame, source) : Json();
  Json record{{"verdict", verdicts.at(static_cast<size_t>(comparison.verdict))},
              {"no_verdict", doubtAsJson(comparison.doubt)},
              {"differs_in", aspectsAsJson(comparison.calls)},
              {"first_divergent_stage", comparison.blame ? blame["stage"] : Json()},
              {"summary", run::headline(comparison, source).toPlainText()},
              {"blame", blame},
              {"driver", comparison.driver ? driverAsJson(*comparison.driver, source) : Json()},
              {"interpreter", comparison.environment.executable},
              {"python_version", comparison.environment.python},
              {"tensorflow_version", nullIfEmpty(comparison.environment.tensorFlow)}};
  for (const char* key : {"calls", "statements", "drift", "notes", "findings"})
    record[key] = Json::array();
  for (const run::CallResult& call : comparison.calls)
    record["calls"].push_back(callAsJson(call, source));
  for (const run::StatementRuns& runs : comparison.statements)
    record["statements"].push_back(statementAsJson(runs, source));
  for (const run::Drift& drift : comparison.drifts) {
    record["drift"].push_back({{"function", drift.function},
                               {"diff", nullIfEmpty(drift.diff)},
                               {"failure", nullIfEmpty(drift.failure)}});
  }
  for (const run::RunFinding& found : comparison.findings)
    record["findings"].push_back(findingAsJson(found));
  for (const run::Note& note : comparison.notes) record["notes"].push_back(note.text.toPlainText());
  if (source.isNotebook()) {
    record["cells"] = comparison.cells.numbers;
    record["cells_in_part"] = comparison.cells.inPart;
    record["cells_left_out"] = run::cellsLeftOut(comparison.cells, source);
  }
  return text::jsonLine(record);
}

std::string pastedFrameAsText(const run::PastedFrame& frame, const SourceFile& source) {
  return run::describe(frame, source).toPlainText() + "\n" +
         withLinePrefix("    ", frame.mapped.code);
}

std::string pastedFrameAsJson(const run::PastedFrame& frame, const SourceFile& source) {
  constexpr std::array kMatches{"exact", "moved", "none"};
  Json record = stackFrameAsJson(frame.mapped, source);
  record.update({{"generated_file", frame.file},
                 {"generated_line", frame.line},
                 {"match", kMatches.at(static_cast<size_t>(frame.match))}});
  return text::jsonLine(record);
}

}  // namespace aglens::cli
