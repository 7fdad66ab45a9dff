#include "text/source_file.h"

#include <algorithm>
#include <optional>

#include "text/encoding.h"
#include "text/files.h"
#include "text/notebook.h"
#include "text/pasted_code.h"

namespace aglens {
namespace {

bool namesNotebook(std::string_view path) {
  return path.ends_with(".ipynb") || path.ends_with(".IPYNB");
}

/// Pipes and copies have no telling name, and as Python this would be one useless dictionary.
bool looksLikeNotebook(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '{' &&
         text[text.find_last_not_of(" \t\r\n")] == '}' &&
         text.find("\"nbformat\"") != std::string_view::npos;
}

}  // namespace

/// How the file was stored when it was read.
struct SourceFile::Storage {
  TextFormat format;
  std::optional<Notebook> notebook;
  /// The bytes, if line ends or an encoding were changed: an unedited file is saved exactly.
  std::string bytes;
};

SourcePointer SourceFile::read(const std::string& path) {
  return fromBytes(path, readFile(path));
}

SourcePointer SourceFile::fromBytes(std::string path, std::string bytes) try {
  auto storage = std::make_shared<Storage>();
  std::string text = decodePython(bytes, storage->format);
  if (namesNotebook(path) || looksLikeNotebook(text)) {
    text = storage->notebook.emplace(std::move(bytes)).text();
  } else if (path == "-") {
    text = tidyPastedCode(text);
  } else if (text != bytes) {
    storage->bytes = std::move(bytes);
  }
  return make(path, std::move(text), std::move(storage));
} catch (const StorageFault& fault) {
  throw InputError({fault.what(), std::move(path), fault.location()});
}

SourcePointer SourceFile::fromText(std::string path, std::string text) {
  return make(std::move(path), std::move(text), std::make_shared<Storage>());
}

SourcePointer SourceFile::withText(std::string text) const {
  return make(path_, std::move(text), storage_);
}

SourcePointer SourceFile::withPath(std::string path) const {
  if (storage_->notebook && !namesNotebook(path)) return fromText(std::move(path), text_);
  return make(std::move(path), text_, storage_);
}

SourcePointer SourceFile::make(std::string path, std::string text,
                               std::shared_ptr<const Storage> storage) {
  auto file = std::make_shared<SourceFile>();
  file->isNotebook_ = storage->notebook || namesNotebook(path);
  file->path_ = std::move(path);
  file->text_ = std::move(text);
  unifyLineEnds(file->text_);
  file->lines_ = LineTable(file->text_);
  file->storage_ = std::move(storage);
  if (file->isNotebook_) {
    for (const CellHeading& heading : findCellHeadings(file->text_)) {
      file->cells_.push_back({heading.number, file->lines_.lineOf(heading.line.begin)});
    }
  }
  return file;
}

std::string SourceFile::toBytes() const try {
  if (const auto& notebook = storage_->notebook) return notebook->toJson(text_);
  if (isNotebook_) return Notebook::jsonFor(text_);
  TextFormat unused;
  const bool unedited = !storage_->bytes.empty() && decodePython(storage_->bytes, unused) == text_;
  return unedited ? storage_->bytes : encodePython(text_, storage_->format);
} catch (const StorageFault& fault) {
  throw InputError({fault.what(), path_, fault.location()});
}

Location SourceFile::locate(uint32_t offset) const {
  Location location = lines_.locate(offset);
  const auto next = std::ranges::upper_bound(cells_, location.line, {}, &CellStart::line);
  if (next != cells_.begin()) {
    location.cell = (next - 1)->number;
    location.line = std::max(1, location.line - (next - 1)->line);
  }
  return location;
}

Diagnostic SourceFile::diagnose(Span span, std::string message) const {
  return {std::move(message), path_, locate(span.begin), span};
}

}  // namespace aglens
