#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "export/checksum.h"
#include "text/diagnostic.h"

namespace aglens::exporting {

enum class Replace : uint8_t {
  /// Only what an export wrote, and empty files.
  Exports,
  /// Also a file that may be the user's, as they have agreed. Never the input.
  Anything,
};

struct Destination {
  std::string path;
  /// The file that the export is made from.
  std::string input;
  Replace replace = Replace::Exports;
};

/// An export would replace files that may hold the user's work. Nothing has been written.
class WouldLoseWork : public InputError {
 public:
  /// `others` is the number of further such files.
  WouldLoseWork(const std::string& path, Authorship authorship, size_t others = 0);
};

/// Writes a file whole or not at all. If the one before it may have been edited, that is kept, and
/// the result says where. Throws InputError.
std::optional<Diagnostic> writeExport(const Destination& destination, std::string_view bytes);
/// What the name of a module's source map adds to that of the module.
constexpr std::string_view kMapSuffix = ".map";
/// The same for a module and its source map. Neither is written unless both may be.
std::vector<Diagnostic> writeExportAndMap(const Destination& destination, std::string_view bytes,
                                          std::string_view map);

/// Whether `path` is the input under any name.
bool isTheInput(const std::string& path, const std::string& input);
/// Throws InputError if it is.
void refuseToReplaceInput(const std::string& path, const std::string& input);
/// The bytes of a regular file, unless it cannot be read or is far larger than any export.
std::optional<std::string> bytesOnDisk(const std::string& path);

/// The last part of a path. Exports are shared, so they hold no more of it.
std::string baseName(const std::string& path);

}  // namespace aglens::exporting
