#pragma once

#include <string>
#include <string_view>

#include "opgen/problems.h"
#include "opgen/read/text_fields.h"
#include "text/encoding.h"
#include "text/line_table.h"

namespace google::protobuf {
class Message;
}

namespace aglens::opgen {

/// A file of definitions. A binary one has no text, so its diagnostics have no line.
class DefinitionFile {
 public:
  DefinitionFile(std::string path, std::string text)
      : path_(std::move(path)), text_(std::move(text)), lines_(text_) {}
  DefinitionFile(const DefinitionFile&) = delete;
  DefinitionFile& operator=(const DefinitionFile&) = delete;
  ~DefinitionFile() = default;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const text::LineTable& lines() const { return lines_; }

  /// The message starts with the name of `op`, if that is not empty.
  [[nodiscard]] Diagnostic diagnose(std::string_view op, Span span, std::string_view message) const;

 private:
  std::string path_;
  std::string text_;
  text::LineTable lines_;
};

bool isUtf8(std::string_view bytes);

/// Text without a byte order mark and with "\n" line ends. Throws InputError unless it is UTF-8.
std::string decodeDefinitions(const std::string& path, std::string_view bytes,
                              text::TextFormat* format = nullptr);

struct ParsedEntry {
  /// The value of its `nameField`, even if the rest is broken.
  std::string name;
  Problems problems;
  /// A field that has a name but no known number, and so cannot be stored as binary.
  std::optional<Span> textOnlyField;
};

/// Reads one `op { … }` into `message`. Fields given by an unknown number are kept in it.
ParsedEntry parseEntry(const DefinitionFile& file, const TextEntry& entry,
                       std::string_view nameField, google::protobuf::Message& message);

/// Keeps a field such as `99: 5` among the unknown fields of `message`; false if it is malformed.
bool keepNumberedField(std::string_view text, const TextField& field,
                       google::protobuf::Message& message);

/// Protobuf's text format, in a form from which `parseEntry` restores unknown fields exactly.
std::string printForEditing(const google::protobuf::Message& message);

}  // namespace aglens::opgen
