#include "check/project/programs.h"

#include <deque>
#include <numeric>
#include <unordered_map>

#include "check/project/module_cache.h"
#include "check/project/neighbours.h"
#include "check/project/requirements.h"
#include "semantic/imports.h"
#include "support/in_order.h"

namespace aglens::check {
namespace {

/// Checking one file of a huge project must not take as long as checking all of it.
constexpr size_t kMostImporters = 300;
constexpr size_t kMostImported = 1500;

/// The modules to check and those that give them context, with the imports between them.
class ImportGraph {
 public:
  struct File {
    std::string key;
    syntax::ModulePointer module;
    std::vector<std::string> imports;
  };

  explicit ImportGraph(const CheckOptions& options)
      : options_(options),
        cache_(options.cache ? options.cache : std::make_shared<ModuleCache>()) {}

  /// The given modules come first.
  std::deque<File> files;
  /// It knows their packages, and has nothing else to copy.
  semantic::ModuleFinder finder;

  void build(const std::vector<syntax::ModulePointer>& modules) {
    std::vector<std::string> saved;
    for (const syntax::ModulePointer& module : modules) {
      const std::string key = module ? semantic::Imports::keyOf(module->source().path()) : "";
      std::error_code ignored;
      const bool isSaved = std::filesystem::is_regular_file(key, ignored);
      if (isSaved && indices_.try_emplace(key, files.size()).second) saved.push_back(key);
      if (isSaved) finder.notePackageOf(key);
      files.push_back({isSaved ? key : "", module});
    }
    searcher_ = finder;
    for (File& file : files) {
      if (!file.key.empty()) file.imports = inference::importedFiles(*file.module, searcher_);
    }
    addImporters(saved);
    addImported();
  }

  /// For each file, the first of those that imports connect it with.
  [[nodiscard]] std::vector<size_t> leaders() const {
    std::vector<size_t> leader(files.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](size_t file) {
      while (leader[file] != file) file = leader[file] = leader[leader[file]];
      return file;
    };
    for (size_t file = 0; file < files.size(); ++file) {
      for (const std::string& key : files[file].imports) {
        const auto other = indices_.find(key);
        if (other == indices_.end()) continue;
        const size_t left = find(file);
        const size_t right = find(other->second);
        leader[std::max(left, right)] = std::min(left, right);
      }
    }
    for (size_t file = 0; file < files.size(); ++file) leader[file] = find(file);
    return leader;
  }

 private:
  [[nodiscard]] File load(const std::string& key) {
    File file{key, cache_->moduleAt(key)};
    if (file.module) file.imports = inference::importedFiles(*file.module, searcher_);
    return file;
  }

  void add(File file) {
    indices_.emplace(file.key, files.size());
    files.push_back(std::move(file));
  }

  /// Only a file whose imports mention a module's name is parsed to see whether it does import it.
  void addImporters(std::vector<std::string> imported) {
    std::unordered_multimap<std::string, std::string> mentions;
    for (const std::string& key : neighboursOf(imported, options_.cancelled)) {
      if (indices_.contains(key) || options_.isCancelled()) continue;
      for (std::string& word : cache_->importWordsAt(key)) mentions.emplace(std::move(word), key);
    }
    const size_t most = imported.size() + kMostImporters;
    for (size_t next = 0; next < imported.size(); ++next) {
      const std::filesystem::path path = imported[next];
      const std::filesystem::path name = path.stem() == "__init__" ? path.parent_path() : path;
      std::set<std::string> candidates;
      for (auto [each, end] = mentions.equal_range(name.stem()); each != end; ++each)
        candidates.insert(each->second);
      for (const std::string& key : candidates) {
        if (imported.size() == most || options_.isCancelled()) return;
        if (indices_.contains(key)) continue;
        File file = load(key);
        if (std::ranges::count(file.imports, path.string()) == 0) continue;
        add(std::move(file));
        imported.push_back(key);
      }
    }
  }

  void addImported() {
    const size_t most = files.size() + kMostImported;
    // NOLINTNEXTLINE(modernize-loop-convert): the files grow meanwhile.
    for (size_t next = 0; next < files.size(); ++next) {
      for (const std::string& key : files[next].imports) {
        if (files.size() == most || options_.isCancelled()) return;
        if (!indices_.contains(key)) add(load(key));
      }
    }
  }

  const CheckOptions& options_;
  std::shared_ptr<ModuleCache> cache_;
  semantic::ModuleFinder searcher_;
  std::unordered_map<std::string, size_t> indices_;
};

bool mentionsTensorFlow(const syntax::ModulePointer& module) {
  const std::string_view text = module->source().text();
  return std::ranges::any_of(std::array{"tensorflow", "keras", "tf."}, [&](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  });
}

}  // namespace

std::vector<Program> inferPrograms(const std::vector<syntax::ModulePointer>& modules,
                                   const CheckOptions& options, int jobs) {
  ImportGraph graph(options);
  graph.build(modules);
  const std::vector<size_t> leaders = graph.leaders();
  std::vector<std::vector<syntax::ModulePointer>> members(modules.size());
  std::vector<inference::Settings> settings(modules.size(),
                                            {options.conversion.recursive, {}, options.cancelled});
  Requirements requirements;
  const Versions& versions = options.conversion.versions;
  for (size_t file = 0; file < leaders.size(); ++file) {
    const syntax::ModulePointer& module = graph.files[file].module;
    if (!module) continue;
    members[leaders[file]].push_back(module);
    if (leaders[file] == file) {
      const Required required = requirements.of(graph.files[file].key);
      settings[file].keras = has(versions, syntax::Trait::HasKeras3) ? required.keras : 2;
      settings[file].allowsVariablesInDatasets =
          required.isBeforeStrictDatasets ||
          !has(versions, syntax::Trait::RetracesDatasetFunctions);
    }
    if (options.all && file < modules.size())
      settings[leaders[file]].hypothetical.insert(module.get());
  }
  std::vector<Program> programs(modules.size());
  support::runInOrder(modules.size(), jobs, [&](size_t file) -> std::function<void()> {
    if (options.all ? !members[file].empty()
                    : std::ranges::any_of(members[file], mentionsTensorFlow)) {
      programs[file] =
          std::make_shared<inference::Inference>(members[file], graph.finder, settings[file]);
    }
    return [] {};
  });
  for (size_t file = 0; file < modules.size(); ++file) programs[file] = programs[leaders[file]];
  return programs;
}

const inference::ModuleFacts& factsOf(const Program& program, const syntax::ParsedModule& module) {
  static const inference::ModuleFacts kNothing;
  return program ? program->factsOf(module) : kNothing;
}

}  // namespace aglens::check
