#include "pages/held_code.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "export/destination.h"
#include "pages/source_lines.h"
#include "recording/locations.h"

namespace aglens::pages {
namespace {

using PathNames = std::vector<std::pair<std::string, std::string>>;

bool startsPath(std::string_view text, size_t at) {
  return at == 0 || !trace::isWordByte(text[at - 1]);
}

/// "project-old" and "project.bak" are other folders than "project".
bool continuesName(std::string_view rest) {
  if (rest.starts_with('-') || rest.starts_with('.')) rest.remove_prefix(1);
  return !rest.empty() && trace::isWordByte(rest.front());
}

/// Long values are cut short, perhaps in the middle of the path. Only the mark of the cut stays.
void dropCutPath(std::string& text, std::string_view path) {
  constexpr std::string_view kCut = "…";
  for (size_t cut = text.find(kCut); cut != std::string::npos; cut = text.find(kCut, cut + 1)) {
    for (size_t length = std::min(cut, path.size()); length > 1; --length) {
      const size_t start = cut - length;
      if (text.compare(start, length, path, 0, length) != 0 || !startsPath(text, start)) continue;
      text.erase(start, length);
      cut = start;
      break;
    }
  }
}

void renamePaths(Json& data, const PathNames& names) {
  if (data.is_structured()) {
    for (Json& item : data) renamePaths(item, names);
  }
  if (!data.is_string()) return;
  auto& text = data.get_ref<std::string&>();
  for (const auto& [path, name] : names) dropCutPath(text, path);
  for (const auto& [path, name] : names) {
    for (size_t at = text.find(path); at != std::string::npos; at = text.find(path, at)) {
      const std::string_view rest = std::string_view(text).substr(at + path.size());
      const bool isWhole = startsPath(text, at) && (path.ends_with('/') || !continuesName(rest));
      if (isWhole) text.replace(at, path.size(), name);
      at += isWhole ? name.size() : 1;
    }
  }
}

}  // namespace

void HeldCode::hold(size_t file, int firstLine, int lastLine) {
  const int count = run_.files[file]->lines().lineCount();
  for (int line = std::max(firstLine, 1); line <= std::min(lastLine, count); ++line)
    lines_[file].insert(line);
}

void HeldCode::holdAll() {
  for (size_t file = 0; file < run_.files.size(); ++file) {
    const SourceFile& source = *run_.files[file];
    if (source.text().empty()) continue;
    hold(file, 1, source.lines().lineOf(static_cast<uint32_t>(source.text().size()) - 1));
  }
}

Json HeldCode::quote(recording::Site site) {
  if (site) hold(site.file, site.line, site.line);
  return mention(site);
}

Json HeldCode::mention(recording::Site site) const {
  if (!site) return nullptr;
  return {site.file, site.line,
          text::formatLocation(nameOf(site.file), recording::locationOf(run_, site))};
}

Json HeldCode::files() const {
  Json list = Json::array_t(run_.files.size());
  for (const auto& [file, numbers] : lines_) {
    const SourceFile& source = *run_.files[file];
    const SourcePaint paint{.inks = trace::highlight(source.text())};
    Json lines = Json::array();
    for (const int number : numbers) {
      Json& line = lines.emplace_back(sourceLineAsJson(source, number, paint));
      if (source.isNotebook()) line["cell"] = recording::locationOf(run_, {file, number}).cell;
    }
    list[file] = {{"name", nameOf(file)}, {"lines", std::move(lines)}};
  }
  return list;
}

std::string HeldCode::nameOf(size_t file) const {
  const std::string& path = run_.files[file]->path();
  const bool isInFolder = run_.folder.size() > 1 && path.starts_with(run_.folder + '/');
  return isInFolder ? path.substr(run_.folder.size() + 1) : exporting::baseName(path);
}

void HeldCode::shortenPaths(Json& data) const {
  PathNames names;
  for (size_t file = 0; file < run_.files.size(); ++file) {
    if (run_.files[file]->path().starts_with('/'))
      names.emplace_back(run_.files[file]->path(), nameOf(file));
  }
  if (run_.folder.size() > 1)
    names.insert(names.end(), {{run_.folder + '/', ""}, {run_.folder, "."}});
  renamePaths(data, names);
}

}  // namespace aglens::pages
