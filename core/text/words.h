#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aglens::text {

/// Whether `text` holds `word` as a whole identifier.
bool mentionsWord(std::string_view text, std::string_view word);

/// `text` without any of the characters of `unwanted` at either end.
std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t");

/// Removes `prefix` from the start of `text`, if it is there.
bool consumePrefix(std::string_view& text, std::string_view prefix);

/// The parts around each separator, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Without their ends. A line end at the end of `text` starts no further line.
std::vector<std::string_view> linesOf(std::string_view text);
std::string withLinePrefix(std::string_view prefix, std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
std::string replaceAll(std::string_view text, std::string_view old, std::string_view with);
/// Only ASCII letters change, whatever the locale.
std::string lowered(std::string_view text);

/// The whole number that is all of `word`, unless it is below `least`.
std::optional<int> numberIn(std::string_view word, int least);

/// "1 file", "2 files".
std::string counted(size_t count, std::string_view noun);

}  // namespace aglens::text
