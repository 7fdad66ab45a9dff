#include "text/pasted_code.h"

#include <algorithm>
#include <vector>

#include "text/encoding.h"
#include "text/words.h"

namespace aglens::text {
namespace {

using PastedLines = std::vector<std::string>;

size_t marginOf(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

std::string_view afterMargin(std::string_view line) {
  return line.substr(marginOf(line));
}

const std::string* firstCodeLine(const PastedLines& lines) {
  const auto found = std::ranges::find_if(lines, [](std::string_view line) {
    return !afterMargin(line).empty() && !afterMargin(line).starts_with('#');
  });
  return found == lines.end() ? nullptr : &*found;
}

void dropFences(PastedLines& lines) {
  bool inside = false;
  for (std::string& line : lines) {
    if (afterMargin(line).starts_with("```")) {
      inside = !inside;
      line.clear();
    } else if (!inside && !line.empty()) {
      line.insert(0, "# ");
    }
  }
}

void dropPrompts(PastedLines& lines) {
  bool inInput = false;
  for (std::string& line : lines) {
    const size_t size = std::max(promptSize(line, false), inInput ? promptSize(line, true) : 0);
    inInput = size > 0;
    line.erase(0, size);
    if (!inInput && !afterMargin(line).empty()) line = "# " + std::string(afterMargin(line));
  }
}

/// The quotes of the string that is open after `line`, given those that were open before it.
std::string_view quotesOpenAfter(std::string_view line, std::string_view open) {
  static constexpr std::string_view kQuotes = R"("""''')";
  for (size_t at = 0; at < line.size(); ++at) {
    const std::string_view rest = line.substr(at);
    if (rest[0] == '\\') {
      ++at;
    } else if (!open.empty()) {
      if (!rest.starts_with(open)) continue;
      at += open.size() - 1;
      open = {};
    } else if (rest[0] == '#') {
      break;
    } else if (const size_t kind = kQuotes.find(rest[0]); kind != std::string_view::npos) {
      open = kQuotes.substr(kind, rest.starts_with(kQuotes.substr(kind, 3)) ? 3 : 1);
      at += open.size() - 1;
    }
  }
  return open.size() == 3 || line.ends_with('\\') ? open : std::string_view();
}

/// Lines inside a string stay, so that its value is what it was in the user's file.
void dropMargin(PastedLines& lines, const std::string& margin) {
  std::string_view open;
  for (std::string& line : lines) {
    if (open.empty() && line.starts_with(margin)) line.erase(0, margin.size());
    open = quotesOpenAfter(line, open);
  }
}

}  // namespace

size_t promptSize(std::string_view line, bool continues) {
  const std::string_view text = afterMargin(line);
  size_t size = 0;
  if (text.starts_with(continues ? "..." : ">>>")) {
    size = continues && text.starts_with("...:") ? 4 : 3;
  } else if (!continues && text.starts_with("In [")) {
    const size_t close = text.find_first_not_of("0123456789 ", 4);
    if (close != std::string_view::npos && text.substr(close).starts_with("]:")) size = close + 2;
  }
  if (size == 0 || (size < text.size() && text[size] != ' ')) return 0;
  return std::min(marginOf(line) + size + 1, line.size());
}

std::string tidyPastedCode(std::string_view text) {
  std::string unified(text);
  unifyLineEnds(unified);
  PastedLines lines;
  for (const std::string_view line : split(unified, '\n')) lines.emplace_back(line);

  const std::string* first = firstCodeLine(lines);
  if (first != nullptr && afterMargin(*first).starts_with("```")) dropFences(lines);
  first = firstCodeLine(lines);
  if (first != nullptr && promptSize(*first, false) > 0) dropPrompts(lines);
  first = firstCodeLine(lines);
  if (first != nullptr) dropMargin(lines, first->substr(0, marginOf(*first)));

  return joined(lines, "\n");
}

}  // namespace aglens::text
