#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "text/diagnostic.h"
#include "text/line_table.h"

namespace aglens {

class SourceFile;
using SourcePointer = std::shared_ptr<const SourceFile>;

/// A user's Python as UTF-8 with "\n" line ends, and what it takes to save it as it was stored.
/// Every Span of the user's code counts bytes of `text()`.
class SourceFile {
 public:
  /// Reads a file as Python does, or standard input for "-". Throws InputError.
  static SourcePointer read(const std::string& path);
  /// The same for bytes already in hand. Throws InputError.
  static SourcePointer fromBytes(std::string path, std::string bytes);
  /// Text that is already decoded, such as an editor's.
  static SourcePointer fromText(std::string path, std::string text);

  /// This file after an edit: the same path and way of storing, with other text.
  [[nodiscard]] SourcePointer withText(std::string text) const;
  /// The bytes to save, in the encoding and line ends that were read. Throws InputError.
  [[nodiscard]] std::string toBytes() const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const LineTable& lines() const { return lines_; }
  [[nodiscard]] bool isNotebook() const { return path_.ends_with(".ipynb"); }
  /// The place to show to people, which in a notebook names the cell.
  [[nodiscard]] Location locate(uint32_t offset) const;
  [[nodiscard]] Diagnostic diagnose(Span span, std::string message) const;

 private:
  std::string path_;
  std::string text_;
  LineTable lines_;
};

}  // namespace aglens
