#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Each exported file ends with a checksum of the rest, in a place that its readers ignore. That is
// how a later export tells that replacing the file loses nobody's work.

namespace aglens::exporting {

enum class FileSyntax : uint8_t { Python, Markup, Dot, Json, Png };

/// Who made a file, as far as its bytes tell.
enum class Authorship : uint8_t {
  /// It is as an export wrote it.
  Export,
  /// It has been changed since an export wrote it.
  EditedExport,
  /// It has the form of an export but no checksum, as in the first release. It may be edited.
  UncheckedExport,
  Unknown,
};

/// Sixteen hexadecimal digits. They tell accidents, and are no defence against forgery.
std::string checksumOf(std::string_view bytes);
/// That of a file of any size, unless it cannot be read.
std::optional<std::string> checksumOfFile(const std::string& path);
/// `bytes` with their checksum. Text ends with a line feed, and JSON is an object with a key.
std::string withChecksum(std::string bytes, FileSyntax syntax);
/// The reverse. Bytes that have no true checksum are given back as they are.
std::string withoutChecksum(std::string_view bytes);
Authorship authorshipOf(std::string_view bytes);

}  // namespace aglens::exporting
