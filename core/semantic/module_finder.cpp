#include "semantic/module_finder.h"

#include "semantic/libraries.h"

namespace aglens::semantic {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPackageFile = "__init__.py";

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// The outermost package that is or holds `folder`; empty if that is no package.
fs::path outermostPackage(fs::path folder) {
  fs::path package;
  for (; folder.has_relative_path() && isFile(folder / kPackageFile);
       folder = folder.parent_path()) {
    package = folder;
  }
  return package;
}

/// A module or a regular package in any folder comes before the parts of a namespace package.
ModuleLocation search(const std::vector<fs::path>& folders, std::string_view name) {
  ModuleLocation parts;
  for (const fs::path& folder : folders) {
    const fs::path package = folder / name;
    if (isFile(package / kPackageFile)) return {package / kPackageFile, {package}};
    if (fs::path module = fs::path(package).concat(".py"); isFile(module)) return {module};
    if (std::error_code ignored; fs::is_directory(package, ignored))
      parts.folders.push_back(package);
  }
  return parts;
}

}  // namespace

void ModuleFinder::notePackageOf(const fs::path& file) {
  const fs::path package = outermostPackage(file.parent_path());
  if (!package.empty()) installed_.try_emplace(package.filename().string(), package.parent_path());
}

const ModuleLocation& ModuleFinder::topLevel(std::string_view name, const fs::path& importer) {
  const fs::path own = importer.parent_path();
  const auto [known, isNew] = topLevel_.try_emplace({own.string(), std::string(name)});
  if (!isNew) return known->second;
  const fs::path package = outermostPackage(own);
  fs::path folder = package.empty() ? own : package.parent_path();
  std::vector<fs::path> roots{folder};
  // `import math` in `pkg/ops.py` does not mean `pkg/math.py`.
  if (!isInLibrary(name)) {
    if (folder != own) roots.push_back(own);
    for (roots.push_back(folder / "src"); folder.has_relative_path();
         roots.push_back(folder / "src")) {
      // A repository's own folder hides a package of that name that only lies beside it.
      std::error_code ignored;
      if (fs::exists(folder / ".git", ignored) && search(roots, name).exists()) break;
      folder = folder.parent_path();
      roots.push_back(folder);
    }
  }
  if (const auto found = installed_.find(name); found != installed_.end()) {
    roots.push_back(found->second);
  }
  return known->second = search(roots, name);
}

const ModuleLocation& ModuleFinder::submodule(const ModuleLocation& package,
                                              std::string_view name) {
  std::string folders;
  for (const fs::path& folder : package.folders) folders.append(folder.native()).push_back('\0');
  const auto [known, isNew] = submodules_.try_emplace({std::move(folders), std::string(name)});
  if (isNew) known->second = search(package.folders, name);
  return known->second;
}

ModuleLocation ModuleFinder::enclosingPackage(const fs::path& importer, size_t dots) {
  fs::path folder = importer;
  for (; dots > 0; --dots) folder = folder.parent_path();
  return {isFile(folder / kPackageFile) ? folder / kPackageFile : fs::path(), {folder}};
}

}  // namespace aglens::semantic
