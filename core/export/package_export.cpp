#include "export/package_export.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "check/project/python_files.h"
#include "export/module_plan.h"
#include "export/module_preamble.h"
#include "export/package_folder.h"
#include "export/source_map.h"
#include "pipeline/decorator_options.h"
#include "semantic/libraries.h"
#include "support/deep_stack.h"
#include "support/disk_state.h"
#include "support/files.h"

namespace aglens::exporting {
namespace {

namespace fs = std::filesystem;

bool liesIn(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

/// History, caches, environments and earlier exports are no part of a program.
bool isLeftOut(const fs::path& folder) {
  constexpr auto kNames =
      std::to_array<std::string_view>({".git", ".hg", ".svn", "__pycache__", ".mypy_cache",
                                       ".pytest_cache", ".ruff_cache", ".tox"});
  return std::ranges::count(kNames, folder.filename().string()) != 0 ||
         fs::exists(folder / "pyvenv.cfg") || fs::exists(folder / "conda-meta") ||
         fs::exists(folder / kPackageListName);
}

class PackageExporter {
 public:
  PackageExporter(const Destination& destination, const PackageRequest& request)
      : input_(destination.input),
        output_(destination.path),
        realInput_(fs::canonical(input_)),
        realOutput_(fs::weakly_canonical(fs::absolute(output_))),
        request_(request) {
    if (liesIn(realInput_, realOutput_)) {
      throw InputError(
          {"an export cannot go into its own input, or a folder that holds it; choose another",
           output_});
    }
    // Its files would be left out of the export, and might then be replaced.
    if (liesIn(realOutput_, realInput_) && fs::is_directory(realOutput_) &&
        !fs::is_empty(realOutput_) && !fs::exists(realOutput_ / kPackageListName)) {
      throw InputError({"this folder is a part of the export's input; choose a new one", output_});
    }
    if (fs::exists(input_ / kPackageListName)) {
      throw InputError(
          {"this is an exported folder already; export the one that it was made from", input_});
    }
  }

  ExportedPackage run() {
    for (const check::ListedFile& file : check::pythonFilesAt({input_}, request_.modules.cancelled))
      python_.insert(fs::path(file.path).lexically_normal());
    addFolder({});
    requireModules();
    const std::vector<InferredProgram> programs = programsOf(modules_, request_.modules);
    for (size_t index = 0; index < modules_.size(); ++index) {
      if (request_.progressed)
        request_.progressed(static_cast<int>(index), static_cast<int>(modules_.size()));
      exportFile(index, programs[index].get());
    }
    for (const fs::path& folder : runtimeFolders_)
      addGenerated(folder / kSharedRuntimeFile, sharedRuntime(request_.modules.runtime));
    return std::move(result_);
  }

 private:
  void stopIfCancelled() const {
    if (request_.modules.cancelled && request_.modules.cancelled())
      throw InputError({"the export was cancelled"});
  }

  void addFolder(const fs::path& folder) {
    stopIfCancelled();
    std::vector<fs::directory_entry> entries(fs::directory_iterator(input_ / folder), {});
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const fs::path name = folder / entry.path().filename();
      if (entry.is_symlink()) {
        add({PackageFile::Kind::Link, name, {}, targetOfLink(name)});
      } else if (entry.is_directory()) {
        if (isLeftOut(entry.path()) || support::leadToOneFile(entry.path(), output_)) continue;
        add({PackageFile::Kind::Folder, name, entry.path()});
        addFolder(name);
      } else if (!entry.is_regular_file()) {
        result_.outcome.risks.push_back(
            {"this is no regular file, so it is left out", entry.path()});
      } else if (name.filename() != ".git") {
        add({PackageFile::Kind::Copied, name, entry.path()});
        if (name.extension() == ".py" && python_.contains(entry.path().lexically_normal()))
          readModule(entry.path());
      }
    }
  }

  void add(PackageFile file) {
    names_.insert(file.name);
    result_.files.push_back(std::move(file));
  }

  /// A link within the input leads to the same place in the output. Any other leads where it did.
  [[nodiscard]] std::string targetOfLink(const fs::path& name) const {
    const fs::path link = realInput_ / name;
    std::error_code loop;
    const fs::path target = fs::weakly_canonical(link.parent_path() / fs::read_symlink(link), loop);
    if (loop) return fs::read_symlink(link);
    bool isExported = liesIn(target, realInput_) && !liesIn(target, realOutput_);
    for (fs::path part = target; isExported && part != realInput_; part = part.parent_path())
      isExported = !isLeftOut(part);
    return isExported ? target.lexically_relative(link.parent_path()) : target;
  }

  void readModule(const fs::path& path) {
    const std::vector<SourcePointer>& edited = request_.modules.edited;
    const auto draft = std::ranges::find_if(edited, [&](const SourcePointer& each) {
      return support::leadToOneFile(each->path(), path);
    });
    PackageFile& file = result_.files.back();
    if (draft != edited.end())
      file = {PackageFile::Kind::Written, file.name, path, (*draft)->toBytes()};
    try {
      modules_.push_back(
          syntax::ParsedModule::parse(draft != edited.end() ? *draft : support::readSource(path),
                                      request_.modules.options.versions));
      filesOfModules_.push_back(result_.files.size() - 1);
      for (const fs::path& part : file.name) importable_.insert(part.stem());
    } catch (const InputError& error) {
      noteCopied(error.diagnostic());
    }
  }

  void noteCopied(Diagnostic cause) {
    cause.message = "this file is copied as it is: " + cause.message;
    result_.outcome.risks.push_back(std::move(cause));
  }

  /// Any one of them may have the stage that is asked for, through a decorator's features.
  void requireModules() const {
    if (modules_.empty() && result_.outcome.risks.empty())
      throw InputError({"there is no Python file in this folder", input_});
    for (const syntax::ModulePointer& module : modules_) {
      std::vector<const syntax::FunctionEntry*> functions;
      for (const syntax::FunctionEntry& function : module->functions())
        functions.push_back(&function);
      try {
        return pipeline::requireStage(request_.modules.stage, *module, functions,
                                      request_.modules.options);
      } catch (const InputError&) {
        if (module == modules_.back()) throw;
      }
    }
  }

  /// The outermost package around a file, so that the runtime is installed along with it; or else
  /// the top of the export.
  [[nodiscard]] fs::path runtimeFolderOf(const fs::path& name) const {
    fs::path found;
    for (fs::path folder = name; !folder.empty();) {
      folder = folder.parent_path();
      if (names_.contains(folder / "__init__.py")) found = folder;
    }
    return found;
  }

  /// `depth` is 1 for an import in a file at the top of the export.
  [[nodiscard]] bool isExported(std::string_view path, std::ptrdiff_t depth) const {
    const size_t dots = path.find_first_not_of('.');
    return dots > 0 ? std::cmp_less_equal(dots, depth)
                    : importable_.contains(semantic::splitFirst(path).first);
  }

  void exportFile(size_t index, const inference::Inference* program) {
    PackageFile& file = result_.files[filesOfModules_[index]];
    const fs::path folder = runtimeFolderOf(file.name);
    const auto depthOf = [](const fs::path& path) {
      return std::distance(path.begin(), path.end());
    };
    ExportedModule module;
    try {
      const auto [known, isNew] = graphsMayBeOff_.try_emplace(program);
      if (isNew) known->second = graphsMayBeOffIn(program);
      module = exportPackageModule(
          modules_[index], request_.modules, program,
          {static_cast<int>(depthOf(file.name) - depthOf(folder) - 1),
           [&](std::string_view path) { return isExported(path, depthOf(file.name)); },
           known->second});
    } catch (const InputError& error) {
      stopIfCancelled();
      return noteCopied(error.diagnostic());
    }
    result_.outcome.add(module);
    if (!module.differs) return;
    if (module.importsSharedRuntime) runtimeFolders_.insert(folder);
    file.kind = PackageFile::Kind::Written;
    file.text = module.code.text();
    if (!request_.withSourceMaps) return;
    const fs::path name = file.name.string().append(kMapSuffix);
    addGenerated(name, sourceMap(module.code, *module.source, file.name.filename(),
                                 sourceUrl(file.original, output_ / name)));
  }

  void addGenerated(const fs::path& name, std::string text) {
    if (names_.contains(name))
      throw InputError(
          {"the export needs this name for a file of its own; rename yours", input_ / name});
    add({PackageFile::Kind::Written, name, {}, std::move(text)});
  }

  fs::path input_;
  fs::path output_;
  fs::path realInput_;
  fs::path realOutput_;
  const PackageRequest& request_;
  /// The files that `check` would read. One in a hidden folder, say, is only copied.
  std::set<fs::path> python_;
  std::set<fs::path> names_;
  std::vector<syntax::ModulePointer> modules_;
  std::vector<size_t> filesOfModules_;
  std::set<fs::path> runtimeFolders_;
  /// The names with which an import of one of the modules may start.
  std::set<std::string, std::less<>> importable_{realInput_.filename()};
  std::map<const inference::Inference*, bool> graphsMayBeOff_;
  ExportedPackage result_;
};

}  // namespace

ExportedPackage exportPackage(const Destination& destination, const PackageRequest& request) {
  ExportedPackage package;
  try {
    support::withDeepStack([&] { package = PackageExporter(destination, request).run(); });
  } catch (const fs::filesystem_error& error) {
    throw InputError({"cannot read: " + error.code().message(), error.path1()});
  }
  return package;
}

}  // namespace aglens::exporting
