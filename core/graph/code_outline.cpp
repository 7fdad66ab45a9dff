#include "graph/code_outline.h"

#include <algorithm>

#include "syntax/parsed_module.h"

namespace aglens::graph {
namespace {

using Statement = CodeOutline::Statement;

Statement::Form formOf(const Node* node) {
  if (node->is(Kind::If)) return Statement::Form::If;
  if (node->is(Kind::For)) return Statement::Form::For;
  return node->is(Kind::While) ? Statement::Form::While : Statement::Form::Other;
}

/// Gives each statement's lines to it, and then those of its blocks to theirs.
struct OutlineWalk {
  const text::LineTable& lines;
  std::vector<Statement>& statements;
  std::vector<size_t>& statementOfLine;

  void visit(const Node* node, Statement around, const std::string& prefix) {
    const int first = lines.lineOf(node->origin.begin);
    std::string inner = prefix;
    if (node->isDefinition()) inner += std::string(node->text) + '.';
    if (node->isDefinition() && node->isFunction()) {
      around.definition = first;
      around.function = prefix + std::string(node->text);
      around.loops.clear();
    }
    if (node->isStatement()) add(node, first, around);
    for (const Field field : node->fields()) {
      if (!syntax::isBlock(field) && field != Field::Handlers && field != Field::Cases) continue;
      Statement within = around;
      if (node->isLoop() && field == Field::Body) within.loops.push_back(first);
      for (const Node* child : node->children(field)) visit(child, within, inner);
    }
  }

  void add(const Node* node, int first, Statement statement) {
    // In `if a: b`, the line stays the heading's.
    if (statements.back().site.line == first && statementOfLine[first] + 1 == statements.size())
      return;
    statement.site.line = first;
    statement.form = formOf(node);
    if (node->isLoop() && !node->body().empty())
      statement.firstInBody = lines.lineOf(node->body().front()->origin.begin);
    if (!node->holdsStatements()) {
      syntax::forEachNode(node,
                          [&](const Node* part) { statement.hasLambda |= part->is(Kind::Lambda); });
    }
    // AutoGraph gives some of a function's own code the line of its decorator.
    const bool isDecorated = node->isDefinition() && !node->decorators().empty();
    const int top = isDecorated ? lines.lineOf(node->decorators().front()->origin.begin) : first;
    const int last = lines.lineOf(std::max(node->origin.begin + 1, node->origin.end) - 1);
    for (int line = std::min(top, first); line <= last; ++line)
      statementOfLine[line] = statements.size();
    statements.push_back(std::move(statement));
  }
};

}  // namespace

CodeOutline::File CodeOutline::outlineOf(size_t file) const {
  const text::LineTable& lines = run_.files[file]->lines();
  File outline;
  for (int line = 0; line <= lines.lineCount(); ++line) {
    outline.statementOfLine.push_back(outline.statements.size());
    outline.statements.push_back({.site = {file, line}});
  }
  outline.statements.emplace_back();
  try {
    const syntax::ModulePointer module = syntax::ParsedModule::parseEdited(run_.files[file]);
    OutlineWalk{lines, outline.statements, outline.statementOfLine}.visit(module->root(),
                                                                          {.site = {file, 0}}, "");
  } catch (const InputError&) {
    return outline;
  }
  return outline;
}

const Statement& CodeOutline::statementAt(Site site) {
  static const Statement kNowhere;
  if (!site) return kNowhere;
  auto known = files_.find(site.file);
  if (known == files_.end()) known = files_.emplace(site.file, outlineOf(site.file)).first;
  const File& file = known->second;
  if (site.line >= std::ssize(file.statementOfLine)) return kNowhere;
  return file.statements[file.statementOfLine[site.line]];
}

}  // namespace aglens::graph
