#include "explain/wording.h"

#include <algorithm>

#include "pipeline/converter.h"
#include "text/unicode.h"

namespace aglens::explain {
namespace {

constexpr size_t kQuoteLimit = 48;
constexpr size_t kLinesListed = 4;

RichText wordDetail(const rewrite::Detail& detail, const SourceFile& source) {
  if (const auto* line = std::get_if<rewrite::LineOf>(&detail))
    return pipeline::lineLink(source, line->node->origin);
  if (const auto* text = std::get_if<rewrite::TextOf>(&detail)) {
    return oneLine(text->node->origin.of(source.text()), kQuoteLimit);
  }
  return std::get<std::string_view>(detail);
}

}  // namespace

trace::Explanation wordRule(const rewrite::Rule& rule, const std::vector<rewrite::Detail>& details,
                            const SourceFile& source) {
  const auto word = [&](size_t index) {
    return index < details.size() ? wordDetail(details[index], source) : RichText();
  };
  assert(details.size() <= 3);
  return {RichText::format(rule.title), RichText::format(rule.why, {word(0), word(1), word(2)})};
}

std::string oneLine(std::string_view code, size_t limit) {
  if (code.size() <= limit && code.find('\n') == std::string_view::npos) return std::string(code);
  std::string line;
  for (size_t i = 0; i < code.size(); ++i) {
    if (line.size() >= limit && !text::continuesCharacter(code[i])) return line + "…";
    if (code[i] != '\n') {
      line += code[i];
      continue;
    }
    i = std::min(code.find_first_not_of("\n \t", i), code.size()) - 1;
    const bool isGlued = line.empty() ||
                         std::string_view("([{").find(line.back()) != std::string_view::npos ||
                         (i + 1 < code.size() &&
                          std::string_view(".)]}").find(code[i + 1]) != std::string_view::npos);
    if (!isGlued) line += ' ';
  }
  return line;
}

RichText lineLinks(const SourceFile& source, std::vector<Span> spans) {
  const auto lineOf = [&](Span span) { return source.lines().lineOf(span.begin); };
  std::ranges::sort(spans, {}, &Span::begin);
  const auto sameLine = [&](Span a, Span b) { return lineOf(a) == lineOf(b); };
  spans.erase(std::unique(spans.begin(), spans.end(), sameLine), spans.end());
  std::vector<RichText> links;
  for (const Span span : spans) {
    if (links.size() == kLinesListed) {
      links.back() = "others";
      break;
    }
    links.push_back(pipeline::lineLink(source, span));
  }
  return RichText::list(links);
}

}  // namespace aglens::explain
