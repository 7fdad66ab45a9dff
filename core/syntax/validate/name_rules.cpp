#include "syntax/validate/name_rules.h"

#include <utility>

#include <fmt/core.h>

#include "syntax/lex/token.h"

namespace aglens::syntax {
namespace {

class NameWalker {
 public:
  NameWalker(CompileMode mode, SymbolTable& table, uint32_t scope,
             std::vector<NameUse>* uses = nullptr)
      : mode_(mode), table_(table), scope_(scope), uses_(uses) {}

  void insideFunction(const Node* node) {
    open(ScopeKind::Function, node);
    forEachChild(node->parameters(), [&](const Node* parameter) {
      if (parameter->is(Kind::Arg)) add(parameter->text, SymbolTable::kParameter, parameter);
    });
    visit(node->children(node->is(Kind::Lambda) ? Field::Result : Field::Body));
    close();
  }

  void visitWithoutValues(const Node* node) {
    skipsValues_ = true;
    visit(node);
  }

  void visit(const Node* node) {
    if (node == nullptr) return;
    if (skipsValues_ && node->info().category == Category::Expression &&
        node->context == Context::Load)
      return;
    switch (node->kind) {
      case Kind::Constant: return;
      case Kind::Name: return name(node);
      case Kind::FunctionDef:
      case Kind::AsyncFunctionDef: return function(node);
      case Kind::Lambda: return lambda(node);
      case Kind::ClassDef: return classDefinition(node);
      case Kind::TypeAlias: return typeAlias(node);
      case Kind::ListComp:
      case Kind::SetComp:
      case Kind::DictComp:
      case Kind::GeneratorExp: return comprehension(node);
      case Kind::Global: return declare(node, SymbolTable::kGlobal, "global");
      case Kind::Nonlocal: return declare(node, SymbolTable::kNonlocal, "nonlocal");
      case Kind::AnnAssign: return annotatedAssignment(node);
      case Kind::AugAssign: return update(node);
      case Kind::Alias: return alias(node);
      case Kind::Try:
      case Kind::TryStar: return tryStatement(node);
      case Kind::NamedExpr: namedExpression(node); break;
      case Kind::Await: refuseInAnnotationScope(node, "'await'"); break;
      case Kind::Yield:
      case Kind::YieldFrom:
        refuseInAnnotationScope(node, "'yield'");
        if (kind() == ScopeKind::Comprehension) {
          throw SyntaxFault(node, "'yield' inside a comprehension or a generator expression");
        }
        break;
      case Kind::MatchAs:
      case Kind::MatchStar:
      case Kind::MatchMapping:
        if (!node->text.empty()) add(node->text, SymbolTable::kAssigned, node);
        break;
      default: break;
    }
    forEachChild(node, [this](const Node* child) { visit(child); });
  }

 private:
  using ScopeKind = SymbolTable::ScopeKind;
  using Uses = SymbolTable::Uses;

  [[nodiscard]] ScopeKind kind() const { return table_.scope(scope_).kind; }
  void open(ScopeKind kind, const Node* node) { scope_ = table_.addScope(kind, scope_, node); }
  void close() { scope_ = table_.scope(scope_).parent; }
  std::string_view mangled(std::string_view name) {
    return className_.empty() ? name : table_.mangle(className_, name);
  }
  void visit(ConstNodeList nodes) {
    for (const Node* node : nodes) visit(node);
  }

  void add(std::string_view name, Uses uses, const Node* node) {
    const std::string_view symbol = mangled(name);
    if (uses_ != nullptr && (uses & (SymbolTable::kRead | SymbolTable::kBound)) != 0) {
      uses_->push_back({node, name, symbol, scope_, (uses & SymbolTable::kRead) != 0,
                        (uses & SymbolTable::kBound) != 0});
    }
    Uses& known = table_.symbol(scope_, symbol).uses;
    if ((known & uses & SymbolTable::kParameter) != 0) {
      throw SyntaxFault(node, fmt::format("duplicate argument '{}' in function definition", name));
    }
    if ((known & uses & SymbolTable::kTypeParameter) != 0) {
      throw SyntaxFault(node, fmt::format("duplicate type parameter '{}'", name));
    }
    if (iteratingScope_ != 0 && iteratingScope_ == scope_) {
      if ((known & (SymbolTable::kGlobal | SymbolTable::kNonlocal)) != 0) {
        throw SyntaxFault(node,
                          fmt::format("comprehension inner loop cannot rebind "
                                      "assignment expression target '{}'",
                                      name),
                          Objection::AssignmentExpression);
      }
      known |= SymbolTable::kIterated;
    }
    known |= uses;
  }

  void name(const Node* node) {
    const bool read = node->context == Context::Load;
    add(node->text, read ? SymbolTable::kRead : SymbolTable::kAssigned, node);
    if (read && node->text == "super" && kind() > ScopeKind::Class) {
      table_.symbol(scope_, "__class__").uses |= SymbolTable::kRead;
    }
  }

  void update(const Node* node) {
    visit(node->target());
    if (uses_ != nullptr && node->target()->is(Kind::Name)) uses_->back().reads = true;
    visit(node->value());
  }

  void alias(const Node* node) {
    if (node->text == "*") {
      if (scope_ != 0) throw SyntaxFault(node, "import * only allowed at module level");
      return;
    }
    if (node->asName() != nullptr) {
      add(node->asName()->text, SymbolTable::kImported | SymbolTable::kRenamed, node);
    } else {
      add(node->text.substr(0, node->text.find('.')), SymbolTable::kImported, node);
    }
  }

  void declare(const Node* statement, Uses how, std::string_view keyword) {
    for (const Node* node : statement->names()) {
      const std::string_view name = mangled(node->text);
      SymbolTable::Symbol& symbol = table_.symbol(scope_, name);
      const auto refuse = [&](Uses earlier, std::string_view message,
                              Objection objection = Objection::Other) {
        // IPython compiles each statement of a cell on its own.
        if ((symbol.uses & earlier) == 0 || (mode_.notebook && scope_ == 0)) return;
        throw SyntaxFault(node, fmt::format(fmt::runtime(message), node->text, keyword), objection);
      };
      refuse(SymbolTable::kParameter, "name '{}' is parameter and {}",
             Objection::DeclaredParameter);
      refuse(SymbolTable::kRead, "name '{}' is used prior to {} declaration");
      refuse(SymbolTable::kAnnotated, "annotated name '{}' can't be {}",
             Objection::AnnotatedDeclaration);
      refuse(SymbolTable::kAssigned, "name '{}' is assigned to before {} declaration");
      symbol.uses |= how;
      symbol.declaration = node;
      if (how == SymbolTable::kGlobal) table_.symbol(0, name).uses |= how;
    }
  }

  void annotatedAssignment(const Node* node) {
    const Node* target = node->target();
    if (!target->is(Kind::Name)) {
      visit(target);
    } else if (node->flag) {
      const Uses uses = table_.usesOf(scope_, mangled(target->text));
      if (scope_ != 0 && (uses & (SymbolTable::kGlobal | SymbolTable::kNonlocal)) != 0) {
        throw SyntaxFault(node,
                          fmt::format("annotated name '{}' can't be {}", target->text,
                                      (uses & SymbolTable::kGlobal) != 0 ? "global" : "nonlocal"),
                          Objection::AnnotatedDeclaration);
      }
      add(target->text, SymbolTable::kAnnotated | SymbolTable::kAssigned, target);
    } else if (node->value() != nullptr) {
      add(target->text, SymbolTable::kAssigned, target);
    }
    annotation(node->annotation());
    visit(node->value());
  }

  // The order decides whether a use comes before a declaration.
  void tryStatement(const Node* node) {
    visit(node->body());
    visit(node->orElse());
    visit(node->handlers());
    visit(node->finalBody());
  }

  void annotation(const Node* node) {
    if (node == nullptr) return;
    if (mode_.postponesAnnotations) open(ScopeKind::Postponed, node);
    visit(node);
    if (mode_.postponesAnnotations) close();
  }

  void refuseInAnnotationScope(const Node* node, std::string_view what) const {
    if (kind() != ScopeKind::Types && kind() != ScopeKind::Postponed) return;
    throw SyntaxFault(
        node, fmt::format("{} cannot be used within {}", what,
                          kind() == ScopeKind::Types ? "a type alias or the definition of a generic"
                                                     : "an annotation"));
  }

  void refuseInTypesOfClass(const Node* node, std::string_view what) const {
    if (!table_.scope(scope_).seesClass) return;
    throw SyntaxFault(node,
                      fmt::format("cannot use {} in annotation scope within class scope", what));
  }

  /// Opens a scope if there are any, and says whether it did.
  bool openTypeParameters(const Node* owner) {
    if (owner->typeParams().empty()) return false;
    open(ScopeKind::Types, owner);
    for (const Node* node : owner->typeParams()) {
      add(node->text, SymbolTable::kTypeParameter | SymbolTable::kAssigned, node);
      if (node->is(Kind::TypeVar) && node->bound() != nullptr) lazyValue(node->bound());
      if (node->defaultValue() != nullptr) lazyValue(node->defaultValue());
    }
    return true;
  }

  void lazyValue(const Node* node) {
    open(ScopeKind::Types, node);
    visit(node);
    close();
  }

  void typeAlias(const Node* node) {
    visit(node->target());
    const bool generic = openTypeParameters(node);
    lazyValue(node->value());
    if (generic) close();
  }

  void defaults(const Node* function) {
    visit(function->parameters()->defaults());
    visit(function->parameters()->kwDefaults());
  }

  void function(const Node* node) {
    add(node->text, SymbolTable::kAssigned, node);
    defaults(node);
    visit(node->decorators());
    const bool generic = openTypeParameters(node);
    forEachChild(node->parameters(), [&](const Node* parameter) {
      if (parameter->is(Kind::Arg)) annotation(parameter->annotation());
    });
    annotation(node->returns());
    insideFunction(node);
    if (generic) close();
  }

  void lambda(const Node* node) {
    refuseInTypesOfClass(node, "lambda");
    defaults(node);
    insideFunction(node);
  }

  void classDefinition(const Node* node) {
    add(node->text, SymbolTable::kAssigned, node);
    visit(node->decorators());
    const std::string_view outer = className_;
    if (!node->typeParams().empty()) className_ = node->text;
    const bool generic = openTypeParameters(node);
    visit(node->bases());
    visit(node->keywords());
    className_ = node->text;
    open(ScopeKind::Class, node);
    visit(node->body());
    close();
    if (generic) close();
    className_ = outer;
  }

  void iterable(const Node* generator) {
    ++openIterables_;
    visit(generator->iter());
    --openIterables_;
  }

  void comprehension(const Node* node) {
    refuseInTypesOfClass(node, "comprehension");
    const ConstNodeList generators = node->generators();
    iterable(generators[0]);
    open(ScopeKind::Comprehension, node);
    for (const Node* generator : generators) {
      const uint32_t outer = std::exchange(iteratingScope_, scope_);
      visit(generator->target());
      iteratingScope_ = outer;
      if (generator != generators[0]) iterable(generator);
      visit(generator->ifs());
    }
    if (node->is(Kind::DictComp)) visit(node->value());
    visit(node->is(Kind::DictComp) ? node->key() : node->elt());
    close();
  }

  void namedExpression(const Node* node) {
    refuseInAnnotationScope(node, "an assignment expression");
    if (openIterables_ > 0) {
      throw SyntaxFault(
          node, "assignment expression cannot be used in a comprehension iterable expression",
          Objection::AssignmentExpression);
    }
    if (kind() == ScopeKind::Comprehension) bindOutsideComprehension(node->target());
  }

  void bindOutsideComprehension(const Node* target) {
    constexpr Uses kLoopVariable = SymbolTable::kIterated | SymbolTable::kAssigned;
    const std::string_view name = mangled(target->text);
    uint32_t owner = scope_;
    const auto ownerKind = [&] { return table_.scope(owner).kind; };
    for (; ownerKind() == ScopeKind::Comprehension || ownerKind() == ScopeKind::Postponed;
         owner = table_.scope(owner).parent) {
      if ((table_.usesOf(owner, name) & kLoopVariable) != kLoopVariable) continue;
      throw SyntaxFault(target,
                        fmt::format("assignment expression cannot rebind "
                                    "comprehension iteration variable '{}'",
                                    target->text),
                        Objection::AssignmentExpression);
    }
    if (ownerKind() == ScopeKind::Class || ownerKind() == ScopeKind::Types) {
      throw SyntaxFault(target,
                        fmt::format("assignment expression within a comprehension cannot be used "
                                    "in {}",
                                    ownerKind() == ScopeKind::Class ? "a class body" : "a type"),
                        Objection::AssignmentExpression);
    }
    const bool global = owner == 0 || (table_.usesOf(owner, name) & SymbolTable::kGlobal) != 0;
    add(target->text, global ? SymbolTable::kGlobal : SymbolTable::kNonlocal, target);
    table_.symbol(owner, name).uses |= owner == 0 ? SymbolTable::kGlobal : SymbolTable::kAssigned;
  }

  CompileMode mode_;
  SymbolTable& table_;
  uint32_t scope_;
  std::vector<NameUse>* uses_;
  std::string_view className_;
  /// The comprehension whose target is being visited, or 0.
  uint32_t iteratingScope_ = 0;
  int openIterables_ = 0;
  bool skipsValues_ = false;
};

}  // namespace

void declareNames(const Node* code, CompileMode mode, SymbolTable& table, uint32_t scope) {
  NameWalker(mode, table, scope).visit(code);
  table.checkDeclarations();
}

void declareBoundNames(const Node* code, SymbolTable& table, uint32_t scope) {
  NameWalker({}, table, scope).visitWithoutValues(code);
  table.checkDeclarations();
}

std::vector<NameUse> listNameUses(const Node* root, CompileMode mode, SymbolTable& table) {
  std::vector<NameUse> uses;
  NameWalker walker(mode, table, 0, &uses);
  root->isFunction() ? walker.insideFunction(root) : walker.visit(root);
  return uses;
}

}  // namespace aglens::syntax
