#include "syntax/magics.h"

#include <algorithm>
#include <array>

#include "syntax/scanner.h"
#include "text/notebook.h"

namespace aglens {
namespace {

/// Whether the rest of a cell that starts with `%%NAME` is still Python.
bool cellMagicKeepsPython(std::string_view line) {
  static constexpr std::array<std::string_view, 8> kNames{"capture", "debug", "prun",   "python",
                                                          "python3", "time",  "timeit", "px"};
  const std::string_view name = line.substr(2, line.find_first_of(" \t") - 2);
  return std::ranges::find(kNames, name) != kNames.end();
}

bool isDottedNamePart(char c) {
  return isAsciiWordPart(c) || !isAscii(c) || c == '.';
}

/// As in `files = !ls` and `a, b = %time f()`.
bool assignsMagic(std::string_view line) {
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) return false;
  const size_t value = line.find_first_not_of(' ', equals + 1);
  return value != std::string_view::npos && (line[value] == '!' || line[value] == '%') &&
         std::ranges::all_of(line.substr(0, equals),
                             [](char c) { return isDottedNamePart(c) || c == ',' || c == ' '; });
}

/// As in `tf.function?` and `np.*load*?`.
bool asksForHelp(std::string_view line) {
  const size_t mark = line.find('?');
  return mark != std::string_view::npos &&
         line.find_first_not_of("? ", mark) == std::string_view::npos &&
         std::ranges::all_of(line.substr(0, mark),
                             [](char c) { return isDottedNamePart(c) || c == '*'; });
}

/// IPython runs its commonest magics without their `%`, where the line cannot be Python.
bool isBareMagic(std::string_view line) {
  static constexpr std::array<std::string_view, 9> kCommands{
      "cat ", "cd ", "conda ", "cp ", "ls ", "mkdir ", "mv ", "pip ", "rm "};
  return std::ranges::any_of(kCommands, [&](std::string_view command) {
    if (!line.starts_with(command) || line.size() == command.size()) return false;
    const char first = line[command.size()];
    return line.find('=', 0) > line.find(' ', command.size()) &&
           (isDottedNamePart(first) || first == '/' || first == '-' || first == '~');
  });
}

}  // namespace

size_t magicSize(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(at);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if (line.starts_with("%%") && !cellMagicKeepsPython(line)) return sizeToCellEnd(rest);
  const bool escaped = line.starts_with('%') || line.starts_with('!') || line.starts_with('?');
  if (!escaped && !assignsMagic(line) && !asksForHelp(line) && !isBareMagic(line)) return 0;
  size_t end = line.size();
  while (end < rest.size() && rest[end - 1] == '\\') {
    end = std::min(rest.find('\n', end + 1), rest.size());
  }
  return end;
}

}  // namespace aglens
