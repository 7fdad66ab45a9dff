#include "pipeline/portable_strings.h"

#include <algorithm>

#include "syntax/print/printer.h"

namespace aglens::pipeline {
namespace {

bool fieldsHoldAnyOf(Node* fstring, std::string_view characters) {
  for (Node* part : fstring->values()) {
    if (!part->is(Kind::FormattedValue)) continue;
    if (syntax::unparse(part->value()).find_first_of(characters) != std::string::npos) return true;
    if (part->formatSpec() != nullptr && fieldsHoldAnyOf(part->formatSpec(), characters)) {
      return true;
    }
  }
  return false;
}

bool needsPython312(Node* fstring) {
  const char quote = syntax::unparse(fstring).back();
  return fieldsHoldAnyOf(fstring, std::string("\\#\n") + quote);
}

Node* stringConstant(std::string_view text, Span origin, syntax::Tree& tree) {
  Node* constant = tree.make(Kind::Constant, origin, tree.keep(text));
  constant->literal = syntax::Literal::Str;
  return constant;
}

Node* concatenation(Node* fstring, syntax::Tree& tree);

/// `'{!r:{}}'.format(value, spec)`.
Node* formatCall(Node* field, syntax::Tree& tree) {
  std::string pattern = "{";
  std::vector<Node*> arguments{field->value()};
  if (!field->text.empty()) pattern.append("!").append(field->text);
  if (field->formatSpec() != nullptr) {
    pattern += ":{}";
    arguments.push_back(concatenation(field->formatSpec(), tree));
  }
  Node* call = tree.make(Kind::Call, field->origin);
  call->func() = tree.make(Kind::Attribute, field->origin, "format");
  call->func()->value() = stringConstant(pattern + '}', field->origin, tree);
  call->args() = tree.list(arguments);
  return call;
}

/// One call for each field, so that each is formatted before the next is evaluated.
Node* concatenation(Node* fstring, syntax::Tree& tree) {
  Node* sum = nullptr;
  for (Node* part : fstring->values()) {
    Node* term = part->is(Kind::FormattedValue) ? formatCall(part, tree) : part;
    if (sum != nullptr) {
      Node* both = tree.make(Kind::BinOp, fstring->origin);
      both->op = syntax::Op::Add;
      both->left() = sum;
      both->right() = term;
      term = both;
    }
    sum = term;
  }
  return sum != nullptr ? sum : stringConstant("", fstring->origin, tree);
}

void rewriteWithinFields(Node* fstring, syntax::Tree& tree) {
  for (Node* part : fstring->values()) {
    if (!part->is(Kind::FormattedValue)) continue;
    makeStringsPortable(part->value(), tree);
    if (part->formatSpec() != nullptr) rewriteWithinFields(part->formatSpec(), tree);
  }
}

}  // namespace

void makeStringsPortable(Node*& root, syntax::Tree& tree, size_t widestField) {
  if (!root->is(Kind::JoinedStr) || root->flag) {
    syntax::forEachChild(root,
                         [&](Node*& child) { makeStringsPortable(child, tree, widestField); });
    return;
  }
  rewriteWithinFields(root, tree);
  const auto isWide = [widestField](const Node* part) {
    return part->is(Kind::FormattedValue) && syntax::unparse(part).size() > widestField;
  };
  const bool hasLimit = widestField != std::string_view::npos;
  if (needsPython312(root) || (hasLimit && std::ranges::any_of(root->values(), isWide))) {
    root = concatenation(root, tree);
    // What stood in the fields may hold wide fields of its own.
    if (hasLimit) makeStringsPortable(root, tree, widestField);
  }
}

}  // namespace aglens::pipeline
