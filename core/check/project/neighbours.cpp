#include "check/project/neighbours.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "check/project/python_files.h"

namespace aglens::check {
namespace {

/// A repository may hold a home folder, or a dataset.
constexpr int kMostFolders = 2000;

bool hasEntry(const std::filesystem::path& folder, std::string_view name) {
  std::error_code ignored;
  return std::filesystem::exists(folder / name, ignored);
}

}  // namespace

std::filesystem::path projectRootOf(std::filesystem::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::ranges::any_of(std::array{".git", "pyproject.toml", "setup.py", "setup.cfg"},
                            [&](std::string_view name) { return hasEntry(folder, name); }))
      return folder;
  }
  return {};
}

std::set<std::string> neighboursOf(const std::vector<std::string>& files,
                                   const std::function<bool()>& cancelled) {
  std::set<std::filesystem::path> folders;
  for (const std::string& file : files) folders.insert(std::filesystem::path(file).parent_path());
  // Each is a folder, and how many folders to read from there on.
  std::set<std::pair<std::string, int>> searches;
  for (std::filesystem::path folder : folders) {
    const std::filesystem::path root = projectRootOf(folder);
    std::filesystem::path package;
    for (; folder.has_relative_path() && hasEntry(folder, "__init__.py");
         folder = folder.parent_path())
      package = folder;
    // The nearest files count even where the project is too large to read.
    searches.emplace(folder, 1);
    if (!package.empty()) searches.emplace(package, kMostFolders);
    if (!root.empty()) searches.emplace(root, kMostFolders);
    if (root.empty() && package.empty()) searches.emplace(folder.parent_path(), 1);
  }
  std::set<std::string> neighbours;
  for (const auto& [folder, most] : searches) {
    int left = most;
    const auto isDone = [&] { return --left < 0 || (cancelled && cancelled()); };
    for (ListedFile& file : pythonFilesAt({folder}, isDone)) {
      if (file.foundInFolder) neighbours.insert(std::move(file.path));
    }
  }
  return neighbours;
}

}  // namespace aglens::check
