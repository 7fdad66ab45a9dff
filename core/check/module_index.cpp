#include "check/module_index.h"

#include <cctype>

#include "check/patterns.h"
#include "pipeline/decorator_options.h"

namespace aglens::check {
namespace {

// Aliases and base classes can form cycles.
constexpr int kMaxAliasDepth = 12;

bool opensScope(const Node* node) {
  return isFunction(node) || node->is(Kind::ClassDef) || node->is(Kind::Module);
}

bool looksLikeClass(std::string_view path) {
  const std::string_view word = path.substr(path.rfind('.') + 1);
  return !word.empty() && std::isupper(static_cast<unsigned char>(word.front())) != 0;
}

bool returnsAValue(const Node* node) {
  return node->is(Kind::Return) && node->value() != nullptr &&
         !(node->value()->is(Kind::Constant) && isAnyOf(node->value()->text, {"None", "False"}));
}

bool catchesAroundYield(const Node* node) {
  const auto contains = [](const Node* part, Kind kind) {
    return findNode(part, [kind](const Node* inner) { return inner->is(kind); }) != nullptr;
  };
  return node->is(Kind::Try) && contains(node, Kind::Yield) &&
         std::ranges::any_of(node->handlers(),
                             [&](const Node* handler) { return !contains(handler, Kind::Raise); });
}

}  // namespace

bool isConverter(std::string_view path) {
  return path.starts_with("tensorflow.") &&
         (path.ends_with(".function") || path.ends_with(".to_graph") || path.ends_with(".to_code"));
}

ModuleIndex::ModuleIndex(ModulePointer module) : module_(std::move(module)) {
  std::vector<Node*> imports;
  parents_.resize(static_cast<size_t>(module_->root()->id) + 1);
  scan(module_->root(), module_->root(), imports);
  Tree tree;
  Node* allImports = tree.make(Kind::Module, {});
  allImports->body() = imports;
  imports_ = TopLevelNames(allImports);
}

void ModuleIndex::scan(const Node* node, const Node* scope, std::vector<Node*>& imports) {
  switch (node->kind) {
    case Kind::Call: calls_.push_back(node); break;
    case Kind::Lambda: lambdas_.push_back(node); break;
    case Kind::FunctionDef:
      if (scope->is(Kind::ClassDef)) methods_.emplace(node->text, node);
      [[fallthrough]];
    case Kind::AsyncFunctionDef:
    case Kind::ClassDef:
    case Kind::Arg: values_[{scope, node->text}] = node; break;
    case Kind::Name:
      if (node->context == Context::Store) values_.try_emplace({scope, node->text}, nullptr);
      break;
    case Kind::Assign:
      for (const Node* target : node->targets()) bind(target, node->value(), scope);
      break;
    case Kind::AnnAssign: bind(node->target(), node->value(), scope); break;
    default: break;
  }
  forEachChild(node, [&](Node* child) {
    const auto id = static_cast<size_t>(child->id);
    if (id >= parents_.size()) parents_.resize(2 * id);
    parents_[id] = node;
    if (child->is(Kind::Import) || child->is(Kind::ImportFrom)) imports.push_back(child);
    scan(child, opensScope(node) ? node : scope, imports);
  });
}

void ModuleIndex::bind(const Node* target, const Node* value, const Node* scope) {
  if (value == nullptr || isLiteral(value, Literal::None)) return;
  const bool ofSelf = target->is(Kind::Attribute) && target->value()->isName("self");
  if (!ofSelf && !target->is(Kind::Name)) return;
  const Node*& known = values_[{ofSelf ? nullptr : scope, target->text}];
  // After `step = tf.function(step)`, the name still leads to the `def`.
  if (known == nullptr || !known->has(Field::Decorators)) known = value;
}

const Node* ModuleIndex::scopeOf(const Node* node) const {
  for (const Node* around = parentOf(node); around != nullptr; around = parentOf(around)) {
    if (!opensScope(around)) continue;
    const bool inside = around->is(Kind::Lambda) ? around->result()->origin.contains(node->origin)
                                                 : holds(around->body(), node);
    if (inside || node->is(Kind::Arg) || around->is(Kind::Module)) return around;
  }
  return nullptr;
}

const Node* ModuleIndex::classAround(const Node* node) const {
  const Node* scope = scopeOf(node);
  while (scope != nullptr && !scope->is(Kind::ClassDef)) scope = scopeOf(scope);
  return scope;
}

const Node* ModuleIndex::scopeBinding(const Node* name) const {
  const Node* own = scopeOf(name);
  for (const Node* scope = own; scope != nullptr; scope = scopeOf(scope)) {
    const bool visible = scope == own || !scope->is(Kind::ClassDef);
    if (visible && values_.contains({scope, name->text})) return scope;
  }
  return nullptr;
}

const Node* ModuleIndex::valueOf(const Node* place) const {
  const bool ofSelf = place->is(Kind::Attribute) && place->value()->isName("self");
  const Node* scope = place->is(Kind::Name) ? scopeBinding(place) : nullptr;
  if (!ofSelf && scope == nullptr) return nullptr;
  const auto found = values_.find({scope, place->text});
  return found == values_.end() ? nullptr : found->second;
}

bool ModuleIndex::isBuiltin(const Node* node, std::string_view name) const {
  return node->isName(name) && scopeBinding(node) == nullptr && !module_->definesGlobal(name);
}

Referent ModuleIndex::resolve(const Node* expression, int depth) const {
  if (expression == nullptr || depth > kMaxAliasDepth) return {};
  switch (expression->kind) {
    case Kind::FunctionDef:
    case Kind::AsyncFunctionDef:
    case Kind::Lambda:
    case Kind::ClassDef: return {.definition = expression};
    case Kind::Name: return resolveName(expression, depth + 1);
    case Kind::Attribute: return resolveAttribute(expression, depth + 1);
    case Kind::Call: return resolveCall(expression, depth + 1);
    default: return {};
  }
}

Referent ModuleIndex::resolveName(const Node* name, int depth) const {
  if (scopeBinding(name) == nullptr) {
    std::vector<std::string> paths = imports_.pathsOf(name);
    if (paths.empty()) return {.path = name->isName("tf") ? "tensorflow" : ""};
    const auto converter = std::ranges::find_if(paths, isConverter);
    return {.path = std::move(converter != paths.end() ? *converter : paths.back())};
  }
  const Node* value = valueOf(name);
  if (value != nullptr && value->is(Kind::Arg) && isAnyOf(name->text, {"self", "cls"})) {
    return {.definition = classAround(value), .instance = name->isName("self")};
  }
  return resolve(value, depth);
}

Referent ModuleIndex::resolveAttribute(const Node* attribute, int depth) const {
  const Referent owner = resolve(attribute->value(), depth);
  if (!owner.path.empty()) return {.path = owner.path + "." + std::string(attribute->text)};
  if (owner.definition == nullptr || !owner.definition->is(Kind::ClassDef)) return {};
  Referent member = memberOf(owner.definition, attribute->text, depth);
  const Node* assigned = member.definition == nullptr ? valueOf(attribute) : nullptr;
  return assigned != nullptr ? resolve(assigned, depth) : member;
}

Referent ModuleIndex::memberOf(const Node* type, std::string_view name, int depth) const {
  if (const auto own = values_.find({type, name}); own != values_.end()) {
    return resolve(own->second, depth);
  }
  Referent imported;
  for (const Node* base : type->bases()) {
    const Referent parent = resolve(base, depth);
    Referent member;
    if (parent.definition != nullptr && parent.definition->is(Kind::ClassDef)) {
      member = memberOf(parent.definition, name, depth + 2);
    } else if (!parent.path.empty()) {
      member.path = parent.path + "." + std::string(name);
    }
    if (member.definition != nullptr) return member;
    if (imported.path.empty()) imported = std::move(member);
  }
  return imported;
}

Referent ModuleIndex::resolveCall(const Node* call, int depth) const {
  if (call->func()->isName("super")) {
    const Node* type = classAround(call);
    return type == nullptr || type->bases().empty() ? Referent() : resolve(type->bases()[0], depth);
  }
  Referent callee = resolve(call->func(), depth);
  const bool optsOut = callee.path.ends_with(".do_not_convert");
  if (optsOut || isConverter(callee.path) || callee.path == "functools.partial") {
    const std::optional<DecoratorOptions> options = tfFunctionOptions(*module_, call);
    const bool exempt = optsOut || callee.exempt || (options && !options->autograph);
    const Node* wrapped = call->args().empty() ? keywordValue(call, "func") : call->args()[0];
    Referent result = wrapped != nullptr ? resolve(wrapped, depth) : callee;
    result.exempt |= exempt;
    result.wrapped |= isConverter(callee.path);
    return result;
  }
  const bool constructs = callee.definition != nullptr ? callee.definition->is(Kind::ClassDef)
                                                       : looksLikeClass(callee.path);
  if (!constructs || callee.instance) return {};
  callee.instance = true;
  return callee;
}

Referent ModuleIndex::functionBehind(const Node* callee) const {
  Referent target = resolve(callee);
  if (target.definition != nullptr && target.definition->is(Kind::ClassDef)) {
    return target.instance ? memberOf(target.definition, "__call__") : Referent();
  }
  if (target.instance && !target.path.empty()) target.path += ".__call__";
  return target;
}

Referent ModuleIndex::calleeOf(const Node* call) const {
  const Node* callee = call->func();
  Referent target = functionBehind(callee);
  if (target.definition == nullptr && target.path.empty() && callee->is(Kind::Attribute) &&
      methods_.count(callee->text) == 1 && !isStoringCall(call)) {
    target.definition = methods_.find(callee->text)->second;
  }
  return target;
}

bool ModuleIndex::suppresses(const Node* context) const {
  const std::string_view word = calleeWord(context);
  if (word == "suppress" || word == "raises" || word.starts_with("assertRaises")) return true;
  if (const Node* value = valueOf(context); value != nullptr && value->is(Kind::Call)) {
    return suppresses(value);
  }
  const Referent maker = resolve(context->is(Kind::Call) ? context->func() : context);
  if (maker.path == "contextlib.suppress") return true;
  if (maker.definition == nullptr) return false;
  if (!maker.definition->is(Kind::ClassDef)) {
    return findNode(maker.definition, catchesAroundYield) != nullptr;
  }
  const Node* exit = memberOf(maker.definition, "__exit__").definition;
  return exit != nullptr && findNode(exit, returnsAValue) != nullptr;
}

}  // namespace aglens::check
