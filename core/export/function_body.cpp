#include "export/function_body.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "export/eager_body.h"
#include "export/readable/line_wrapper.h"
#include "syntax/blocks.h"
#include "syntax/print/printer.h"
#include "text/character_count.h"
#include "text/unicode.h"
#include "text/words.h"

namespace aglens::exporting {
namespace {

constexpr size_t kPrintedIndent = 4;

MappedText printMapped(const Node* node, const syntax::Tree& tree, std::vector<text::Mark>& marks) {
  const std::string code = syntax::unparse(node, &marks, tree.versions());
  return MappedText::ofPrinted(
      code, marks, [&](NodeId id) { return tree.node(id)->origin; }, node->origin.begin);
}

/// Sets out printed statements as the body of one of the user's functions.
class BodyWriter {
 public:
  BodyWriter(const ExportedFunction& function, const Node* block, Style style)
      : source_(function.converter.module().source()),
        isReadable_(style == Style::Readable),
        code_(printMapped(block, function.tree, marks_)),
        lines_(code_.text()) {
    for (const text::Mark& mark : marks_) {
      const Node* node = function.tree.node(mark.node);
      if (node->isStatement()) noteStatement(node, mark.range);
      if (const auto heading = function.headings.find(node); heading != function.headings.end())
        headings_[lines_.lineOf(mark.range.begin)] = heading->second;
    }
  }

  void addComment(Span comment) { comments_[lineFor(comment)].push_back(comment); }

  /// Each line starts with a line end. `unit` is one level of indentation.
  void write(MappedText& out, std::string_view indent, std::string_view unit) {
    if (isReadable_) unit = unitThatLeavesRoom(indent, unit);
    margin_ = indent;
    for (int number = 1; code_.size() > 0 && number <= lines_.lineCount(); ++number) {
      Span line = lines_.line(number);
      if (line.empty()) {
        out.append("\n");
        continue;
      }
      const size_t spaces = line.of(code_.text()).find_first_not_of(' ');
      line.begin += spaces;
      margin_ = indent;
      for (size_t level = 0; level < spaces / kPrintedIndent; ++level) margin_ += unit;
      if (isReadable_ && endsDefinition_[number - 1]) out.append("\n");
      writeComments(out, number);
      writeHeading(out, number, code_.originAt(line.begin));
      while (inString_[number + 1]) line.end = lines_.line(++number).end;
      out.append("\n").append(margin_);
      if (isReadable_) {
        appendWrappedStatement(out, code_, line, margin_);
      } else {
        out.append(code_, line);
      }
    }
    writeComments(out, kAtEnd);
  }

 private:
  static constexpr int kAtEnd = 0;

  void noteStatement(const Node* node, Span range) {
    const int first = lines_.lineOf(range.begin);
    firstLineOfOrigin_.try_emplace(node->origin.begin, first);
    const size_t spaces = range.begin - lines_.line(first).begin;
    deepest_ = std::max(deepest_, spaces / kPrintedIndent);
    const int last = lines_.lineOf(range.end - 1);
    if (node->isDefinition()) endsDefinition_[last] = true;
    if (node->holdsStatements()) return;
    for (int line = first + 1; line <= last; ++line) inString_[line] = true;
  }

  /// Each `elif` and each early `return` adds a level, so converted code can be very deep.
  [[nodiscard]] std::string_view unitThatLeavesRoom(std::string_view indent,
                                                    std::string_view unit) const {
    constexpr size_t kWidestMargin = 60;
    while (unit.size() > 1 && indent.size() + deepest_ * unit.size() > kWidestMargin)
      unit = unit.substr(0, unit.size() / 2);
    return unit;
  }

  /// A comment goes above the first code that was made from the statement on its line, or from the
  /// next one.
  [[nodiscard]] int lineFor(Span comment) const {
    const text::LineTable& lines = source_.lines();
    const auto next = firstLineOfOrigin_.lower_bound(lines.line(lines.lineOf(comment.begin)).begin);
    return next == firstLineOfOrigin_.end() ? kAtEnd : next->second;
  }

  void writeComments(MappedText& out, int line) {
    for (const Span comment : comments_[line]) {
      std::string text(comment.of(source_.text()));
      if (isReadable_ &&
          text::countCharacters(margin_) + text::countCharacters(text) > kReadableColumns) {
        text = wrappedComment(text::trimmed(text.substr(1)), margin_, kReadableColumns);
        text.erase(text.rfind('\n'));
      }
      out.append("\n").append(margin_).append(text, comment.begin);
    }
  }

  void writeHeading(MappedText& out, int line, uint32_t origin) const {
    const auto found = headings_.find(line);
    if (found == headings_.end()) return;
    constexpr int kLeastRoom = 20;
    const int room = std::max(kReadableColumns - text::countCharacters(margin_) - 2, kLeastRoom);
    const std::string_view heading = found->second;
    const bool isCut = text::countCharacters(heading) > room;
    out.append("\n").append(margin_).append("# ", origin);
    out.append(isCut ? text::leadingCharacters(heading, room - 3) : heading)
        .append(isCut ? "..." : "");
  }

  const SourceFile& source_;
  bool isReadable_;
  std::vector<text::Mark> marks_;
  MappedText code_;
  text::LineTable lines_;
  /// Lines that continue a docstring, which indenting would change.
  std::vector<bool> inString_ = std::vector<bool>(lines_.lineCount() + 2);
  std::vector<bool> endsDefinition_ = inString_;
  std::map<uint32_t, int> firstLineOfOrigin_;
  std::map<int, std::vector<Span>> comments_;
  std::map<int, std::string_view> headings_;
  size_t deepest_ = 0;
  std::string margin_;
};

/// Copies a range of the written body. Its declarations have moved up.
void appendEagerBody(MappedText& out, const SourceLayout& layout, const Node* written, Span range) {
  for (const Node* declaration : declarationsOf(written)) {
    out.append(layout.mapped(), {range.begin, declaration->origin.begin});
    out.append("pass", declaration->origin.begin);
    range.begin = declaration->origin.end;
  }
  out.append(layout.mapped(), range);
}

SourceEdit replaceDefBody(ExportedFunction& function, const SourceLayout& layout, Style style) {
  const Node* written = function.entry.node;
  const Node* first = written->body().front();
  const Span header = layout.logicalLine(written->origin.begin);
  const bool isOneLine = header.contains(first->origin.begin);
  const std::string_view outer = layout.indentation(written->origin.begin);
  const std::string indent = isOneLine
                                 ? std::string(outer).append(outer.ends_with('\t') ? "\t" : "    ")
                                 : std::string(layout.indentation(first->origin.begin));
  const std::string unit = indent.starts_with(outer) ? indent.substr(outer.size()) : "    ";

  SourceEdit edit{{isOneLine ? layout.headerEnd(written) : header.end,
                   layout.logicalLine(written->origin.end).end}};
  Node* block = function.tree.make(Kind::Module, function.root->origin);
  block->body() = function.root->body();
  ConstNodeList rest = written->body();
  if (syntax::isStringStatement(first) && syntax::isStringStatement(block->body().front())) {
    block->body() = block->body().subspan(1);
    rest = rest.subspan(1);
    if (isOneLine) {
      edit.text.append("\n").append(indent).append(layout.mapped(), first->origin);
    } else {
      edit.range.begin = first->origin.end;
    }
  }

  // The written body brings its own comments.
  const Span kept =
      function.keepsEagerBody
          ? Span{layout.startOfStatements(rest.front(), edit.range.begin), edit.range.end}
          : Span{edit.range.end, edit.range.end};
  BodyWriter writer(function, block, style);
  for (const Span comment : layout.comments(edit.range)) {
    if (comment.begin < kept.begin) writer.addComment(comment);
  }
  writer.write(edit.text, indent, unit);
  if (kept.empty()) return edit;
  edit.text.append("\n\n").append(indent);
  edit.text.append("# An eager call runs the function as it was written.\n", written->origin.begin);
  appendEagerBody(edit.text.append(indent), layout, written, kept);
  return edit;
}

std::vector<SourceEdit> replaceLambdaBody(const ExportedFunction& function,
                                          std::string_view operators, Style style) {
  const SourceFile& source = function.converter.module().source();
  const Span whole = function.entry.node->origin;
  const Span result = function.entry.node->result()->origin;
  std::vector<text::Mark> marks;
  MappedText body = printMapped(function.root->result(), function.tree, marks);
  std::string opening = fmt::format("{}.autograph_artifact(", operators);
  std::string closing = ")";
  if (style == Style::Readable) {
    const auto lineUpTo = [&](uint32_t offset) {
      return Span{source.lines().line(source.lines().lineOf(offset)).begin, offset}.of(
          source.text());
    };
    const std::string_view before = lineUpTo(whole.begin);
    std::string margin(before.substr(0, before.find_first_not_of(" \t")));
    closing.insert(0, "\n" + margin);
    if (text::countCharacters(before) + text::countCharacters(opening) > kReadableColumns) {
      margin += "    ";
      opening.insert(0, "(\n" + margin);
      closing.insert(0, "\n" + margin + ")");
    }
    margin += "    ";
    opening += "\n" + margin;
    const std::string_view header = Span{whole.begin, result.begin}.of(source.text());
    const bool hasOwnLine = header.find('\n') != std::string_view::npos;
    MappedText wrapped;
    appendWrappedExpression(wrapped, body, margin,
                            hasOwnLine
                                ? text::countCharacters(lineUpTo(result.begin))
                                : text::countCharacters(margin) + text::countCharacters(header));
    body = std::move(wrapped);
  }
  return {{{whole.begin, whole.begin}, {opening, whole.begin}},
          {result, std::move(body)},
          {{whole.end, whole.end}, {closing, whole.begin}}};
}

}  // namespace

std::vector<SourceEdit> replaceBody(ExportedFunction& function, const SourceLayout& layout,
                                    std::string_view operators, Style style) {
  if (function.root->is(Kind::Lambda)) return replaceLambdaBody(function, operators, style);
  // The mark is the innermost decorator, so that it is on the function that the others wrap.
  const uint32_t def = function.entry.node->origin.begin;
  return {{{def, def},
           {fmt::format("@{}.autograph_artifact\n{}", operators, layout.indentation(def)), def}},
          replaceDefBody(function, layout, style)};
}

}  // namespace aglens::exporting
