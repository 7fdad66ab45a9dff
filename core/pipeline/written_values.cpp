#include "pipeline/written_values.h"

#include <algorithm>

namespace aglens {
namespace {

// Variables can be assigned to each other in a cycle.
constexpr int kMaxVariablesFollowed = 20;

bool standsIn(NodeList block, const Node* node) {
  return !block.empty() && block.front()->origin.begin <= node->origin.begin &&
         node->origin.end <= block.back()->origin.end;
}

/// The span of a definition leaves out its decorators.
bool covers(const Node* outer, const Node* node) {
  return outer->origin.contains(node->origin) ||
         (outer->has(Field::Decorators) && standsIn(outer->decorators(), node));
}

bool isScopeOf(const Node* scope, const Node* node) {
  if (scope->is(Kind::Lambda)) return scope->result()->origin.contains(node->origin);
  if (!scope->has(Field::Decorators)) return false;
  return standsIn(scope->body(), node) || covers(scope->body().front(), node);
}

void addScopesAround(const Node* parent, const Node* node, std::vector<const Node*>& scopes) {
  if (isScopeOf(parent, node)) scopes.push_back(parent);
  forEachChild(parent, [&](const Node* child) {
    const bool isPart = child->info().category == Category::Part;
    if (child != node && (isPart || covers(child, node))) addScopesAround(child, node, scopes);
  });
}

std::string_view nameBoundBy(const Node* alias) {
  return alias->asName() != nullptr ? alias->asName()->text
                                    : alias->text.substr(0, alias->text.find('.'));
}

/// The statements of one scope that give a name a value.
class Assignments {
 public:
  struct Assignment {
    Span span;
    /// What `name = value` assigns, or an import statement. Null for any other way to bind it.
    const Node* value = nullptr;
    /// Whether it stands directly in the scope's body, so that it always runs.
    bool certain = false;
  };

  Assignments(const Node* scope, std::string_view name) : name_(name) {
    if (scope->has(Field::Parameters)) visit(scope->parameters(), false);
    if (!scope->has(Field::Body)) return;
    for (const Node* statement : scope->body()) visit(statement, true);
  }

  std::vector<Assignment> all;

 private:
  void visit(const Node* node, bool certain) {
    if (node->has(Field::Decorators) || node->is(Kind::Arg) || node->is(Kind::MatchAs) ||
        node->is(Kind::MatchStar) || (node->is(Kind::Name) && node->context != Context::Load)) {
      if (node->text == name_) all.push_back({node->origin, nullptr, certain});
    } else if (node->is(Kind::Import) || node->is(Kind::ImportFrom)) {
      if (std::ranges::count(node->names(), name_, nameBoundBy) != 0) {
        all.push_back({node->origin, node, certain});
      }
    } else if (assignsName(node)) {
      if (node->value() != nullptr) all.push_back({node->origin, node->value(), certain});
    } else if (!node->is(Kind::Lambda)) {
      forEachChild(node, [this](const Node* child) { visit(child, false); });
    }
  }

  [[nodiscard]] bool assignsName(const Node* node) const {
    if (node->is(Kind::AnnAssign)) return node->target()->isName(name_);
    return node->is(Kind::Assign) &&
           std::ranges::any_of(node->targets(),
                               [this](const Node* target) { return target->isName(name_); });
  }

  std::string_view name_;
};

/// Whether the file calls a method of the variable or stores into it, as in `options.append(x)`.
bool isChangedInPlace(const ParsedModule& module, std::string_view name) {
  bool changed = false;
  forEachNode(module.root(), [&](const Node* node) {
    const bool reachesIn =
        node->is(Kind::Attribute) || (node->is(Kind::Subscript) && node->context != Context::Load);
    changed = changed || (reachesIn && node->value()->isName(name));
  });
  return changed;
}

bool isMutable(const Node* value) {
  return value->is(Kind::List) || value->is(Kind::Set) || value->is(Kind::Dict) ||
         value->is(Kind::BinOp) || (value->is(Kind::Call) && value->func()->is(Kind::Name));
}

/// The value or the import that a Name is certain to have; or null.
const Node* bindingOf(const ParsedModule& module, const Node* name) {
  if (module.topLevelNames().isDeclaredShared(name->text)) return nullptr;
  const std::vector<const Node*> scopes = scopesAround(module, name);
  bool runsLater = false;
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
    const bool isClass = (*scope)->is(Kind::ClassDef);
    if (isClass && scope != scopes.rbegin()) continue;
    if ((*scope)->is(Kind::Module) && !module.definesGlobal(name->text)) break;
    std::vector<Assignments::Assignment> found = Assignments(*scope, name->text).all;
    if (found.empty()) {
      runsLater = runsLater || !isClass;
      continue;
    }
    // Whatever condition an import is under, the code that uses the name needs it to have run.
    const auto isImport = [](const auto& each) { return each.value && each.value->isStatement(); };
    if (std::ranges::all_of(found, isImport)) return found.front().value;
    if (found.size() > 1) {
      // A function may be called between any two assignments, and a loop may come back to the use.
      if (runsLater) return nullptr;
      std::erase_if(found, [&](const auto& each) {
        return each.certain && each.span.end > name->origin.begin;
      });
      if (found.empty() || !found.back().certain) return nullptr;
    }
    const Node* value = found.back().value;
    return value != nullptr && isMutable(value) && isChangedInPlace(module, name->text) ? nullptr
                                                                                        : value;
  }
  return nullptr;
}

std::string pathThrough(const Node* import, std::string_view name) {
  const Node* alias = *std::ranges::find(import->names(), name, nameBoundBy);
  if (import->is(Kind::ImportFrom))
    return std::string(import->text).append(".").append(alias->text);
  return std::string(alias->asName() != nullptr ? alias->text : name);
}

/// Whether `path` is of a member of a module that the file imports with `*`.
bool mayComeFromStar(const ParsedModule& module, const std::string& path) {
  const Node unbound{.kind = Kind::Name};
  return std::ranges::count(module.topLevelNames().pathsOf(&unbound),
                            path.substr(0, path.rfind('.') + 1)) != 0;
}

std::string pathOf(const ParsedModule& module, const Node* expression, int followed) {
  if (expression->is(Kind::Attribute)) {
    std::string path = pathOf(module, expression->value(), followed);
    return path.empty() ? path : path.append(".").append(expression->text);
  }
  if (!expression->is(Kind::Name) || followed == kMaxVariablesFollowed) return {};
  // The top level's imports cover nearly every use, and need no search.
  const std::vector<std::string> imported = module.topLevelNames().pathsOf(expression);
  if (!imported.empty() && !mayComeFromStar(module, imported.front())) return imported.front();
  if (const Node* binding = bindingOf(module, expression)) {
    return binding->isStatement() ? pathThrough(binding, expression->text)
                                  : pathOf(module, binding, followed + 1);
  }
  if (module.definesGlobal(expression->text)) return {};
  // Pasted code often lacks its imports.
  if (expression->isName("tf")) return "tensorflow";
  const auto starred = std::ranges::find_if(
      imported, [](const std::string& path) { return path.starts_with("tensorflow."); });
  return starred != imported.end() ? *starred : "";
}

}  // namespace

std::vector<const Node*> scopesAround(const ParsedModule& module, const Node* node) {
  std::vector<const Node*> scopes{module.root()};
  const NodeList body = module.root()->body();
  const auto holder = std::ranges::lower_bound(
      body, node->origin.end, {}, [](const Node* statement) { return statement->origin.end; });
  if (holder != body.end() && *holder != node) addScopesAround(*holder, node, scopes);
  return scopes;
}

const Node* writtenValue(const ParsedModule& module, const Node* expression) {
  for (int followed = 0; expression->is(Kind::Name) && followed < kMaxVariablesFollowed;
       ++followed) {
    const Node* binding = bindingOf(module, expression);
    if (binding == nullptr || binding->isStatement()) break;
    expression = binding;
  }
  return expression;
}

std::string importPath(const ParsedModule& module, const Node* expression) {
  return pathOf(module, expression, 0);
}

}  // namespace aglens
