// Everything that `unparse` writes within a line.

#include <algorithm>
#include <utility>

#include "syntax/print/code_writer.h"
#include "syntax/print/quoting.h"

namespace aglens::syntax {
namespace {

Precedence tighter(Precedence precedence) {
  return precedence == Precedence::Atom ? precedence
                                        : static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

Precedence precedenceOfOperator(Op op) {
  switch (op) {
    case Op::Or: return Precedence::Or;
    case Op::And: return Precedence::And;
    case Op::Not: return Precedence::Not;
    case Op::BitOr: return Precedence::BitOr;
    case Op::BitXor: return Precedence::BitXor;
    case Op::BitAnd: return Precedence::BitAnd;
    case Op::LShift:
    case Op::RShift: return Precedence::Shift;
    case Op::Add:
    case Op::Sub: return Precedence::Sum;
    case Op::Invert:
    case Op::UAdd:
    case Op::USub: return Precedence::Factor;
    case Op::Pow: return Precedence::Power;
    default: return Precedence::Term;
  }
}

Precedence precedenceOf(const Node* node) {
  switch (node->kind) {
    case Kind::NamedExpr: return Precedence::NamedExpr;
    case Kind::Tuple: return node->elts().empty() ? Precedence::Atom : Precedence::Tuple;
    case Kind::Yield:
    case Kind::YieldFrom: return Precedence::Yield;
    case Kind::Lambda:
    case Kind::IfExp: return Precedence::Test;
    case Kind::MatchAs: return node->pattern() == nullptr ? Precedence::Atom : Precedence::Test;
    case Kind::MatchOr: return Precedence::BitOr;
    case Kind::Compare: return Precedence::Compare;
    case Kind::Await: return Precedence::Await;
    case Kind::BoolOp:
    case Kind::BinOp:
    case Kind::UnaryOp: return precedenceOfOperator(node->op);
    default: return Precedence::Atom;
  }
}

bool hasParameters(const Node* arguments) {
  bool found = false;
  forEachChild(arguments, [&](const Node*) { found = true; });
  return found;
}

}  // namespace

void CodeWriter::expression(const Node* node, Precedence place) {
  if (marks_ == nullptr && node->is(Kind::Name)) return write(node->text);
  const bool brackets = precedenceOf(node) < place;
  // People see a tuple's brackets as part of it.
  const bool ownsBrackets = brackets && node->is(Kind::Tuple);
  if (brackets && !ownsBrackets) write('(');
  const int mark = openMark(node);
  if (ownsBrackets) write('(');
  expressionText(node);
  if (ownsBrackets) write(')');
  closeMark(mark);
  if (brackets && !ownsBrackets) write(')');
}

void CodeWriter::optional(std::string_view prefix, const Node* node, Precedence place) {
  if (node == nullptr) return;
  write(prefix);
  expression(node, place);
}

void CodeWriter::list(ConstNodeList nodes, std::string_view separator, Precedence place) {
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (i > 0) write(separator);
    expression(nodes[i], place);
  }
}

void CodeWriter::bracketed(char open, ConstNodeList nodes, char close) {
  write(open);
  list(nodes);
  write(close);
}

void CodeWriter::expressionText(const Node* node) {
  switch (node->kind) {
    case Kind::Name: return write(node->text);
    case Kind::Constant: return constant(node);
    case Kind::Attribute: {
      const Node* value = node->value();
      expression(value, Precedence::Atom);
      const bool isInteger = value->literal == Literal::Int || value->literal == Literal::Bool;
      if (value->is(Kind::Constant) && isInteger) write(' ');
      write('.');
      return write(node->text);
    }
    case Kind::Call:
      expression(node->func(), Precedence::Atom);
      return arguments(node->args(), node->keywords());
    case Kind::Subscript: return subscript(node);
    case Kind::Slice:
      optional("", node->lower());
      write(':');
      optional("", node->upper());
      return optional(":", node->stride());
    case Kind::Starred: return optional("*", node->value(), Precedence::BitOr);
    case Kind::Tuple: return node->elts().empty() ? write("()") : tupleItems(node);
    case Kind::List: return bracketed('[', node->elts(), ']');
    case Kind::Set:
      return node->elts().empty() ? write("{*()}") : bracketed('{', node->elts(), '}');
    case Kind::Dict:
      write('{');
      pairs(node->keys(), ": ", node->values());
      return write('}');
    case Kind::ListComp: return comprehension('[', node, ']');
    case Kind::GeneratorExp: return comprehension('(', node, ')');
    case Kind::SetComp:
    case Kind::DictComp: return comprehension('{', node, '}');
    case Kind::JoinedStr: return fString(node);
    case Kind::FormattedValue: return field(node);
    default: return node->info().category == Category::Part ? partText(node) : operationText(node);
  }
}

void CodeWriter::operationText(const Node* node) {
  const Precedence own = precedenceOf(node);
  switch (node->kind) {
    case Kind::UnaryOp:
      return optional(node->op == Op::Not ? "not " : spellingOf(node->op), node->operand(), own);
    case Kind::BinOp:
      expression(node->left(), node->op == Op::Pow ? tighter(own) : own);
      write(' ');
      write(spellingOf(node->op));
      return optional(" ", node->right(), node->op == Op::Pow ? own : tighter(own));
    case Kind::BoolOp: {
      // Each operand asks for more than the one before, which is a quirk of `ast.unparse`.
      Precedence place = own;
      for (const Node* value : node->values()) {
        if (place != own) write(node->op == Op::And ? " and " : " or ");
        place = tighter(place);
        expression(value, place);
      }
      return;
    }
    case Kind::Compare:
      expression(node->left(), tighter(own));
      for (size_t i = 0; i < node->ops().size(); ++i) {
        optional(" ", node->ops()[i]);
        optional(" ", node->comparators()[i], tighter(own));
      }
      return;
    case Kind::IfExp:
      expression(node->result(), Precedence::Or);
      optional(" if ", node->test(), Precedence::Or);
      return optional(" else ", node->otherwise());
    case Kind::Lambda:
      optional(hasParameters(node->parameters()) || !has(versions_, Trait::PrintsTightLambdas)
                   ? "lambda "
                   : "lambda",
               node->parameters());
      return optional(": ", node->result());
    case Kind::NamedExpr:
      expression(node->target(), Precedence::Atom);
      return optional(" := ", node->value(), Precedence::Atom);
    case Kind::Await: return optional("await ", node->value(), Precedence::Atom);
    case Kind::YieldFrom: return optional("yield from ", node->value(), Precedence::Atom);
    case Kind::Yield: write("yield"); return optional(" ", node->value(), Precedence::Atom);
    default: return statement(node);  // A pass may leave a statement where a value belongs.
  }
}

void CodeWriter::partText(const Node* node) {
  switch (node->kind) {
    case Kind::Arguments: return parameters(node);
    case Kind::Identifier: return write(node->text);
    case Kind::Operator: return write(spellingOf(node->op));
    case Kind::Arg: write(node->text); return optional(": ", node->annotation());
    case Kind::Alias: write(node->text); return optional(" as ", node->asName());
    case Kind::ParamSpec: write('*'); [[fallthrough]];
    case Kind::TypeVarTuple: write('*'); [[fallthrough]];
    case Kind::TypeVar:
      write(node->text);
      if (node->is(Kind::TypeVar)) optional(": ", node->bound());
      return optional(" = ", node->defaultValue());
    case Kind::Keyword:
      write(node->text);
      return optional(node->text.empty() ? "**" : "=", node->value());
    case Kind::WithItem:
      expression(node->contextExpr());
      return optional(" as ", node->optionalVars());
    case Kind::Comprehension:
      optional(node->flag ? "async for " : "for ", node->target(), targetPlace_);
      optional(" in ", node->iter(), Precedence::Or);
      for (const Node* test : node->ifs()) optional(" if ", test, Precedence::Or);
      return;
    default: return patternText(node);
  }
}

void CodeWriter::patternText(const Node* node) {
  const std::string_view captured = node->text.empty() ? "_" : node->text;
  switch (node->kind) {
    case Kind::MatchValue: return expression(node->value());
    case Kind::MatchSequence: return bracketed('[', node->patterns(), ']');
    case Kind::MatchOr: return list(node->patterns(), " | ", Precedence::BitXor);
    case Kind::MatchStar: write('*'); return write(captured);
    case Kind::MatchAs:
      optional("", node->pattern(), Precedence::BitOr);
      if (node->pattern() != nullptr) write(" as ");
      return write(captured);
    case Kind::MatchMapping:
      write('{');
      pairs(node->keys(), ": ", node->patterns());
      if (!node->text.empty()) out_.append(node->keys().empty() ? "**" : ", **").append(node->text);
      return write('}');
    case Kind::MatchClass:
      expression(node->cls(), Precedence::Atom);
      write('(');
      list(node->patterns());
      if (!node->patterns().empty() && !node->kwdAttrs().empty()) write(", ");
      pairs(node->kwdAttrs(), "=", node->kwdPatterns());
      return write(')');
    default: return write(node->text);
  }
}

void CodeWriter::constant(const Node* node) {
  if (node->literal != Literal::Str && node->literal != Literal::Bytes) return write(node->text);
  if (node->flag) write('u');
  if (node->literal == Literal::Bytes) write('b');
  if (avoidsBackslashes_ && node->literal == Literal::Str) return appendPlainly(out_, node->text);
  appendRepr(out_, node->text, node->literal == Literal::Bytes);
}

void CodeWriter::arguments(ConstNodeList positional, ConstNodeList keywords) {
  write('(');
  list(positional);
  if (!positional.empty() && !keywords.empty()) write(", ");
  list(keywords);
  write(')');
}

void CodeWriter::tupleItems(const Node* node) {
  list(node->elts());
  if (node->elts().size() == 1) write(',');
}

void CodeWriter::subscript(const Node* node) {
  expression(node->value(), Precedence::Atom);
  const Node* index = node->slice();
  const auto isStarred = [](const Node* item) { return item->is(Kind::Starred); };
  const bool isBare = index->is(Kind::Tuple) && (has(versions_, Trait::StarInIndex) ||
                                                 std::ranges::none_of(index->elts(), isStarred));
  optional("[", index, isBare ? Precedence::Tuple : Precedence::Test);
  write(']');
}

void CodeWriter::pairs(ConstNodeList keys, std::string_view separator, ConstNodeList values) {
  for (size_t i = 0; i < keys.size(); ++i) {
    if (i > 0) write(", ");
    if (keys[i] == nullptr) {
      optional("**", values[i], Precedence::BitOr);
    } else {
      expression(keys[i]);
      optional(separator, values[i]);
    }
  }
}

void CodeWriter::comprehension(char open, const Node* node, char close) {
  write(open);
  if (node->is(Kind::DictComp)) {
    expression(node->key());
    optional(": ", node->value());
  } else {
    expression(node->elt());
  }
  for (const Node* generator : node->generators()) optional(" ", generator);
  write(close);
}

void CodeWriter::parameters(const Node* node) {
  const size_t begin = out_.size();
  const auto separate = [&] {
    if (out_.size() > begin) write(", ");
  };
  const size_t only = node->posOnlyArgs().size();
  const size_t count = only + node->args().size();
  const ConstNodeList defaults = node->defaults();
  for (size_t i = 0; i < count; ++i) {
    separate();
    expression(i < only ? node->posOnlyArgs()[i] : node->args()[i - only]);
    if (count - i <= defaults.size()) optional("=", defaults[defaults.size() - (count - i)]);
    if (i + 1 == only) write(", /");
  }
  if (node->vararg() != nullptr || !node->kwOnlyArgs().empty()) {
    separate();
    write('*');
    optional("", node->vararg());
  }
  for (size_t i = 0; i < node->kwOnlyArgs().size() && i < node->kwDefaults().size(); ++i) {
    optional(", ", node->kwOnlyArgs()[i]);
    optional("=", node->kwDefaults()[i]);
  }
  if (node->kwarg() != nullptr) separate();
  optional("**", node->kwarg());
}

// The quotes depend on the printed parts, so these are printed apart and their marks then moved.
void CodeWriter::fString(const Node* node) {
  std::vector<FStringPart> parts;
  std::vector<size_t> firstMarks;
  std::string outer = std::exchange(out_, {});
  for (const Node* value : node->values()) {
    firstMarks.push_back(marks_ == nullptr ? 0 : marks_->size());
    fStringPart(value, false);
    parts.push_back({std::exchange(out_, {}), value->is(Kind::Constant)});
  }
  firstMarks.push_back(marks_ == nullptr ? 0 : marks_->size());
  out_ = std::move(outer);

  const std::string_view quote =
      avoidsBackslashes_ ? quoteInnerFString(parts) : quoteFString(parts, versions_);
  write(node->flag ? 't' : 'f');
  write(quote);
  for (size_t i = 0; i < parts.size(); ++i) {
    const auto shift = static_cast<uint32_t>(out_.size());
    write(parts[i].text);
    for (size_t mark = firstMarks[i]; mark < firstMarks[i + 1]; ++mark) {
      Span& range = (*marks_)[mark].range;
      range.begin += shift;
      range.end = parts[i].literal ? static_cast<uint32_t>(out_.size()) : range.end + shift;
    }
  }
  write(quote);
}

void CodeWriter::fStringPart(const Node* node, bool inFormat) {
  if (!node->is(Kind::Constant)) return expression(node);
  const int mark = openMark(node);
  for (const char c : node->text) {
    if (c == '{' || c == '}') write(c);
    const bool escaped = inFormat && has(versions_, Trait::FreeFStringFields) &&
                         (c == '\\' || c == '\'' || c == '"' || c == '\n');
    if (escaped) write('\\');
    write(escaped && c == '\n' ? 'n' : c);
  }
  closeMark(mark);
}

void CodeWriter::field(const Node* node) {
  write('{');
  const size_t begin = out_.size();
  const size_t firstMark = marks_ == nullptr ? 0 : marks_->size();
  const bool outer = std::exchange(avoidsBackslashes_, !has(versions_, Trait::FreeFStringFields));
  // A template string's field is printed as it was written, so its conversion is lost.
  expression(node->written() != nullptr ? node->written() : node->value(), Precedence::Or);
  avoidsBackslashes_ = outer;
  if (out_[begin] == '{') {  // Two braces would be an escape.
    out_.insert(begin, " ");
    for (size_t mark = firstMark; marks_ != nullptr && mark < marks_->size(); ++mark) {
      ++(*marks_)[mark].range.begin;
      ++(*marks_)[mark].range.end;
    }
  }
  if (!node->text.empty()) out_.append("!").append(node->text);
  if (node->formatSpec() != nullptr) {
    const int mark = openMark(node->formatSpec());
    write(':');
    for (const Node* value : node->formatSpec()->values()) fStringPart(value, true);
    closeMark(mark);
  }
  write('}');
}

}  // namespace aglens::syntax
