#include "run/pasted_traceback.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "run/staged_function.h"
#include "run/wording.h"
#include "support/deep_stack.h"
#include "text/words.h"

namespace aglens::run {
namespace {

constexpr std::string_view kGeneratedFile = "__autograph_generated_file";

int consumeNumber(std::string_view& text) {
  int number = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr -
                     text.data());
  return number;
}

std::string withoutColours(std::string_view text) {
  std::string result;
  for (size_t at = 0; (at = text.find("\x1b[")) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(std::min(text.find('m', at), text.size() - 1) + 1);
  }
  return result.append(text);
}

/// Where the path in a frame's heading ends, or npos if the line is no heading.
size_t endOfPath(std::string_view line, bool isQuoted) {
  if (isQuoted) return line.find("\", line ");
  for (size_t at = line.find(".py"); at != std::string_view::npos; at = line.find(".py", at + 1)) {
    const std::string_view rest = line.substr(at + 3);
    const bool hasNumber = rest.size() > 1 && rest[0] == ':' && rest[1] >= '0' && rest[1] <= '9';
    if (hasNumber || rest.starts_with(" in ")) return at + 3;
  }
  return std::string_view::npos;
}

/// Reads `File "a.py", line 9, in NAME`, `File a.py:9, in a.<locals>.NAME(x)`, `a.py:9: in NAME` or
/// `a.py in NAME(x)`. A log may have put something before it.
std::optional<PastedFrame> readHeading(std::string_view line) {
  constexpr std::string_view kQuoted = "File \"";
  const size_t quote = line.find(kQuoted);
  const bool isQuoted = quote != std::string_view::npos;
  if (isQuoted) line.remove_prefix(quote + kQuoted.size());
  const bool saysFile = isQuoted || text::consumePrefix(line, "File ");
  const size_t end = endOfPath(line, isQuoted);
  if (end == std::string_view::npos) return std::nullopt;
  std::string_view path = line.substr(0, end);
  if (!saysFile && !path.starts_with('/')) path = path.substr(path.rfind(' ') + 1);
  // A generated file is known by its name alone.
  if (const size_t at = path.find(kGeneratedFile); at != std::string_view::npos)
    path.remove_prefix(at);
  PastedFrame frame{std::string(path)};
  line.remove_prefix(end);
  if (text::consumePrefix(line, "\", line ") || text::consumePrefix(line, ":"))
    frame.line = consumeNumber(line);
  if (const size_t in = line.find(" in "); in != std::string_view::npos) {
    line = line.substr(in + 4);
    line = line.substr(0, line.find_first_of("( \r"));
    frame.function = line.substr(line.rfind('.') + 1);
  } else if (!saysFile && !namesGeneratedFile(path) && line.find("Warning") != std::string::npos) {
    return std::nullopt;
  }
  return frame;
}

std::vector<PastedFrame> readFrames(const std::string& text) {
  std::vector<PastedFrame> frames;
  const text::LineTable lines(text);
  int heading = 0;
  for (int number = 1; number <= lines.lineCount(); ++number) {
    std::string_view line = text::trimmed(lines.line(number).of(text), " \t\r");
    if (std::optional<PastedFrame> frame = readHeading(line)) {
      frames.push_back(std::move(*frame));
      heading = number;
    } else if (heading == 0) {
      continue;
    } else if (line.starts_with("File ") || line.starts_with("Cell In")) {
      heading = 0;
    } else if (line.starts_with("-") && line.find("> ") == line.find_first_not_of('-')) {
      line = text::trimmed(line.substr(line.find('>') + 1));  // IPython's "---> 9 code".
      frames.back().line = consumeNumber(line);
      frames.back().code = text::trimmed(line);
      heading = 0;
    } else if (number == heading + 1 && lines.line(number).of(text).starts_with(' ')) {
      frames.back().code = line;
    }
  }
  std::erase_if(frames, [](const PastedFrame& frame) { return frame.line <= 0; });
  return frames;
}

/// TensorFlow writes a coding line, any `__future__` import, `outer_factory` with
/// a line for each variable of the closure, a blank line, and `inner_factory`.
int linesBeforeFunction(const syntax::ParsedModule& module, const syntax::FunctionEntry& function) {
  const bool hasFuture = std::ranges::any_of(module.root()->body(), [](const Node* statement) {
    return statement->is(Kind::ImportFrom) && statement->text == "__future__";
  });
  const int blankBeforeDef = function.node->is(Kind::Lambda) ? 0 : 1;
  return 4 + (hasFuture ? 1 : 0) + static_cast<int>(function.freeNames.size()) + blankBeforeDef;
}

/// Versions of Python differ in the brackets that they print around tuples and before a colon.
bool isSameCode(std::string left, std::string right) {
  for (std::string* text : {&left, &right}) {
    std::erase_if(*text, [](char c) { return c == ' ' || c == '(' || c == ')'; });
  }
  return left == right;
}

PastedFrame mapFrame(PastedFrame frame, StagedFunction& function, int offset) {
  const std::vector<StagedCode::Line>& lines = function.output().lines;
  const int wanted = frame.line - offset;
  int best = 0;
  for (int number = 1; number <= static_cast<int>(lines.size()); ++number) {
    const StagedCode::Line& line = lines[number - 1];
    const bool isInFunction = frame.function.starts_with('<') || line.function == frame.function;
    const bool fits =
        frame.code.empty() ? number == wanted && isInFunction : isSameCode(line.text, frame.code);
    if (fits && (best == 0 || std::abs(number - wanted) < std::abs(best - wanted))) best = number;
  }
  if (best == 0) return frame;
  frame.match = best == wanted ? PastedFrame::Match::Exact : PastedFrame::Match::Moved;
  frame.mapped = function.frameAt(best);
  return frame;
}

/// Each generated file holds one function: the one that explains most of that file's frames.
int mapFrames(const syntax::ModulePointer& module, const Options& options,
              std::vector<PastedFrame>& frames) {
  const std::vector<PastedFrame> unmapped = frames;
  std::map<std::string, int> bestScores;
  for (const syntax::FunctionEntry& entry : module->functions()) {
    StagedFunction function(module, entry, options);
    if (function.refusal()) continue;
    const int offset = linesBeforeFunction(*module, entry);
    const std::string_view name = function.output().lines.back().function;
    std::vector<PastedFrame> mapped;
    std::map<std::string, int> scores;
    for (const PastedFrame& frame : unmapped) {
      mapped.push_back(mapFrame(frame, function, offset));
      const bool namesAnother = frame.function.starts_with("tf__") && frame.function != name;
      scores[frame.file] += namesAnother ? -2 * static_cast<int>(frames.size())
                                         : 2 - static_cast<int>(mapped.back().match);
    }
    for (size_t index = 0; index < frames.size(); ++index) {
      if (scores[frames[index].file] > bestScores[frames[index].file])
        frames[index] = mapped[index];
    }
    for (auto& [file, best] : bestScores) best = std::max(best, scores[file]);
  }
  int total = 0;
  for (const auto& [file, best] : bestScores) total += best;
  return total;
}

}  // namespace

bool namesGeneratedFile(std::string_view text) {
  return text.find(kGeneratedFile) != std::string_view::npos;
}

bool looksLikeTraceback(std::string_view text) {
  return namesGeneratedFile(text) ||
         text.find("Traceback (most recent") != std::string_view::npos ||
         (text.find("File \"") != std::string_view::npos && !readTraceback(text).empty());
}

std::vector<PastedFrame> readTraceback(std::string_view traceback) {
  return readFrames(withoutColours(traceback));
}

int mapGeneratedFrames(const syntax::ModulePointer& module, const Options& options,
                       std::vector<PastedFrame>& frames) {
  int fit = 0;
  support::withDeepStack([&] { fit = mapFrames(module, options, frames); });
  return fit;
}

std::vector<PastedFrame> mapTraceback(const syntax::ModulePointer& module, const Options& options,
                                      std::string_view traceback) {
  std::vector<PastedFrame> frames = readTraceback(traceback);
  std::erase_if(frames, [](const PastedFrame& frame) { return !namesGeneratedFile(frame.file); });
  if (frames.empty()) {
    throw InputError({fmt::format(
        "the traceback names no line of generated code, in a file called {}….py", kGeneratedFile)});
  }
  mapGeneratedFrames(module, options, frames);
  return frames;
}

RichText describe(const PastedFrame& frame, const SourceFile& source) {
  RichText text =
      RichText::format("Line {} in `{}` is ", {std::to_string(frame.line), frame.function});
  if (frame.match == PastedFrame::Match::None) {
    text +=
        "not a line that AutoGraph generates from the current text of this file with these "
        "options.";
    return text;
  }
  text += describe(frame.mapped, source);
  text += frame.match == PastedFrame::Match::Exact
              ? "."
              : ". Only its text matches and not its line number, so the source or TensorFlow has "
                "probably changed since.";
  return text;
}

}  // namespace aglens::run
