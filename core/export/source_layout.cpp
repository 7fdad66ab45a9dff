#include "export/source_layout.h"

#include <algorithm>

#include "syntax/lex/lexer.h"

namespace aglens::exporting {

SourceLayout::SourceLayout(const SourceFile& source)
    : source_(source), tokens_(syntax::tokenize(source.text())) {
  std::erase_if(tokens_, [](const syntax::Token& token) {
    return token.is(syntax::Tok::Indent) || token.is(syntax::Tok::Dedent) ||
           token.is(syntax::Tok::End);
  });
  const std::string_view text = source.text();
  std::vector<uint32_t> starts{static_cast<uint32_t>(text.size())};
  for (const syntax::Token& token : tokens_) {
    if (token.is(syntax::Tok::Name)) names_.insert(token.span.of(text));
    if (!token.is(syntax::Tok::Newline)) starts.push_back(token.span.begin);
  }
  for (int number = 1; number <= source.lines().lineCount(); ++number) {
    const Span line = source.lines().line(number);
    starts.push_back(line.begin +
                     std::min<size_t>(line.of(text).find_first_not_of(" \t"), line.size()));
  }
  std::ranges::sort(starts);
  for (const uint32_t start : starts)
    mapped_.append(Span{mapped_.size(), start}.of(text), mapped_.size());
}

SourceLayout::Cursor SourceLayout::firstFrom(uint32_t offset) const {
  return std::ranges::partition_point(
      tokens_, [offset](const syntax::Token& token) { return token.span.begin < offset; });
}

Span SourceLayout::logicalLine(uint32_t offset) const {
  auto first = firstFrom(offset);
  auto last = first;
  while (first != tokens_.begin() && !std::prev(first)->is(syntax::Tok::Newline)) --first;
  while (!last->is(syntax::Tok::Newline)) ++last;
  return {first->span.begin, last->span.begin};
}

std::string_view SourceLayout::indentation(uint32_t offset) const {
  const uint32_t begin = logicalLine(offset).begin;
  const text::LineTable& lines = source_.lines();
  const std::string_view space =
      Span{lines.line(lines.lineOf(begin)).begin, begin}.of(source_.text());
  return space.substr(space.rfind('\f') + 1);  // Python counts afresh after a form feed.
}

uint32_t SourceLayout::startWithComments(uint32_t offset) const {
  const text::LineTable& lines = source_.lines();
  const auto first = firstFrom(logicalLine(offset).begin);
  const int codeAbove = first == tokens_.begin() ? 0 : lines.lineOf(std::prev(first)->span.begin);
  int line = lines.lineOf(first->span.begin);
  while (line - 1 > codeAbove && lines.line(line - 1).of(source_.text()).starts_with('#')) --line;
  // Comments that open the file are about the file, and a `#!` line must stay first.
  return lines.line(line == 1 ? lines.lineOf(first->span.begin) : line).begin;
}

uint32_t SourceLayout::startOfStatements(const Node* first, uint32_t after) const {
  const bool isDecorated = first->isDefinition() && !first->decorators().empty();
  const uint32_t begin = isDecorated ? logicalLine(first->decorators().front()->origin.begin).begin
                                     : first->origin.begin;
  const text::LineTable& lines = source_.lines();
  for (const Span comment : comments({after, begin})) {
    if (lines.lineOf(comment.begin) > lines.lineOf(after)) return comment.begin;
  }
  return begin;
}

uint32_t SourceLayout::headerEnd(const Node* function) const {
  const Node* returns = function->returns();
  auto token = firstFrom(returns != nullptr ? returns->origin.end : function->origin.begin);
  for (int depth = 0; depth > 0 || !token->is(syntax::Tok::Colon); ++token)
    depth += token->bracketChange();
  return token->span.end;
}

std::vector<Span> SourceLayout::comments(Span range) const {
  const std::string_view text = source_.text();
  std::vector<Span> found;
  uint32_t at = range.begin;
  for (auto token = firstFrom(at); token != tokens_.end() && at < range.end; ++token) {
    for (; at < token->span.begin; ++at) {
      if (text[at] != '#') continue;
      found.push_back({at, source_.lines().line(source_.lines().lineOf(at)).end});
      at = found.back().end;
    }
    at = token->span.end;
  }
  return found;
}

uint32_t SourceLayout::elseOf(const Node* statement) const {
  auto token = firstFrom(statement->body().back()->origin.end);
  while (!token->continuesStatement()) ++token;
  return token->span.begin;
}

}  // namespace aglens::exporting
