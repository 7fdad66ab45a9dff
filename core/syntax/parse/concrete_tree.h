#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace aglens::syntax {

/// The rules of tree-sitter's grammar that TreeBuilder tells apart.
// clang-format off
enum class GrammarRule : uint8_t {
  Other, Module, Block,
  // Statements and clauses.
  ExpressionStatement, Assignment, AugmentedAssignment, Import, ImportFrom, Assert, Return, Delete,
  Raise, Pass, Break, Continue, Global, Nonlocal, TypeAlias,
  If, Elif, Else, For, While, Try, Except, Finally, With, WithClause, Match, Case,
  Decorated, Decorator, Function, Class,
  // Expressions and their parts.
  Identifier, Literal, Attribute, Subscript, Slice, Call, Arguments, KeywordArgument, DoubleStar,
  Unary, Binary, Comparison, Not, Boolean, Conditional, Lambda, Yield, Commas,
  Parentheses, List, Set, Dictionary, Pair,
  ListComprehension, SetComprehension, DictionaryComprehension, Generator, ForClause, IfClause,
  Parameters, Parameter, Separator, TypeParameters, Bound,
  // Patterns. Those in brackets share the rules above.
  AsPattern, UnionPattern, ClassPattern, KeywordPattern, ComplexPattern,
};
// clang-format on

struct ConcreteNode {
  GrammarRule rule = GrammarRule::Other;
  /// The index of the first node that is not below this one.
  uint32_t end = 0;
};

/// tree-sitter's named nodes for a line of a mask, parents first, or none if it found an error.
/// They last until the thread's next call. A line that the thread has met is not parsed again.
std::span<const ConcreteNode> parseConcrete(std::string_view line);

/// The length of the longest start of `line` that tree-sitter reads without an error.
uint32_t findParseError(std::string_view line);

}  // namespace aglens::syntax
