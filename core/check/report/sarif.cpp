#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "check/fix/edit_set.h"
#include "check/report/finding_formats.h"
#include "check/report/rule_help.h"
#include "text/encoding.h"
#include "text/escaping.h"
#include "text/json_line.h"
#include "text/words.h"

namespace aglens::check {
namespace {

Json sarifArtifact(std::string_view path) {
  return {{"uri", (path.starts_with('/') ? "file://" : "") + text::percentEncodePath(path)}};
}

Json sarifRegion(text::Location begin, text::Location end) {
  return {{"startLine", begin.line},
          {"startColumn", begin.column},
          {"endLine", end.line},
          {"endColumn", end.column}};
}

/// SARIF has no cells. A notebook's region is the line of its JSON, and the cell is a logical
/// location. Code scanning needs a region, so where the line is not known it is the first.
Json sarifLocation(std::string_view path, const SourcePointer& source, text::Location begin,
                   text::Location end) {
  Json physical{{"artifactLocation", sarifArtifact(path)}};
  if (begin.cell == 0) {
    physical["region"] = begin.line != 0 ? sarifRegion(begin, end) : sarifRegion({1, 1}, {1, 1});
    return {{"physicalLocation", physical}};
  }
  const int line = std::max(1, source ? source->storedLine(begin) : 0);
  physical["region"] = {{"startLine", line}, {"startColumn", 1}, {"endLine", line}};
  const Json cell{{"name", fmt::format("cell {}", begin.cell)}, {"kind", "cell"}};
  return {{"physicalLocation", physical},
          {"logicalLocations", Json::array({cell})},
          {"properties", {{"cell", begin.cell}, {"line", begin.line}, {"column", begin.column}}}};
}

/// In a message, `{0}` is a placeholder and `[a](1)` is a link (SARIF 3.11.5 and 3.11.6).
std::string sarifEscaped(std::string_view text) {
  const bool readsAsLink = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (readsAsLink && (c == '[' || c == ']')) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// Most viewers show a message and no logical location.
Json sarifMessage(text::Location location, const std::string& text) {
  const std::string cell =
      location.cell == 0 ? "" : fmt::format("In {}: ", text::describeLine(location));
  return {{"text", cell + sarifEscaped(text)}};
}

std::string compactJson(const Json& value) {
  std::string line = text::jsonLine(value);
  line.pop_back();
  return line;
}

std::string sarifNotification(const FileFindings& file, const Diagnostic& problem,
                              std::string_view level) {
  const Json location = sarifLocation(file.path, file.source, problem.location, problem.location);
  return compactJson({{"level", level},
                      {"message", sarifMessage(problem.location, problem.message)},
                      {"locations", Json::array({location})}});
}

/// It has no line number and no message in it, so an alert outlives edits elsewhere in its file and
/// new wording. Changing how it is made would reopen every alert that users have dismissed.
std::string fingerprintOf(const SourceFile& source, const Finding& finding) {
  const Span line = source.lines().line(source.lines().lineOf(finding.span.begin));
  uint64_t hash = 0xcbf29ce484222325U;  // FNV-1a
  for (const char c : fmt::format("{}\n{}\n{}", finding.code, finding.function,
                                  text::trimmed(line.of(source.text())))) {
    hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3U;
  }
  return fmt::format("{:016x}", hash);
}

/// Writes the results of one file.
class SarifResults {
 public:
  explicit SarifResults(const FileFindings& file) : file_(file) {}

  Json resultFor(const Finding& finding) {
    std::string message = finding.message.toPlainText();
    if (!finding.advice.empty()) message.append(" ").append(finding.advice.toPlainText());
    Json location = sarifLocation(file_.path, file_.source, finding.location, finding.end);
    Json logical = Json::array({{{"fullyQualifiedName", finding.function}}});
    for (const Json& cell : location["logicalLocations"]) logical.push_back(cell);
    location["logicalLocations"] = logical;
    const std::string fingerprint = fingerprintOf(*file_.source, finding);
    // This is the one key that GitHub reads.
    const Json fingerprints{
        {"primaryLocationLineHash", fmt::format("{}:{}", fingerprint, ++repeats_[fingerprint])}};
    Json result{{"ruleId", finding.code},
                {"level", nameOf(finding.severity)},
                {"message", sarifMessage(finding.location, message)},
                {"locations", Json::array({location})},
                {"partialFingerprints", fingerprints}};
    addEvidence(finding, result);
    addFix(finding, result);
    return result;
  }

 private:
  void addEvidence(const Finding& finding, Json& result) const {
    int number = 0;
    for (const Evidence& evidence : finding.evidence) {
      const LocatedEvidence at = locateEvidence(file_, evidence);
      Json related = sarifLocation(at.path, at.source, at.begin, at.end);
      related["id"] = ++number;
      related["message"] = sarifMessage(at.begin, evidence.text.toPlainText());
      result["relatedLocations"].push_back(std::move(related));
    }
  }

  /// The regions of a notebook are those of its JSON, to which an edit of its code does not apply.
  void addFix(const Finding& finding, Json& result) {
    const SourceFile& source = *file_.source;
    const auto edits = joinEdits(finding.fix.edits, source.text().size());
    if (!edits || edits->empty() || source.isNotebook()) return;
    if (lineEnd_.empty()) {
      std::string bytes = source.toBytes();
      lineEnd_ = text::unifyLineEnds(bytes);
    }
    Json replacements = Json::array();
    for (const Edit& edit : *edits) {
      replacements.push_back(
          {{"deletedRegion",
            sarifRegion(source.locate(edit.span.begin), source.locate(edit.span.end))},
           {"insertedContent", {{"text", text::replaceAll(edit.text, "\n", lineEnd_)}}}});
    }
    const Json change{{"artifactLocation", sarifArtifact(file_.path)},
                      {"replacements", replacements}};
    const Json fix{{"description", {{"text", describeSafety(finding.fix)}}},
                   {"artifactChanges", Json::array({change})},
                   {"properties", {{"safety", nameOf(finding.fix.safety)}}}};
    result["fixes"] = Json::array({fix});
  }

  const FileFindings& file_;
  std::map<std::string, int> repeats_;
  std::string_view lineEnd_;
};

}  // namespace

std::string SarifWriter::begin(std::string_view toolVersion) {
  Json rules = Json::array();
  for (const CheckRule& rule : checkRules()) {
    const RuleHelp help = helpFor(rule);
    rules.push_back({{"id", rule.code},
                     {"name", rule.code},
                     {"shortDescription", {{"text", rule.summary}}},
                     {"fullDescription", {{"text", help.description}}},
                     {"help", {{"text", help.markdown}, {"markdown", help.markdown}}},
                     {"defaultConfiguration", {{"level", nameOf(rule.severity)}}}});
  }
  const Json tool{{"driver", {{"name", "aglens"}, {"version", toolVersion}, {"rules", rules}}}};
  return R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
         R"("runs":[{"columnKind":"unicodeCodePoints","tool":)" +
         compactJson(tool) + R"(,"results":[)";
}

std::string SarifWriter::add(const FileFindings& file) {
  if (file.problem) notifications_.push_back(sarifNotification(file, *file.problem, "error"));
  successful_ = successful_ && !file.problem;
  for (const syntax::SkippedCode& cell : file.skipped)
    notifications_.push_back(sarifNotification(file, syntax::describeSkipped(cell), "warning"));
  for (const Diagnostic& warning : file.warnings)
    notifications_.push_back(sarifNotification(file, warning, "warning"));
  std::string text;
  SarifResults results(file);
  for (const Finding& finding : file.findings) {
    text += std::exchange(hasResults_, true) ? ",\n" : "\n";
    text += compactJson(results.resultFor(finding));
  }
  return text;
}

std::string SarifWriter::end() const {
  return fmt::format(
      "\n],\"invocations\":[{{\"executionSuccessful\":{},\"toolExecutionNotifications\":[{}]}}]}}]}"
      "}\n",
      successful_, fmt::join(notifications_, ","));
}

}  // namespace aglens::check
