#include "app/cli/run_output.h"

#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pipeline/converter.h"
#include "run/wording.h"
#include "text/json_line.h"

namespace aglens::cli {
namespace {

using run::Outcome;

constexpr size_t kLinesOfOutputShown = 10;
constexpr size_t kBytesOfOutputShown = 2000;
constexpr size_t kBytesOfOutputInJson = 65536;

std::string eachLineAfter(std::string_view prefix, std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    result += fmt::format("{}{}\n", prefix, line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return result;
}

std::string outcomeAsText(std::string_view side, const Outcome& outcome, const SourceFile& source) {
  std::string text = fmt::format("  {:12} {}\n", side, run::inFull(outcome));
  for (const run::StackFrame& frame : run::withoutOperatorFrames(outcome.traceback)) {
    text += fmt::format("    {}\n{}", run::describe(frame, source).toPlainText(),
                        eachLineAfter("      ", frame.code));
  }
  const auto shown = [](const std::string& output) {
    return run::abridged(output, kLinesOfOutputShown, kBytesOfOutputShown);
  };
  return text + eachLineAfter("    stdout| ", shown(outcome.output)) +
         eachLineAfter("    stderr| ", shown(outcome.errors));
}

std::string blameAsText(const Explanation& why) {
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

Json nullIfEmpty(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json siteAsJson(const run::Site& site, const SourceFile& source) {
  Json record{{"function", nullIfEmpty(site.function)}, {"line", nullptr}, {"column", nullptr}};
  if (run::isInFile(site, source)) {
    const Location place = source.locate(site.origin.begin);
    record["line"] = place.line;
    record["column"] = place.column;
    if (place.cell != 0) record["cell"] = place.cell;
  }
  record["stage"] = nullIfEmpty(site.stage);
  record["step"] = site.step != 0 ? Json(site.step) : Json();
  return record;
}

Json stackFrameAsJson(const run::StackFrame& frame, const SourceFile& source) {
  Json record = siteAsJson(frame.site, source);
  record["function"] = frame.name;
  record["file"] = frame.file.empty() ? source.path() : frame.file;
  if (!frame.file.empty()) record["line"] = frame.line;
  record["code"] = frame.code;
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
    record["message"] = outcome.text;
    record["traceback"] = Json::array();
    for (const run::StackFrame& frame : run::withoutOperatorFrames(outcome.traceback))
      record["traceback"].push_back(stackFrameAsJson(frame, source));
  }
  record["stdout"] = run::abridged(outcome.output, SIZE_MAX, kBytesOfOutputInJson);
  record["stderr"] = run::abridged(outcome.errors, SIZE_MAX, kBytesOfOutputInJson);
  return record;
}

Json blameAsJson(const run::Blame& blame, const SourceFile& source) {
  const Explanation& why = blame.why;
  Json record = siteAsJson(blame.site, source);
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

Json statementAsJson(const run::StatementRuns& runs, const SourceFile& source) {
  Json record = siteAsJson(runs.site, source);
  record.update({{"kind", runs.kind},
                 {"guard", runs.guard},
                 {"python_runs", runs.pythonRuns},
                 {"graph_runs", runs.graphRuns},
                 {"turns", runs.turns},
                 {"state", runs.variables}});
  for (const run::StatementRuns::Sample& sample : runs.samples) {
    record["samples"].push_back({{"before", sample.before},
                                 {"after", sample.after},
                                 {"graph", sample.graph},
                                 {"failed", sample.failed}});
  }
  return record;
}

}  // namespace

std::string comparisonAsText(const run::Comparison& comparison, const SourceFile& source) {
  std::string text = run::describe(comparison.environment) + ".\n";
  for (const run::CallResult& call : comparison.calls) {
    text += fmt::format("\n{}\n", call.call) + outcomeAsText("Python", call.python, source) +
            outcomeAsText(run::convertedSideName(comparison.environment), call.converted, source) +
            eachLineAfter("  Differs: ", call.difference);
  }
  std::string statements;
  for (const run::StatementRuns& runs : comparison.statements) {
    if (runs.guard || !run::isInFile(runs.site, source)) continue;
    statements += fmt::format("  {}, {}: {}\n", lineLink(source, runs.site.origin).toPlainText(),
                              runs.kind, run::marginNote(runs));
  }
  if (!statements.empty()) text += "\nHow each statement ran\n" + statements;
  for (const run::Drift& drift : comparison.drifts) {
    text += fmt::format("\n{}\n{}", run::describe(drift, comparison.environment).toPlainText(),
                        eachLineAfter("  ", drift.diff));
  }
  text += fmt::format("\n{}\n", run::headline(comparison, source).toPlainText());
  if (comparison.blame) text += blameAsText(comparison.blame->why);
  for (const RichText& note : comparison.notes) text += fmt::format("  {}\n", note.toPlainText());
  return text;
}

std::string comparisonAsJson(const run::Comparison& comparison, const SourceFile& source) {
  const std::array<Json, 3> verdicts{"same", "differs", nullptr};
  const std::optional<run::Blame>& blame = comparison.blame;
  Json record{{"verdict", verdicts.at(static_cast<size_t>(comparison.verdict))},
              {"first_divergent_stage", blame ? Json(blame->site.stage) : Json()},
              {"summary", run::headline(comparison, source).toPlainText()},
              {"blame", blame ? blameAsJson(*blame, source) : Json()},
              {"interpreter", comparison.environment.executable},
              {"python_version", comparison.environment.python},
              {"tensorflow_version", nullIfEmpty(comparison.environment.tensorFlow)}};
  for (const char* key : {"calls", "statements", "drift", "notes"}) record[key] = Json::array();
  for (const run::CallResult& call : comparison.calls) {
    record["calls"].push_back({{"call", call.call},
                               {"python", outcomeAsJson(call.python, source)},
                               {"converted", outcomeAsJson(call.converted, source)},
                               {"difference", nullIfEmpty(call.difference)}});
  }
  for (const run::StatementRuns& runs : comparison.statements)
    record["statements"].push_back(statementAsJson(runs, source));
  for (const run::Drift& drift : comparison.drifts) {
    record["drift"].push_back({{"function", drift.function},
                               {"diff", nullIfEmpty(drift.diff)},
                               {"failure", nullIfEmpty(drift.failure)}});
  }
  for (const RichText& note : comparison.notes) record["notes"].push_back(note.toPlainText());
  return jsonLine(record);
}

std::string pastedFrameAsText(const run::PastedFrame& frame, const SourceFile& source) {
  return run::describe(frame, source).toPlainText() + "\n" +
         eachLineAfter("    ", frame.mapped.code);
}

std::string pastedFrameAsJson(const run::PastedFrame& frame, const SourceFile& source) {
  constexpr std::array kMatches{"exact", "moved", "none"};
  Json record = stackFrameAsJson(frame.mapped, source);
  record.update({{"generated_file", frame.file},
                 {"generated_line", frame.line},
                 {"match", kMatches.at(static_cast<size_t>(frame.match))}});
  return jsonLine(record);
}

}  // namespace aglens::cli
