#include "syntax/validate/pattern_rules.h"

#include <charconv>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "syntax/dotted_name.h"
#include "syntax/lex/token.h"
#include "syntax/print/printer.h"
#include "syntax/validate/binding_rules.h"

namespace aglens::syntax {
namespace {

void checkPatternValue(const Node* node) {
  const bool literal = node->is(Kind::Constant) || node->is(Kind::UnaryOp) || node->is(Kind::BinOp);
  if (!literal && !(node->is(Kind::Attribute) && isDottedName(node))) {
    throw SyntaxFault(node, "patterns may only match literals and attribute lookups",
                      Objection::Pattern);
  }
}

/// A spelling that numbers share if they are equal, as `1`, `1.0`, `True` and `1+0j` are.
std::string numberKey(const Node* node, bool negative = false) {
  if (node->is(Kind::UnaryOp)) return numberKey(node->operand(), true);
  if (node->is(Kind::BinOp)) {
    return numberKey(node->left()) + numberKey(node->right(), node->op == Op::Sub);
  }
  std::string digits(node->text);
  if (node->literal == Literal::Bool) digits = node->text == "True" ? "1" : "0";
  double value = 0;
  if (node->literal == Literal::Float &&
      std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc() &&
      (digits.ends_with(".0") || value >= 1e16)) {
    digits = fmt::format("{:.0f}", value);
  }
  return digits == "0" || digits == "0j" ? "" : (negative ? "-" : "+") + digits;
}

void checkMappingKeys(ConstNodeList keys) {
  std::set<std::string> seen;
  for (const Node* key : keys) {
    checkPatternValue(key);
    if (key->is(Kind::Attribute)) continue;
    const std::string shown = key->is(Kind::Constant) && key->literal >= Literal::Str
                                  ? fmt::format("{}:{}", static_cast<int>(key->literal), key->text)
                                  : numberKey(key);
    if (!seen.insert(shown).second) {
      throw SyntaxFault(key, fmt::format("mapping pattern checks duplicate key ({})", unparse(key)),
                        Objection::Pattern);
    }
  }
}

class PatternWalker {
 public:
  void visit(const Node* node, bool mayMatchAll) {
    switch (node->kind) {
      case Kind::MatchValue: return checkPatternValue(node->value());
      case Kind::MatchSingleton: return;
      case Kind::MatchAs: return capture(node, mayMatchAll);
      case Kind::MatchOr: return alternatives(node, mayMatchAll);
      case Kind::MatchClass: return classPattern(node);
      case Kind::MatchSequence:
        checkUnpacking(node->patterns());
        for (const Node* part : node->patterns()) {
          part->is(Kind::MatchStar) ? bind(part->text, part) : visit(part, true);
        }
        return;
      case Kind::MatchMapping:
        checkMappingKeys(node->keys());
        parts(node->patterns());
        return bind(node->text, node);
      case Kind::MatchStar:
        throw SyntaxFault(node, "cannot use starred pattern here", Objection::Pattern);
      default:
        throw SyntaxFault(node,
                          fmt::format("a {} cannot be used as a pattern", describeExpression(node)),
                          Objection::Pattern);
    }
  }

 private:
  void parts(ConstNodeList patterns) {
    for (const Node* part : patterns) visit(part, true);
  }

  void bind(std::string_view name, const Node* node) {
    checkBindable(name, node);
    if (!name.empty() && !bound_.insert(name).second) {
      throw SyntaxFault(node, fmt::format("multiple assignments to name '{}' in pattern", name),
                        Objection::Pattern);
    }
  }

  void capture(const Node* node, bool mayMatchAll) {
    if (node->pattern() != nullptr) {
      visit(node->pattern(), mayMatchAll);
    } else if (!mayMatchAll) {
      const std::string what =
          node->text.empty() ? "wildcard" : fmt::format("name capture '{}'", node->text);
      throw SyntaxFault(node, what + " makes remaining patterns unreachable", Objection::Pattern);
    }
    bind(node->text, node);
  }

  void alternatives(const Node* node, bool mayMatchAll) {
    const ConstNodeList patterns = node->patterns();
    std::set<std::string_view> names;
    for (const Node* pattern : patterns) {
      PatternWalker walker;
      walker.visit(pattern, mayMatchAll && pattern == patterns.back());
      if (pattern != patterns[0] && walker.bound_ != names) {
        throw SyntaxFault(pattern, "alternative patterns bind different names", Objection::Pattern);
      }
      names = std::move(walker.bound_);
    }
    for (const std::string_view name : names) bind(name, node);
  }

  void classPattern(const Node* node) {
    if (!isDottedName(node->cls())) {
      throw SyntaxFault(node->cls(), "the class of a pattern must be a name or a dotted name",
                        Objection::Pattern);
    }
    for (const Node* attribute : node->kwdAttrs()) checkBindable(attribute->text, attribute);
    checkDistinct(node->kwdAttrs(), "attribute name repeated in class pattern: {}");
    parts(node->patterns());
    parts(node->kwdPatterns());
  }

  std::set<std::string_view> bound_;
};

}  // namespace

void checkPattern(const Node* pattern, bool mayMatchAll) {
  PatternWalker().visit(pattern, mayMatchAll);
}

}  // namespace aglens::syntax
