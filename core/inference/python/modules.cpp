#include <filesystem>

#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "semantic/imports.h"
#include "semantic/libraries.h"

namespace aglens::inference {
namespace {

using semantic::ModuleFinder;
using semantic::ModuleLocation;
using semantic::splitFirst;

/// What one module or one function that nothing calls may take, beside its own length.
constexpr int64_t kFuelOfStatement = 200'000;
constexpr int kDeepestImport = 3000;

bool isTensorFlowOrKeras(std::string_view path) {
  return splitFirst(path).first == "tensorflow" || canonicalName(path).second != 0;
}

/// The packages and the module of a dotted path, outermost first, as far as they are on disk.
/// The table speaks for TensorFlow and its like, even where their source is at hand.
std::vector<ModuleLocation> locate(ModuleFinder& finder, std::string_view path,
                                   const std::filesystem::path& importer) {
  std::vector<ModuleLocation> chain;
  const size_t dots = std::min(path.find_first_not_of('.'), path.size());
  if (dots > 0) {
    chain.push_back(ModuleFinder::enclosingPackage(importer, dots));
    path.remove_prefix(dots);
  } else {
    const auto [name, rest] = splitFirst(path);
    const ModuleLocation& top = finder.topLevel(name, importer);
    const bool isShadowed = !top.file.empty() && top.folders.empty() && top.file != importer;
    if (!top.exists() || (semantic::isInLibrary(name) && !isShadowed) || isTensorFlowOrKeras(name))
      return {};
    chain.push_back(top);
    path = rest;
  }
  for (; !path.empty(); path = splitFirst(path).second) {
    chain.push_back(finder.submodule(chain.back(), splitFirst(path).first));
    if (!chain.back().exists()) return {};
  }
  return chain;
}

/// Null if the file is not among those that are followed.
Module* moduleAt(State& state, const ModuleLocation& location) {
  if (!location.exists()) return nullptr;
  const std::string key =
      (location.file.empty() ? location.folders.front() : location.file).string();
  if (const auto known = state.modulesByPath.find(key); known != state.modulesByPath.end())
    return known->second;
  if (!location.file.empty()) return nullptr;
  Module& package = state.modules.emplace_back();
  package.location = location;
  Object& object = state.object({});
  object.module = &package;
  package.value = state.valueOf(Sort::Module, object);
  return state.modulesByPath[key] = &package;
}

/// What `import path` loads last, or with `wantsFirst` the package that it binds.
Value imported(State& state, std::string_view path, bool wantsFirst) {
  const std::vector<ModuleLocation> chain =
      locate(state.finder, path, state.module().location.file);
  if (chain.empty() && path.starts_with('.')) return unknown();
  if (chain.empty()) return libraryName(state, wantsFirst ? splitFirst(path).first : path);
  Value first = nullptr;
  Value last = nullptr;
  for (const ModuleLocation& location : chain) {
    Module* module = moduleAt(state, location);
    if (module != nullptr) runModule(state, *module);
    last = module != nullptr ? module->value : unknown();
    if (first == nullptr) first = last;
  }
  return wantsFirst ? first : last;
}

semantic::ScopeId frameScopeOf(const semantic::Scopes& scopes, semantic::ScopeId scope) {
  using enum syntax::SymbolTable::ScopeKind;
  while (scopes[scope].kind != Module && scopes[scope].kind != Class &&
         scopes[scope].kind != Function)
    scope = scopes[scope].parent;
  return scope;
}

/// The other packages that AutoGraph leaves alone are in the table, and their source is not read.
std::string_view exemptPackageOf(const std::filesystem::path& file) {
  for (const std::string_view package : {"tensorflow_probability", "tensorflow_datasets.core"}) {
    std::string folder = '/' + std::string(package) + '/';
    std::ranges::replace(folder, '.', '/');
    const size_t start = file.string().rfind(folder);
    std::error_code ignored;
    if (start != std::string::npos &&
        std::filesystem::exists(file.string().substr(0, start) + folder + "__init__.py", ignored))
      return package;
  }
  return {};
}

bool importsLibrary(const Node* statement, const std::function<bool(std::string_view)>& isWanted) {
  if (statement->is(Kind::ImportFrom)) return isWanted(statement->text);
  if (statement->is(Kind::Import)) {
    return std::ranges::any_of(statement->names(),
                               [&](const Node* alias) { return isWanted(alias->text); });
  }
  bool imports = false;
  if (statement->holdsStatements() && !statement->isDefinition()) {
    syntax::forEachChild(statement, [&](const Node* child) {
      imports = imports || importsLibrary(child, isWanted);
    });
  }
  return imports;
}

}  // namespace

std::optional<bool> outcomeForTensorFlow(const Node* branch) {
  const auto imports = [](ConstNodeList block, const auto& isWanted) {
    return std::ranges::any_of(block,
                               [&](const Node* each) { return importsLibrary(each, isWanted); });
  };
  const auto isOtherBackend = [](std::string_view path) {
    return std::ranges::any_of(std::array{"torch", "jax", "paddle", "mindspore", "mxnet", "theano"},
                               [&](std::string_view name) { return path.find(name) != path.npos; });
  };
  if (branch->orElse().empty()) return std::nullopt;
  const bool outcome = imports(branch->body(), isTensorFlowOrKeras);
  const ConstNodeList other = outcome ? branch->orElse() : branch->body();
  if (outcome == imports(branch->orElse(), isTensorFlowOrKeras) || !imports(other, isOtherBackend))
    return std::nullopt;
  bool usesTensorFlow = false;
  for (const Node* statement : other)
    syntax::forEachNode(statement, [&](const Node* node) {
      usesTensorFlow |= node->isName("tf") && node->context == syntax::Context::Load;
    });
  return usesTensorFlow ? std::nullopt : std::optional(outcome);
}

Module& addModule(State& state, const syntax::ParsedModule& parsed) {
  Module& module = state.modules.emplace_back();
  module.parsed = &parsed;
  module.model = &semantic::Model::of(parsed);
  module.location.file = semantic::Imports::keyOf(parsed.source().path());
  module.exemptPackage = exemptPackageOf(module.location.file);
  if (module.location.file.filename() == "__init__.py")
    module.location.folders = {module.location.file.parent_path()};
  Object& object = state.object({});
  object.module = &module;
  module.value = state.valueOf(Sort::Module, object);
  state.modulesByPath[module.location.file.string()] = &module;
  state.modulesByTree[&parsed] = &module;
  const semantic::Scopes& scopes = module.model->scopes;
  for (size_t i = 0; i < scopes.bindingCount(); ++i) {
    const auto binding = static_cast<semantic::BindingId>(i);
    const semantic::ScopeId scope = frameScopeOf(scopes, scopes[binding].scope);
    std::vector<semantic::BindingId>& bindings = module.bindings[scope];
    module.slots.push_back({scope, static_cast<uint32_t>(bindings.size())});
    bindings.push_back(binding);
  }
  for (const syntax::FunctionEntry& entry : parsed.functions()) module.entries[entry.node] = &entry;
  return module;
}

void runModule(State& state, Module& module) {
  if (module.parsed == nullptr || module.frame != nullptr || state.depth > kDeepestImport) return;
  const Restore depth(state.depth, state.depth + 1);
  const bool isPackage = !module.location.folders.empty();
  Module* package =
      moduleAt(state, ModuleFinder::enclosingPackage(module.location.file, isPackage ? 2 : 1));
  if (package != nullptr && package != &module) runModule(state, *package);
  if (module.frame != nullptr) return;
  module.frame = state.frame(module, semantic::ScopeId::Outside, nullptr);
  Activation activation{module.frame};
  const Restore active(state.active, &activation);
  const Restore context(state.context, Context());
  const Restore fuel(state.fuel);
  for (const Node* statement : module.parsed->root()->body()) {
    state.fuel = kFuelOfStatement;
    state.context = {};
    // A notebook goes on after a cell that raises.
    if (!execute(state, ConstNodeList(&statement, 1)) && state.isCancelled) break;
  }
}

Value boundValue(State& state, const Node* target, Value value) {
  const semantic::Model& model = *state.module().model;
  const semantic::Binding& binding = model.scopes[model.scopes.bindingAt(target)];
  if (binding.name != "tf") return value;
  const bool isUnknown = value->isOpaque() || value->is(Sort::Foreign) ||
                         (value->is(Sort::Library) && value->api == nullptr &&
                          (value->text.ends_with(".tf") || value->text.ends_with(".tensorflow")));
  const auto showsTensorFlow = [&](const semantic::Reference* use) {
    const Node* user = model.parentOf(use->node);
    return user->is(Kind::Attribute) &&
           (user->text == "function" || user->text == "keras" || user->text == "GradientTape");
  };
  return isUnknown && std::ranges::any_of(binding.references, showsTensorFlow)
             ? libraryName(state, "tensorflow")
             : value;
}

void executeImport(State& state, const Node* statement) {
  const bool isFrom = statement->is(Kind::ImportFrom);
  const Value source = isFrom ? imported(state, statement->text, false) : nullptr;
  for (const Node* alias : statement->names()) {
    if (alias->text == "*") {
      state.module().starImports.push_back(source);
      continue;
    }
    const Value value = isFrom ? attributeOf(state, source, alias->text, alias)
                               : imported(state, alias->text, alias->asName() == nullptr);
    if (Cell* cell = cellOf(state, alias))
      state.store.set(*cell, boundValue(state, alias, value), state.site(alias));
  }
}

Cell* globalCell(Module& module, std::string_view name) {
  if (module.frame == nullptr) return nullptr;
  const semantic::BindingId binding = module.model->scopes.lookUp(semantic::ScopeId::Outside, name);
  if (binding == semantic::BindingId::None) return nullptr;
  return &module.frame->cells[module.slots[static_cast<size_t>(binding)].index];
}

Value moduleMember(State& state, Module& module, std::string_view name, const Node* at) {
  if (Cell* cell = globalCell(module, name); cell != nullptr && cell->held.value != nullptr)
    return at != nullptr ? state.read(*cell, at) : cell->held.value;
  // Modules can import each other's names in a cycle.
  if (!std::exchange(module.isSearched, true)) {
    Value found = nullptr;
    for (auto star = module.starImports.rbegin();
         star != module.starImports.rend() && found == nullptr; ++star) {
      if ((*star)->is(Sort::Module))
        found = moduleMember(state, *(*star)->object->module, name, nullptr);
    }
    module.isSearched = false;
    if (found != nullptr) return found;
  }
  Module* submodule = at != nullptr && !module.location.folders.empty()
                          ? moduleAt(state, state.finder.submodule(module.location, name))
                          : nullptr;
  if (submodule == nullptr) return nullptr;
  runModule(state, *submodule);
  return submodule->value;
}

std::vector<std::string> importedFiles(const syntax::ParsedModule& module, ModuleFinder& finder) {
  const std::filesystem::path importer = semantic::Imports::keyOf(module.source().path());
  std::set<std::string> files;
  const auto add = [&](const ModuleLocation& location) {
    if (!location.file.empty() && location.file != importer) files.insert(location.file.string());
  };
  const auto visit = [&](const auto& visitNext, const Node* statement) -> void {
    if (statement->is(Kind::Import)) {
      for (const Node* alias : statement->names())
        std::ranges::for_each(locate(finder, alias->text, importer), add);
    } else if (statement->is(Kind::ImportFrom)) {
      const std::vector<ModuleLocation> chain = locate(finder, statement->text, importer);
      std::ranges::for_each(chain, add);
      if (chain.empty() || chain.back().folders.empty()) return;
      for (const Node* alias : statement->names()) add(finder.submodule(chain.back(), alias->text));
    } else if (statement->holdsStatements()) {
      syntax::forEachChild(statement, [&](const Node* child) { visitNext(visitNext, child); });
    }
  };
  visit(visit, module.root());
  return {files.begin(), files.end()};
}

}  // namespace aglens::inference
