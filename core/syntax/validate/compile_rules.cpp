#include "syntax/validate/compile_rules.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "syntax/blocks.h"
#include "syntax/lex/token.h"
#include "syntax/validate/binding_rules.h"
#include "syntax/validate/pattern_rules.h"

namespace aglens::syntax {
namespace {

/// How many loops, `with` items and parts of `try` CPython can have open in one function.
constexpr int kMaxOpenBlocks = 21;

bool isFutureImport(const Node* node) {
  return node->is(Kind::ImportFrom) && node->text.ends_with("__future__") &&
         node->text.substr(node->text.find_first_not_of('.')) == "__future__";
}

/// The `from __future__` imports that stand where they may.
ConstNodeList leadingFutureImports(const Node* module) {
  ConstNodeList body = module->body();
  if (!body.empty() && isStringStatement(body[0])) body = body.subspan(1);
  return {body.begin(), std::ranges::find_if_not(body, isFutureImport)};
}

class RuleWalker {
 public:
  RuleWalker(CompileMode mode, Kind within) : mode_(mode), unit_{within} {}

  void visit(const Node* node) {
    if (node == nullptr || node->is(Kind::Name) || node->is(Kind::Constant)) return;
    if (node->isStatement())
      throw SyntaxFault(node, "found a statement where an expression is expected");
    switch (node->kind) {
      case Kind::Module:
        futureImports_ = leadingFutureImports(node);
        return statements(node->body());
      case Kind::Call: visit(node->func()); return arguments(node->args(), node->keywords());
      case Kind::Tuple:
      case Kind::List:
      case Kind::Set: return items(node->elts());
      case Kind::Subscript: return subscript(node);
      case Kind::TypeVarTuple:
        checkBindable(node->text, node);
        if (node->defaultValue() != nullptr) item(node->defaultValue());
        return;
      case Kind::Starred: throw SyntaxFault(node, "can't use starred expression here");
      case Kind::Slice: throw SyntaxFault(node, "a slice is allowed only in square brackets");
      case Kind::Lambda: return function(node);
      case Kind::NamedExpr: return namedExpression(node);
      case Kind::ListComp:
      case Kind::SetComp:
      case Kind::DictComp:
      case Kind::GeneratorExp: return comprehension(node);
      case Kind::Await: requireAsync(node, "'await'"); break;
      case Kind::Yield:
      case Kind::YieldFrom: yield(node); break;
      case Kind::TypeVar:
      case Kind::ParamSpec: checkBindable(node->text, node); break;
      case Kind::Alias: return alias(node);
      default: break;
    }
    children(node);
  }

  void statement(const Node* node) {
    switch (node->kind) {
      case Kind::Sequence: return statements(node->body());
      case Kind::FunctionDef:
      case Kind::AsyncFunctionDef: return function(node);
      case Kind::ClassDef: return classDefinition(node);
      case Kind::Assign:
        for (const Node* item : node->targets()) target(item);
        return visit(node->value());
      case Kind::AugAssign:
      case Kind::AnnAssign: return singleAssignment(node);
      case Kind::Delete: return deletion(node->targets());
      case Kind::If:
        visit(node->test());
        block(node, node->body());
        return statements(node->orElse());
      case Kind::For:
      case Kind::AsyncFor:
      case Kind::While: return loop(node);
      case Kind::With:
      case Kind::AsyncWith: return with(node);
      case Kind::Try:
      case Kind::TryStar: return tryStatement(node);
      case Kind::Match: return match(node);
      case Kind::Return:
      case Kind::Break:
      case Kind::Continue: jump(node); break;
      case Kind::TypeAlias: target(node->target()); break;
      case Kind::ImportFrom: futureImport(node); break;
      case Kind::Global:
      case Kind::Nonlocal:
        if (node->names().empty()) throw SyntaxFault(node, "a declaration has no names");
        return;
      default: break;
    }
    children(node);
  }

 private:
  /// What CPython compiles as one code object.
  struct Unit {
    Kind kind = Kind::Module;
    int openBlocks = 0;
    bool inLoop = false;
    bool loopLeavesExceptStar = false;
    bool inExceptStar = false;
    bool yields = false;
    const Node* returnsValue = nullptr;
    /// The block that leaves no room for the one that a generator needs for itself.
    const Node* fullest = nullptr;
  };

  [[nodiscard]] bool inFunction() const {
    return unit_.kind != Kind::Module && unit_.kind != Kind::ClassDef;
  }
  void children(const Node* node) {
    forEachChild(node, [this](const Node* child) { visit(child); });
  }
  void visit(ConstNodeList nodes) {
    for (const Node* node : nodes) visit(node);
  }
  void statements(ConstNodeList nodes) {
    for (const Node* node : nodes) statement(node);
  }

  [[noreturn]] static void failOnBlocks(const Node* node) {
    throw SyntaxFault(node, "too many statically nested blocks");
  }

  void openBlocks(const Node* owner, int count) {
    unit_.openBlocks += count;
    if (unit_.openBlocks > kMaxOpenBlocks) failOnBlocks(owner);
    if (unit_.openBlocks == kMaxOpenBlocks) unit_.fullest = owner;
  }

  void block(const Node* owner, ConstNodeList body, int opened = 0) {
    if (firstStatement(body) == nullptr)
      throw SyntaxFault(owner, "expected an indented block", Objection::EmptyBlock);
    openBlocks(owner, opened);
    statements(body);
    unit_.openBlocks -= opened;
  }

  void item(const Node* node) { visit(node->is(Kind::Starred) ? node->value() : node); }
  void items(ConstNodeList nodes) {
    for (const Node* node : nodes) item(node);
  }

  void arguments(ConstNodeList positional, ConstNodeList keywords) {
    items(positional);
    if (keywords.size() > 1) checkDistinct(keywords, "keyword argument repeated: {}");
    for (const Node* keyword : keywords) {
      checkBindable(keyword->text, keyword);
      visit(keyword->value());
    }
  }

  void subscript(const Node* node) {
    visit(node->value());
    const bool several = node->slice()->is(Kind::Tuple);
    for (const Node* index : several ? node->slice()->elts() : node->children(Field::Slice)) {
      index->is(Kind::Slice) ? children(index) : item(index);
    }
  }

  void target(const Node* node) {
    switch (node->kind) {
      case Kind::Name:
      case Kind::Attribute: checkBindable(node->text, node); [[fallthrough]];
      case Kind::Subscript: return visit(node);
      case Kind::Tuple:
      case Kind::List:
        checkUnpacking(node->elts());
        for (const Node* part : node->elts())
          target(part->is(Kind::Starred) ? part->value() : part);
        return;
      case Kind::Starred:
        throw SyntaxFault(node, "starred assignment target must be in a list or tuple");
      default:
        throw SyntaxFault(node, fmt::format("cannot assign to {}", describeExpression(node)));
    }
  }

  void deletion(ConstNodeList targets) {
    for (const Node* node : targets) {
      if (node->is(Kind::Tuple) || node->is(Kind::List)) {
        deletion(node->elts());
      } else if (node->is(Kind::Attribute) || node->is(Kind::Subscript)) {
        visit(node);
      } else if (!node->is(Kind::Name) || node->text == "__debug__") {
        throw SyntaxFault(
            node, fmt::format("cannot delete {}",
                              node->is(Kind::Name) ? node->text : describeExpression(node)));
      }
    }
  }

  void singleAssignment(const Node* node) {
    const Node* place = node->target();
    const bool annotated = node->is(Kind::AnnAssign);
    if (!place->is(Kind::Name) && !place->is(Kind::Attribute) && !place->is(Kind::Subscript)) {
      throw SyntaxFault(
          place, fmt::format("'{}' is an illegal expression for {} assignment",
                             describeExpression(place), annotated ? "annotated" : "augmented"));
    }
    annotated || place->is(Kind::Name) ? target(place) : visit(place);
    visit(node->value());
    if (annotated && !inFunction()) annotation(node->annotation());
  }

  void namedExpression(const Node* node) {
    if (!node->target()->is(Kind::Name)) {
      throw SyntaxFault(node->target(),
                        fmt::format("cannot use assignment expressions with {}",
                                    describeExpression(node->target())),
                        Objection::AssignmentExpression);
    }
    target(node->target());
    visit(node->value());
  }

  void annotation(const Node* node) {
    if (node != nullptr && !mode_.postponesAnnotations) item(node);
  }

  static void alias(const Node* node) {
    const std::string_view path = node->asName() != nullptr ? node->asName()->text : node->text;
    checkBindable(path.substr(0, path.find('.')), node);
  }

  void futureImport(const Node* node) const {
    if (!isFutureImport(node) || mode_.notebook) return;
    if (futureImports_.empty() || node->origin.begin > futureImports_.back()->origin.begin) {
      throw SyntaxFault(node, "from __future__ imports must occur at the beginning of the file");
    }
  }

  void requireAsync(const Node* node, std::string_view what) const {
    if (unit_.kind == Kind::AsyncFunctionDef || unit_.kind == Kind::GeneratorExp) return;
    if (unit_.kind == Kind::Module && mode_.notebook) return;
    throw SyntaxFault(node, fmt::format("{} outside async function", what));
  }

  void yield(const Node* node) {
    if (!inFunction()) throw SyntaxFault(node, "'yield' outside function");
    if (node->is(Kind::YieldFrom) && unit_.kind == Kind::AsyncFunctionDef) {
      throw SyntaxFault(node, "'yield from' inside async function");
    }
    unit_.yields = true;
  }

  void jump(const Node* node) {
    const bool returns = node->is(Kind::Return);
    if (returns && !inFunction()) throw SyntaxFault(node, "'return' outside function");
    if (returns ? unit_.inExceptStar : unit_.loopLeavesExceptStar) {
      throw SyntaxFault(node, "'break', 'continue' and 'return' cannot appear in an except* block");
    }
    if (!returns && !unit_.inLoop) {
      throw SyntaxFault(
          node, node->is(Kind::Break) ? "'break' outside loop" : "'continue' not properly in loop");
    }
    if (returns && node->value() != nullptr) unit_.returnsValue = node;
  }

  void loop(const Node* node) {
    if (node->is(Kind::AsyncFor)) requireAsync(node, "'async for'");
    if (!node->is(Kind::While)) target(node->target());
    visit(node->is(Kind::While) ? node->test() : node->iter());
    const bool inLoop = std::exchange(unit_.inLoop, true);
    const bool leaves = std::exchange(unit_.loopLeavesExceptStar, false);
    block(node, node->body(), 1);
    unit_.inLoop = inLoop;
    unit_.loopLeavesExceptStar = leaves;
    statements(node->orElse());
  }

  void with(const Node* node) {
    if (node->is(Kind::AsyncWith)) requireAsync(node, "'async with'");
    for (const Node* withItem : node->items()) {
      visit(withItem->contextExpr());
      if (withItem->optionalVars() != nullptr) target(withItem->optionalVars());
    }
    block(node, node->body(), static_cast<int>(node->items().size()));
  }

  void tryStatement(const Node* node) {
    const int forFinally = firstStatement(node->finalBody()) != nullptr ? 1 : 0;
    const ConstNodeList handlers = node->handlers();
    if (handlers.empty() && forFinally == 0) {
      throw SyntaxFault(node, "expected 'except' or 'finally' block");
    }
    openBlocks(node, forFinally);
    block(node, node->body(), handlers.empty() ? 0 : 1);
    const Unit outer = unit_;
    if (node->is(Kind::TryStar)) unit_.inExceptStar = unit_.loopLeavesExceptStar = true;
    for (const Node* handler : handlers) {
      if (handler->type() == nullptr && handler != handlers.back()) {
        throw SyntaxFault(handler, "default 'except:' must be last");
      }
      visit(handler->type());
      if (handler->target() != nullptr) target(handler->target());
      block(handler, handler->body(), 2);
    }
    unit_.inExceptStar = outer.inExceptStar;
    unit_.loopLeavesExceptStar = outer.loopLeavesExceptStar;
    statements(node->orElse());
    statements(node->finalBody());
    unit_.openBlocks -= forFinally;
  }

  void match(const Node* node) {
    visit(node->subject());
    for (const Node* matchCase : node->cases()) {
      checkPattern(matchCase->pattern(),
                   matchCase->guard() != nullptr || matchCase == node->cases().back());
      visit(matchCase->guard());
      block(matchCase, matchCase->body());
    }
  }

  void function(const Node* node) {
    forEachChild(node->parameters(), [&](const Node* part) {
      if (!part->is(Kind::Arg)) return visit(part);
      checkBindable(part->text, part);
      annotation(part->annotation());
    });
    if (!node->is(Kind::Lambda)) {
      heading(node);
      annotation(node->returns());
    }
    const Unit outer = std::exchange(unit_, {node->kind});
    node->is(Kind::Lambda) ? visit(node->result()) : block(node, node->body());
    const bool isAsync = node->is(Kind::AsyncFunctionDef);
    if ((unit_.yields || isAsync) && unit_.fullest != nullptr) failOnBlocks(unit_.fullest);
    if (unit_.yields && isAsync && unit_.returnsValue != nullptr) {
      throw SyntaxFault(unit_.returnsValue, "'return' with value in async generator");
    }
    unit_ = outer;
  }

  void heading(const Node* definition) {
    checkBindable(definition->text, definition);
    visit(definition->decorators());
    visit(definition->typeParams());
  }

  void classDefinition(const Node* node) {
    heading(node);
    arguments(node->bases(), node->keywords());
    const Unit outer = std::exchange(unit_, {Kind::ClassDef});
    block(node, node->body());
    unit_ = outer;
  }

  // Only a generator expression is a unit of its own, since Python 3.12 inlines the others.
  void comprehension(const Node* node) {
    const ConstNodeList generators = node->generators();
    visit(generators[0]->iter());
    const Unit outer = unit_;
    if (node->is(Kind::GeneratorExp)) unit_ = {Kind::GeneratorExp};
    for (const Node* generator : generators) {
      if (generator->flag) {
        requireAsync(node, "asynchronous comprehension");
        openBlocks(node, 1);
      }
      target(generator->target());
      if (generator != generators[0]) visit(generator->iter());
      visit(generator->ifs());
    }
    if (node->is(Kind::DictComp)) visit(node->key());
    visit(node->is(Kind::DictComp) ? node->value() : node->elt());
    if (node->is(Kind::GeneratorExp)) unit_ = outer;
    unit_.openBlocks = outer.openBlocks;
  }

  CompileMode mode_;
  ConstNodeList futureImports_;
  Unit unit_;
};

}  // namespace

CompileMode readCompileMode(const Node* module, bool notebook) {
  static constexpr std::array<std::string_view, 10> kFeatures{
      "absolute_import", "annotations",   "barry_as_FLUFL", "division",         "generator_stop",
      "generators",      "nested_scopes", "print_function", "unicode_literals", "with_statement"};
  CompileMode mode{.notebook = notebook};
  for (const Node* import : leadingFutureImports(module)) {
    for (const Node* feature : import->names()) {
      if (std::ranges::find(kFeatures, feature->text) == kFeatures.end()) {
        throw SyntaxFault(feature, fmt::format("future feature {} is not defined", feature->text));
      }
      if (feature->text == "annotations") mode.postponesAnnotations = true;
    }
  }
  return mode;
}

void checkCompileRules(const Node* code, CompileMode mode, Kind within) {
  RuleWalker walker(mode, within);
  code->isStatement() ? walker.statement(code) : walker.visit(code);
}

}  // namespace aglens::syntax
