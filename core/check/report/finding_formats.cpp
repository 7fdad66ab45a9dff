#include "check/report/finding_formats.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "check/fix/edit_set.h"
#include "semantic/features.h"
#include "text/escaping.h"
#include "text/json_line.h"
#include "text/unicode.h"

namespace aglens::check {
namespace {

constexpr size_t kMaxShownBytes = 160;

text::Location functionLocation(const SourceFile& source, const Finding& finding) {
  return source.locate(source.lines().line(finding.functionLine).begin);
}

/// The command that opens the window on a finding's step; empty if it has none.
std::string windowCommand(const FileFindings& file, const Finding& finding, bool nameIsShared,
                          const Options& options) {
  if (finding.blame.stage.empty() || finding.function == kAnonymous || file.path == "-") return {};
  std::string name = finding.function;
  if (nameIsShared || file.checked.size() != file.functionCount) {
    name = syntax::nameWithLocation(name, functionLocation(*file.source, finding));
  }
  // A name that starts with a dash would be taken for a flag.
  const std::string path = (file.path.starts_with('-') ? "./" : "") + file.path;
  std::string command =
      fmt::format("aglens {} --function {}", text::shellWord(path), text::shellWord(name));
  command += finding.blame.step != 0 ? fmt::format(" --step {}", finding.blame.step)
                                     : fmt::format(" --stage {}", finding.blame.stage);
  std::set<Feature> features = finding.inherited;
  features.insert(options.features.begin(), options.features.end());
  for (const Feature feature : features)
    command.append(" --feature ").append(semantic::nameOf(feature));
  if (!options.recursive) command += " --no-recursive";
  if (options.guardSideEffects) command += " --guard-side-effects";
  for (const syntax::Product* product : syntax::kProducts) {
    if (const Version version = options.versions.*product->version;
        version != Versions().*product->version)
      command += fmt::format(" {} {}", product->flag, syntax::spellingOf(version));
  }
  return command;
}

/// The source line of a span, and the marks to put under it.
std::pair<std::string, std::string> excerpt(const SourceFile& source, Span span) {
  const std::string_view text = source.text();
  Span shown = source.lines().line(source.lines().lineOf(span.begin));
  if (span.begin - shown.begin > kMaxShownBytes) shown.begin = span.begin - kMaxShownBytes / 2;
  shown.end = std::min<uint32_t>(shown.end, span.begin + kMaxShownBytes);
  while (shown.begin < span.begin && text::continuesCharacter(text[shown.begin])) ++shown.begin;
  while (shown.end < text.size() && text::continuesCharacter(text[shown.end])) ++shown.end;
  std::string marks;
  for (const char c : text::escapeControls(Span{shown.begin, span.begin}.of(text))) {
    if (!text::continuesCharacter(c)) marks += c == '\t' ? '\t' : ' ';
  }
  const uint32_t end = std::max(span.begin, std::min(shown.end, span.end));
  char mark = '^';
  for (const char c : text::escapeControls(Span{span.begin, end}.of(text))) {
    if (!text::continuesCharacter(c)) marks += std::exchange(mark, '~');
  }
  return {text::escapeControls(shown.of(text)), marks};
}

std::string_view colourOf(Severity severity) {
  if (severity == Severity::Error) return "1;31";
  return severity == Severity::Warning ? "1;35" : "1;36";
}

/// The keys that say where a range is.
Json rangeAsJson(text::Location begin, text::Location end) {
  Json range{{"line", begin.line},
             {"column", begin.column},
             {"end_line", end.line},
             {"end_column", end.column}};
  if (begin.cell != 0) range["cell"] = begin.cell;
  return range;
}

void addFixAndEvidence(const FileFindings& file, const Finding& finding, Json& object) {
  object["fix_safety"] = nullptr;
  object["edits"] = object["evidence"] = Json::array();
  if (!finding.fix.edits.empty() && file.source) {
    const std::vector<Edit> edits =
        joinEdits(finding.fix.edits, file.source->text().size()).value_or(std::vector<Edit>());
    for (const Edit& edit : edits) {
      Json range =
          rangeAsJson(file.source->locate(edit.span.begin), file.source->locate(edit.span.end));
      range["text"] = edit.text;
      object["edits"].push_back(std::move(range));
      object["fix_safety"] = nameOf(finding.fix.safety);
    }
  }
  for (const Evidence& evidence : finding.evidence) {
    const LocatedEvidence at = locateEvidence(file, evidence);
    Json range = rangeAsJson(at.begin, at.end);
    range["file"] = at.path;
    range["message"] = evidence.text.toPlainText();
    object["evidence"].push_back(std::move(range));
  }
}

}  // namespace

LocatedEvidence locateEvidence(const FileFindings& file, const Evidence& evidence) {
  const SourcePointer& source = evidence.source ? evidence.source : file.source;
  std::string path = source->path();
  // Another file is named as the finding's is, which may be without the folder above them both.
  if (file.source && file.source->path() == path) {
    path = file.path;
  } else if (file.source && file.source->path().ends_with('/' + file.path)) {
    const std::string& whole = file.source->path();
    const std::string folder = whole.substr(0, whole.size() - file.path.size());
    if (path.starts_with(folder)) path.erase(0, folder.size());
  }
  return {path, source, source->locate(evidence.span.begin), source->locate(evidence.span.end)};
}

std::string findingsAsText(const FileFindings& file, const Options& options, bool colour) {
  const auto paint = [&](std::string_view style, std::string_view text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  };
  std::map<std::string_view, int> namesakes;
  for (const CheckedFunction& function : file.checked) ++namesakes[function.name];
  std::string text;
  for (const Finding& finding : file.findings) {
    const std::string_view style = colourOf(finding.severity);
    const auto [line, marks] = excerpt(*file.source, finding.span);
    text += fmt::format("{}: {}: {} [{}]\n{:>5} | {}\n      | {}\n",
                        paint("1", text::formatLocation(file.path, finding.location)),
                        paint(style, nameOf(finding.severity)),
                        text::escapeControlsInLine(finding.message.toPlainText()), finding.code,
                        finding.location.line, line, paint(style, marks));
    for (const Evidence& evidence : finding.evidence) {
      const LocatedEvidence at = locateEvidence(file, evidence);
      text += fmt::format("      = note: {}: {}\n", text::formatLocation(at.path, at.begin),
                          text::escapeControlsInLine(evidence.text.toPlainText()));
    }
    if (!finding.advice.empty()) {
      text += fmt::format("      = fix: {}\n",
                          text::escapeControlsInLine(finding.advice.toPlainText()));
    }
    if (!finding.fix.edits.empty())
      text += fmt::format("      = edit: {}\n", describeSafety(finding.fix));
    const std::string command =
        windowCommand(file, finding, namesakes[finding.function] > 1, options);
    if (!command.empty()) {
      text += fmt::format("      = see: {}\n", command);
    }
  }
  return text;
}

Json findingAsJson(const FileFindings& file, const Finding& finding) {
  Json object{{"file", file.path},
              {"line", finding.location.line},
              {"column", finding.location.column},
              {"function", finding.function},
              {"severity", nameOf(finding.severity)},
              {"code", finding.code},
              {"message", finding.message.toPlainText()},
              {"end_line", finding.end.line},
              {"end_column", finding.end.column},
              {"function_line", finding.functionLine},
              {"fix", nullptr},
              {"stage", nullptr},
              {"step", nullptr}};
  if (!finding.advice.empty()) object["fix"] = finding.advice.toPlainText();
  if (!finding.blame.stage.empty()) object["stage"] = finding.blame.stage;
  if (finding.blame.step != 0) object["step"] = finding.blame.step;
  for (const Feature feature : finding.inherited) {
    object["inherited_features"].push_back(semantic::nameOf(feature));
  }
  if (finding.location.cell != 0) {
    const text::Location function = functionLocation(*file.source, finding);
    object["cell"] = finding.location.cell;
    object["function_cell"] = function.cell;
    object["function_cell_line"] = function.line;
  }
  addFixAndEvidence(file, finding, object);
  return object;
}

std::string findingsAsJson(const FileFindings& file) {
  std::string text;
  for (const Finding& finding : file.findings) text += text::jsonLine(findingAsJson(file, finding));
  return text;
}

}  // namespace aglens::check
