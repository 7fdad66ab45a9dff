#include "semantic/imports.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "semantic/inheritance.h"
#include "semantic/libraries.h"
#include "support/deep_stack.h"
#include "support/files.h"

namespace aglens::semantic {
namespace {

// Modules can import each other's names in a cycle, and so can classes inherit.
constexpr size_t kMaxSteps = 5000;
constexpr size_t kMaxDepth = 100;

}  // namespace

/// One question to `find`. Each step is given what is left of the path, and may end at a class.
class Imports::Search {
 public:
  using Result = std::optional<ImportedFunction>;

  explicit Search(Imports& imports) : imports_(imports) {}

  Result followPath(std::string_view path, const std::string& importer) {
    const auto [module, rest] = startOf(path, importer);
    return inModule(module, rest);
  }

  /// A later `import *` hides an earlier one, except that of a back end for TensorFlow.
  Result inStarImports(const std::string& file, std::string_view path) {
    std::vector<std::string> stars = imports_.exportsAt(file).starImports;
    std::erase_if(stars, goesThroughTensorFlow);
    std::ranges::copy_if(imports_.exportsAt(file).starImports, std::back_inserter(stars),
                         goesThroughTensorFlow);
    for (auto star = stars.rbegin(); star != stars.rend(); ++star) {
      auto [module, rest] = startOf(*star, file);
      for (; !rest.empty(); rest = splitFirst(rest).second) {
        module = imports_.finder_.submodule(module, splitFirst(rest).first);
      }
      if (!module.file.empty() &&
          !imports_.exportsAt(module.file.string()).offersToStar(splitFirst(path).first)) {
        continue;
      }
      if (Result found = inModule(module, path)) return found;
    }
    return std::nullopt;
  }

  [[nodiscard]] const Exports::Definition& definitionAt(const std::string& file,
                                                        uint32_t offset) const {
    return imports_.exportsAt(file).definitions.at(offset);
  }

 private:
  /// A file, and the offset of a class in it.
  using Class = std::pair<std::string, uint32_t>;

  /// The module at which a path starts, if it is in reach, and the rest of the path.
  std::pair<ModuleLocation, std::string_view> startOf(std::string_view path,
                                                      const std::string& importer) {
    const size_t dots = std::min(path.find_first_not_of('.'), path.size());
    if (dots > 0) return {ModuleFinder::enclosingPackage(importer, dots), path.substr(dots)};
    const auto [name, rest] = splitFirst(path);
    const ModuleLocation& module = imports_.finder_.topLevel(name, importer);
    return {module, rest};
  }

  /// `pkg.step` can be a name of the package, and `pkg.step.helper` a name of its submodule.
  Result inModule(const ModuleLocation& module, std::string_view path) {
    if (path.empty()) return std::nullopt;
    const auto [name, rest] = splitFirst(path);
    const std::string file = module.file.string();
    // In `from .step import step`, the first is the submodule, since the name is not yet bound.
    if (!file.empty() && !failed_.contains({file, std::string(path)}) && mayStep() &&
        underway_.emplace(file, name).second) {
      const Exports::Names& names = imports_.exportsAt(file).names;
      const auto own = names.find(name);
      Result found =
          own != names.end() ? followValue(own->second, file, rest) : inStarImports(file, path);
      underway_.erase({file, std::string(name)});
      if (found) return found;
      failed_.emplace(file, path);
    }
    const ModuleLocation& submodule = imports_.finder_.submodule(module, name);
    return submodule.exists() ? inModule(submodule, rest) : std::nullopt;
  }

  Result followValue(const Exports::Value& value, const std::string& file, std::string_view rest) {
    if (rest.empty() && value.instance) rest = "__call__";
    Result found;
    if (value.definition) {
      found = inDefinition(file, *value.definition, rest);
    } else if (!value.path.empty()) {
      found = followPath(rest.empty() ? value.path : dotted(value.path, rest), file);
    }
    if (found) {
      found->exempt |= value.exempt;
      found->wrapped |= value.wrapped;
    }
    return found;
  }

  Result inDefinition(const std::string& file, uint32_t offset, std::string_view path) {
    const Exports::Definition& definition = definitionAt(file, offset);
    if (path.empty()) return Result({{}, file, offset, definition.line});
    if (!definition.isClass || !mayStep()) return std::nullopt;
    ++classDepth_;
    Result found = inClass({file, offset}, path);
    --classDepth_;
    return found;
  }

  Result inClass(const Class& type, std::string_view path) {
    const auto [name, rest] = splitFirst(path);
    for (const auto& [file, offset] :
         lookupOrder(type, [this](const Class& next) { return basesOf(next); })) {
      const Exports::Names& members = definitionAt(file, offset).members;
      if (const auto own = members.find(name); own != members.end()) {
        return followValue(own->second, file, rest);
      }
    }
    return std::nullopt;
  }

  std::vector<Class> basesOf(const Class& type) {
    std::vector<Class> bases;
    for (const Exports::Value& base : definitionAt(type.first, type.second).bases) {
      if (const Result found = followValue(base, type.first, "")) {
        bases.emplace_back(found->file, found->offset);
      }
    }
    return bases;
  }

  bool mayStep() { return ++steps_ < kMaxSteps && underway_.size() + classDepth_ < kMaxDepth; }

  Imports& imports_;
  size_t steps_ = 0;
  size_t classDepth_ = 0;
  /// The paths that a file does not give. Many `import *` can lead to the same file.
  std::set<std::pair<std::string, std::string>> failed_;
  /// The names that are being followed, each with its file.
  std::set<std::pair<std::string, std::string>> underway_;
};

std::string Imports::keyOf(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored).lexically_normal().string();
}

void Imports::add(const std::string& path, Exports exports) {
  const std::string file = keyOf(path);
  finder_.notePackageOf(file);
  added_.insert_or_assign(file, std::move(exports));
}

std::optional<ImportedFunction> Imports::find(std::string_view path, const std::string& importer) {
  const std::string file = keyOf(importer);
  Search search(*this);
  // A model cannot tell which `import *` gives a name, and puts it down to the last.
  const std::vector<std::string>& stars = exportsAt(file).starImports;
  const std::string lastStar = stars.empty() ? "" : dotted(stars.back(), "");
  Search::Result found;
  if (!stars.empty() && path.starts_with(lastStar)) {
    found = search.inStarImports(file, path.substr(lastStar.size()));
  }
  if (!found) found = search.followPath(path, file);
  return found && search.definitionAt(found->file, found->offset).isClass ? std::nullopt : found;
}

const Exports& Imports::exportsAt(const std::string& file) {
  if (const auto added = added_.find(file); added != added_.end()) return added->second;
  const auto [known, isNew] = read_.try_emplace(file);
  if (!isNew) return known->second;
  try {
    const syntax::ModulePointer module = syntax::ParsedModule::parse(support::readSource(file));
    support::withDeepStack(
        [&exports = known->second, &module] { exports = exportsOf(Model::of(*module)); });
  } catch (const InputError&) {  // NOLINT(*-empty-catch): what cannot be imported exports nothing.
  }
  return known->second;
}

}  // namespace aglens::semantic
