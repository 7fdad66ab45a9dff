#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/diagnostic.h"
#include "text/line_table.h"

namespace aglens {

class SourceFile;
using SourcePointer = std::shared_ptr<const SourceFile>;

/// A user's Python as UTF-8 with "\n" line ends, and what it takes to save it as it was stored.
/// Every Span of the user's code counts bytes of `text()`. For a notebook, see text/notebook.h.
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
  /// This file under another name, for "Save as". The name decides whether it is a notebook.
  [[nodiscard]] SourcePointer withPath(std::string path) const;
  /// The bytes to save, in the encoding and line ends that were read. Throws InputError.
  [[nodiscard]] std::string toBytes() const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const LineTable& lines() const { return lines_; }
  [[nodiscard]] bool isNotebook() const { return isNotebook_; }
  /// The place to show to people, which in a notebook names the cell.
  [[nodiscard]] Location locate(uint32_t offset) const;
  [[nodiscard]] Diagnostic diagnose(Span span, std::string message) const;

 private:
  struct Storage;
  struct CellStart {
    int number = 0;
    /// The line of its heading.
    int line = 0;
  };

  static SourcePointer make(std::string path, std::string text,
                            std::shared_ptr<const Storage> storage);

  std::string path_;
  std::string text_;
  LineTable lines_;
  std::shared_ptr<const Storage> storage_;
  bool isNotebook_ = false;
  std::vector<CellStart> cells_;
};

}  // namespace aglens
