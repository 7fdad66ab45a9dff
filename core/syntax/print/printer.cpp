#include "syntax/print/printer.h"

#include <algorithm>
#include <utility>

#include "syntax/blocks.h"
#include "syntax/print/code_writer.h"
#include "syntax/print/quoting.h"

namespace aglens::syntax {
namespace {

bool ownsLines(const Node* node) {
  return node->isStatement() || node->is(Kind::ExceptHandler) || node->is(Kind::MatchCase);
}

}  // namespace

std::string unparse(const Node* node, std::vector<text::Mark>* marks, Versions versions) {
  if (marks != nullptr) marks->clear();
  return CodeWriter(marks, versions).run(node);
}

std::string unparseWithoutBlocks(const Node* node, std::vector<text::Mark>& marks,
                                 std::vector<OmittedBlock>& blocks, Versions versions) {
  return CodeWriter(&marks, versions, &blocks).run(node);
}

std::string CodeWriter::run(const Node* node) {
  if (node->is(Kind::Module)) {
    const int mark = openMark(node);
    statements(node->body(), true);
    closeMark(mark);
  } else if (ownsLines(node)) {
    statement(node);
  } else {
    expression(node);
  }
  if (out_.ends_with(' ')) {  // As after `del` with no targets.
    out_.pop_back();
    for (size_t i = 0; marks_ != nullptr && i < marks_->size(); ++i) {
      Span& range = (*marks_)[i].range;
      range.end = std::min(range.end, static_cast<uint32_t>(out_.size()));
      range.begin = std::min(range.begin, range.end);
    }
  }
  return std::move(out_);
}

int CodeWriter::addMark(const Node* node, bool statement) {
  const auto here = static_cast<uint32_t>(out_.size());
  marks_->push_back({node->id, {here, here}, parent_, statement});
  parent_ = static_cast<int>(marks_->size()) - 1;
  return parent_;
}

void CodeWriter::newLine() {
  if (out_.empty()) return;
  write('\n');
  out_.append(4 * indent_, ' ');
}

void CodeWriter::statements(ConstNodeList body, bool mayHaveDocstring) {
  const size_t begin = out_.size();
  for (const Node* node : body) statement(node, mayHaveDocstring && out_.size() == begin);
}

void CodeWriter::statement(const Node* node, bool mayBeDocstring) {
  if (node->is(Kind::Sequence)) {
    statements(node->body(), mayBeDocstring);
    return;
  }
  if (node->isDefinition() && !out_.empty()) write('\n');
  newLine();
  const int mark = openMark(node, true);
  mayBeDocstring&& isStringStatement(node) ? docstring(node->value()) : statementText(node);
  closeMark(mark);
}

void CodeWriter::block(ConstNodeList body, bool mayHaveDocstring) {
  write(':');
  ++indent_;
  omitted_ != nullptr ? omit(body, mayHaveDocstring) : statements(body, mayHaveDocstring);
  --indent_;
}

void CodeWriter::omit(ConstNodeList body, bool mayHaveDocstring) {
  const Node* first = mayHaveDocstring ? firstStatement(body) : nullptr;
  const bool isDocstring = first != nullptr && isStringStatement(first);
  if (isDocstring) statement(first, true);
  omitted_->push_back(
      {static_cast<uint32_t>(out_.size()), parent_, body, isDocstring ? first : nullptr});
}

void CodeWriter::clause(std::string_view keyword, ConstNodeList body) {
  if (firstStatement(body) == nullptr) return;
  newLine();
  write(keyword);
  block(body);
}

void CodeWriter::docstring(const Node* constant) {
  const int mark = openMark(constant);
  if (constant->flag) write('u');
  appendDocstring(out_, constant->text);
  closeMark(mark);
}

void CodeWriter::statementText(const Node* node) {
  switch (node->kind) {
    case Kind::FunctionDef:
    case Kind::AsyncFunctionDef:
    case Kind::ClassDef: return definition(node);
    case Kind::If: return ifStatement(node, "if ");
    case Kind::Try:
    case Kind::TryStar: return tryStatement(node);
    case Kind::AsyncFor: write("async "); [[fallthrough]];
    case Kind::For:
      optional("for ", node->target(), targetPlace_);
      optional(" in ", node->iter());
      block(node->body());
      return clause("else", node->orElse());
    case Kind::While:
      optional("while ", node->test());
      block(node->body());
      return clause("else", node->orElse());
    case Kind::AsyncWith: write("async "); [[fallthrough]];
    case Kind::With:
      write("with ");
      list(node->items());
      return block(node->body());
    case Kind::Match: optional("match ", node->subject()); return block(node->cases());
    case Kind::MatchCase:
      optional("case ", node->pattern());
      optional(" if ", node->guard());
      return block(node->body());
    case Kind::ExceptHandler:
      write(inTryStar_ ? "except*" : "except");
      optional(" ", node->type());
      optional(" as ", node->target());
      return block(node->body());
    default: return simpleStatementText(node);
  }
}

void CodeWriter::simpleStatementText(const Node* node) {
  switch (node->kind) {
    case Kind::Expr: return expression(node->value(), Precedence::Yield);
    case Kind::Pass: return write("pass");
    case Kind::Break: return write("break");
    case Kind::Continue: return write("continue");
    case Kind::Return: write("return"); return optional(" ", node->value());
    case Kind::Delete: write("del "); return list(node->targets());
    case Kind::Global: write("global "); return list(node->names());
    case Kind::Nonlocal: write("nonlocal "); return list(node->names());
    case Kind::Assert: optional("assert ", node->test()); return optional(", ", node->msg());
    case Kind::Raise:
      write("raise");
      optional(" ", node->exc());
      return optional(" from ", node->cause());
    case Kind::ImportFrom: out_.append("from ").append(node->text).append(" "); [[fallthrough]];
    case Kind::Import: write("import "); return list(node->names());
    default: return assignment(node);
  }
}

void CodeWriter::assignment(const Node* node) {
  if (node->is(Kind::Assign)) {
    for (const Node* target : node->targets()) {
      expression(target, targetPlace_);
      write(" = ");
    }
    expression(node->value());
  } else if (node->is(Kind::AugAssign)) {
    expression(node->target());
    out_.append(" ").append(spellingOf(node->op));
    optional("= ", node->value());
  } else if (node->is(Kind::AnnAssign)) {
    const bool bracketsName = !node->flag && node->target()->is(Kind::Name);
    optional(bracketsName ? "(" : "", node->target());
    optional(bracketsName ? "): " : ": ", node->annotation());
    optional(" = ", node->value());
  } else {
    optional("type ", node->target());
    if (!node->typeParams().empty()) bracketed('[', node->typeParams(), ']');
    optional(" = ", node->value());
  }
}

void CodeWriter::definition(const Node* node) {
  for (const Node* decorator : node->decorators()) {
    optional("@", decorator);
    newLine();
  }
  if (node->is(Kind::AsyncFunctionDef)) write("async ");
  write(node->is(Kind::ClassDef) ? "class " : "def ");
  write(node->text);
  if (!node->typeParams().empty()) bracketed('[', node->typeParams(), ']');
  if (!node->is(Kind::ClassDef)) {
    optional("(", node->parameters());
    write(')');
    optional(" -> ", node->returns());
  } else if (!node->bases().empty() || !node->keywords().empty()) {
    arguments(node->bases(), node->keywords());
  }
  block(node->body(), true);
}

void CodeWriter::ifStatement(const Node* node, std::string_view keyword) {
  optional(keyword, node->test());
  block(node->body());
  if (const Node* next = loneIf(node->orElse())) {
    newLine();
    const int mark = openMark(next, true);
    ifStatement(next, "elif ");
    closeMark(mark);
  } else {
    clause("else", node->orElse());
  }
}

void CodeWriter::tryStatement(const Node* node) {
  const bool outer = std::exchange(inTryStar_, node->is(Kind::TryStar));
  write("try");
  block(node->body());
  statements(node->handlers());
  clause("else", node->orElse());
  clause("finally", node->finalBody());
  inTryStar_ = outer;
}

}  // namespace aglens::syntax
