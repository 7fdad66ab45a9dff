#include "syntax/validate/load_check.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "syntax/blocks.h"
#include "syntax/lex/lexer.h"
#include "syntax/parse/parser.h"
#include "syntax/print/printer.h"
#include "syntax/validate/compile_rules.h"
#include "syntax/validate/name_rules.h"
#include "text/words.h"

namespace aglens::syntax {
namespace {

constexpr size_t kFactoryIndent = 2;

/// Checks the indentation that `node` would print with, and gives the height of its tree.
size_t checkIndentation(const Node* node, size_t indent) {
  if (indent > kMaxIndentLevels) throw SyntaxFault(node, "too many levels of indentation");
  size_t height = 0;
  if (!node->holdsStatements()) {
    forEachChild(node, [&](const Node* child) {
      height = std::max(height, child->fields().empty() ? 1 : checkIndentation(child, indent));
    });
    return height + 1;
  }
  for (const Field field : node->fields()) {
    const ConstNodeList children = node->children(field);
    const bool isElif = field == Field::OrElse && node->is(Kind::If) && loneIf(children) != nullptr;
    const bool indents =
        (isBlock(field) || field == Field::Cases) && !isElif && !node->is(Kind::Sequence);
    for (const Node* child : children) {
      if (child != nullptr) {
        height = std::max(height, checkIndentation(child, indent + (indents ? 1 : 0)));
      }
    }
  }
  return height + 1;
}

/// Only the printer knows where brackets go, so this reads its text.
void checkBrackets(const Node* converted) {
  std::vector<text::Mark> marks;
  try {
    tokenize(unparse(converted, &marks));
  } catch (const SyntaxFault& fault) {
    NodeId innermost = converted->id;
    for (const text::Mark& mark : marks) {
      if (mark.range.contains(fault.span().begin)) innermost = mark.node;
    }
    const Node* culprit = converted;
    forEachNode(converted, [&](const Node* node) {
      if (node->id == innermost) culprit = node;
    });
    throw SyntaxFault(culprit, fault.what());
  }
}

std::string_view keywordIn(std::string_view dottedName) {
  for (const std::string_view part : text::split(dottedName, '.')) {
    if (!part.empty() && classifyWord(part) != Tok::Name) return part;
  }
  return {};
}

void checkNamesInFactory(const Node* converted, std::span<const std::string_view> freeNames,
                         bool checksValues) {
  SymbolTable table;
  const uint32_t outer = table.addScope(SymbolTable::ScopeKind::Function, 0, nullptr);
  for (const std::string_view name : freeNames) {
    table.symbol(outer, name).uses = SymbolTable::kAssigned;
  }
  table.symbol(outer, "inner_factory").uses = SymbolTable::kAssigned;
  const uint32_t inner = table.addScope(SymbolTable::ScopeKind::Function, outer, nullptr);
  table.symbol(inner, "ag__").uses = SymbolTable::kParameter;
  checksValues ? declareNames(converted, {}, table, inner)
               : declareBoundNames(converted, table, inner);
}

}  // namespace

bool valuesCanClash(const Tree& tree) {
  using enum Kind;
  // Passes make lambdas, which a class may not have in the types of its generic members.
  constexpr std::array kRisky{Global, Nonlocal, NamedExpr, Yield, YieldFrom, Await, ClassDef};
  return std::ranges::any_of(kRisky, [&](Kind kind) { return tree.mayHold(kind); });
}

std::optional<LoadError> findLoadError(const Node* converted,
                                       std::span<const std::string_view> freeNames,
                                       bool checksValues) {
  try {
    // One level of the tree opens at most two brackets.
    if (checkIndentation(converted, kFactoryIndent) > kMaxBrackets / 2) checkBrackets(converted);
    checkCompileRules(converted, {}, Kind::FunctionDef);
    checkNamesInFactory(converted, freeNames, checksValues);
  } catch (const SyntaxFault& fault) {
    return LoadError{fault.node(), fault.what(), fault.objection()};
  }
  return std::nullopt;
}

std::optional<LoadError> findUnprintableFString(const Node* converted, Versions versions) {
  if (has(versions, Trait::FreeFStringFields)) return std::nullopt;
  if (converted->is(Kind::JoinedStr)) {
    try {
      Tree scratch(versions);
      parseText(unparse(converted, nullptr, versions), scratch);
      return std::nullopt;
    } catch (const SyntaxFault&) {
      return LoadError{converted, "before Python 3.12, this f-string has no quotes left to use"};
    }
  }
  std::optional<LoadError> error;
  forEachChild(converted, [&](const Node* child) {
    if (!error) error = findUnprintableFString(child, versions);
  });
  return error;
}

std::optional<LoadError> findKeywordAsName(const Node* converted) {
  const Node* culprit = nullptr;
  forEachNode(converted, [&](const Node* node) {
    if (culprit == nullptr && !node->is(Kind::Constant) && !keywordIn(node->text).empty())
      culprit = node;
  });
  try {
    Tree scratch;
    if (culprit != nullptr) parseText(unparse(converted), scratch);
    return std::nullopt;
  } catch (const SyntaxFault&) {
    return LoadError{
        culprit,
        fmt::format("Python normalises this name to the keyword '{}'", keywordIn(culprit->text)),
        Objection::KeywordAsName};
  }
}

}  // namespace aglens::syntax
