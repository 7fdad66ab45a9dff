#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "text/span.h"

namespace aglens::text {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Why bytes are not text, or text cannot be stored. SourceFile adds the file's name.
class StorageFault : public std::runtime_error {
 public:
  explicit StorageFault(const std::string& message, Location location = {})
      : std::runtime_error(message), location_(location) {}

  [[nodiscard]] Location location() const { return location_; }

 private:
  Location location_;
};

/// What saving must know of a Python file, besides the coding line in its text.
struct TextFormat {
  bool byteOrderMark = false;
  /// The commonest one.
  std::string_view lineEnd = "\n";
};

/// The encoding's name in a coding line, which is a comment on the first line, or on the second
/// after one without code. Empty if there is none.
Span findCodingName(std::string_view text);

/// Reads bytes as Python does, into UTF-8 with "\n" line ends. Throws StorageFault.
std::string decodePython(std::string bytes, TextFormat& format);
/// The reverse, in the encoding that the text's coding line names. Throws StorageFault.
std::string encodePython(std::string_view text, TextFormat format);

/// Turns CRLF and CR into "\n", and gives the line end that was commonest.
std::string_view unifyLineEnds(std::string& text);

}  // namespace aglens::text
