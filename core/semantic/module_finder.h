#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace aglens::semantic {

/// A module or a package on disk. Both members are empty if there is none.
struct ModuleLocation {
  /// Its code: `name.py` or `name/__init__.py`. A namespace package has none.
  std::filesystem::path file;
  /// Where its submodules are.
  std::vector<std::filesystem::path> folders;

  [[nodiscard]] bool exists() const { return !file.empty() || !folders.empty(); }
};

/// Finds modules as `import` does, and remembers its answers. All paths are absolute.
///
/// A file does not show `sys.path`, so an absolute import is looked for where people run programs
/// from: the folder that holds the importer's outermost package, the importer's own folder, each
/// folder above those and its `src`, and last among the packages that `notePackageOf` has seen.
/// A well-known library gives way only to the first and the last of those.
class ModuleFinder {
 public:
  /// Takes the outermost package around a file for installed.
  void notePackageOf(const std::filesystem::path& file);

  const ModuleLocation& topLevel(std::string_view name, const std::filesystem::path& importer);
  const ModuleLocation& submodule(const ModuleLocation& package, std::string_view name);
  /// The package that `from . import …`, or a form with more dots, means.
  static ModuleLocation enclosingPackage(const std::filesystem::path& importer, size_t dots);

 private:
  using Key = std::pair<std::string, std::string>;

  std::map<Key, ModuleLocation> topLevel_;
  std::map<Key, ModuleLocation> submodules_;
  /// The folder that holds each installed package.
  std::map<std::string, std::filesystem::path, std::less<>> installed_;
};

}  // namespace aglens::semantic
