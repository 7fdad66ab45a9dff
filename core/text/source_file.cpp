#include "text/source_file.h"

#include "text/files.h"

namespace aglens {

SourcePointer SourceFile::read(const std::string& path) {
  return fromBytes(path, readFile(path));
}

SourcePointer SourceFile::fromBytes(std::string path, std::string bytes) {
  return fromText(std::move(path), std::move(bytes));
}

SourcePointer SourceFile::fromText(std::string path, std::string text) {
  auto file = std::make_shared<SourceFile>();
  file->path_ = std::move(path);
  file->text_ = std::move(text);
  file->lines_ = LineTable(file->text_);
  return file;
}

SourcePointer SourceFile::withText(std::string text) const {
  return fromText(path_, std::move(text));
}

std::string SourceFile::toBytes() const {
  return text_;
}

Location SourceFile::locate(uint32_t offset) const {
  return lines_.locate(offset);
}

Diagnostic SourceFile::diagnose(Span span, std::string message) const {
  return {std::move(message), path_, locate(span.begin), span};
}

}  // namespace aglens
