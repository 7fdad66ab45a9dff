#include "lessons/markdown.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <md4c.h>

#include "text/line_table.h"
#include "text/words.h"
#include "trace/rich_text.h"

namespace aglens::lessons {
namespace {

/// A location has spaces, which a link's destination may not. This noncharacter, U+FDD0, stands for
/// them while md4c reads, and is a space again wherever it turns up.
constexpr std::string_view kHiddenSpace = "\xEF\xB7\x90";

std::string withSpaces(std::string_view text) {
  return text::replaceAll(text, kHiddenSpace, " ");
}

std::string withLocationsInOneWord(std::string_view markdown) {
  std::string result;
  for (size_t open = markdown.find("]("); open != std::string_view::npos;
       open = markdown.find("](")) {
    result += markdown.substr(0, open + 2);
    markdown.remove_prefix(open + 2);
    // A title is in quotes, and other destinations with spaces are in angle brackets.
    const size_t end = markdown.find_first_of(")(\"'<]`|\n");
    if (end == std::string_view::npos || markdown[end] != ')') continue;
    result += text::replaceAll(text::trimmed(markdown.substr(0, end)), " ", kHiddenSpace);
    markdown.remove_prefix(end);
  }
  return result.append(markdown);
}

/// `[line 5]` is a reference link, so each such label is given a definition.
std::string definitionsOfLines(std::string_view markdown) {
  std::set<int> lines;
  const std::string flat = text::replaceAll(text::lowered(markdown), "\n", " ");
  for (const std::string_view part : text::split(flat, '[')) {
    const std::string_view label = part.substr(0, part.find(']'));
    if (Anchor anchor; matchAnchor(wordsOf(label), "line LINE", anchor)) lines.insert(anchor.line);
  }
  std::string definitions;
  for (const int line : lines) definitions += fmt::format("[line {0}]: <line {0}>\n", line);
  return definitions + '\n';
}

/// Those that stand for a character of Markdown or HTML. Only a browser needs the others.
std::string withoutEntities(std::string text) {
  constexpr auto kEntities = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", " "}, {"&amp;", "&"}});
  for (const auto& [entity, character] : kEntities)
    text = text::replaceAll(text, entity, character);
  return text;
}

std::string textOfAttribute(const MD_ATTRIBUTE& attribute) {
  return withoutEntities(withSpaces({attribute.text, attribute.size}));
}

std::string_view alignmentOfCell(const void* detail) {
  switch (static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align) {
    case MD_ALIGN_CENTER: return R"( align="center")";
    case MD_ALIGN_RIGHT: return R"( align="right")";
    default: return R"( align="left")";
  }
}

/// Hears md4c's events, and writes each tag itself.
class MarkdownReader {
 public:
  MarkdownReader(std::string_view markdown, int firstLine, const AttachmentReader& attachments,
                 Mistakes& mistakes)
      : text_(definitionsOfLines(markdown)),
        lineOffset_(firstLine - 1 - static_cast<int>(std::ranges::count(text_, '\n'))),
        line_(firstLine),
        attachments_(attachments),
        mistakes_(mistakes) {
    text_ += withLocationsInOneWord(markdown);
  }

  Prose read() && {
    const MD_PARSER parser{
        .flags = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH |
                 MD_FLAG_PERMISSIVEURLAUTOLINKS,
        .enter_block = relay<&MarkdownReader::enterBlock>,
        .leave_block = relay<&MarkdownReader::leaveBlock>,
        .enter_span = relay<&MarkdownReader::enterSpan>,
        .leave_span = relay<&MarkdownReader::leaveSpan>,
        .text = [](MD_TEXTTYPE type, const MD_CHAR* start, MD_SIZE size, void* self) {
          static_cast<MarkdownReader*>(self)->addText(type, {start, size});
          return 0;
        }};
    lines_.emplace(text_);
    if (md_parse(text_.data(), static_cast<MD_SIZE>(text_.size()), &parser, this) != 0)
      mistakes_.add(line_, "this Markdown cannot be read");
    return std::move(prose_);
  }

 private:
  /// A link or an image whose words are still coming.
  struct OpenSpan {
    std::string destination;
    Prose outside;
  };

  template <auto Handler, class Type>
  static int relay(Type type, void* detail, void* self) {
    (static_cast<MarkdownReader*>(self)->*Handler)(type, detail);
    return 0;
  }

  void openTag(std::string_view name, std::string_view plain = {}, std::string_view more = {}) {
    prose_.add(fmt::format("<{}{}>", name, more), plain);
    tags_.emplace_back(name);
  }

  void closeTag(std::string_view plain = {}) {
    prose_.add(fmt::format("</{}>", tags_.back()), plain);
    tags_.pop_back();
  }

  void openList(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_UL) {
      itemNumbers_.emplace_back();
      return openTag("ul");
    }
    const unsigned start = static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start;
    itemNumbers_.emplace_back(start);
    openTag("ol", {}, start == 1 ? "" : fmt::format(R"( start="{}")", start));
  }

  void openItem() {
    std::optional<unsigned>& number = itemNumbers_.back();
    openTag("li", '\n' + std::string(2 * itemNumbers_.size(), ' ') +
                      (number ? fmt::format("{}. ", (*number)++) : "- "));
  }

  void enterBlock(MD_BLOCKTYPE type, const void* detail) {
    const std::string_view gap = itemNumbers_.empty() ? "\n" : "";
    switch (type) {
      case MD_BLOCK_DOC:
      case MD_BLOCK_HTML: break;
      case MD_BLOCK_HR: prose_.add("<hr>", "\n---\n"); break;
      case MD_BLOCK_QUOTE: openTag("blockquote"); break;
      case MD_BLOCK_UL:
      case MD_BLOCK_OL: openList(type, detail); break;
      case MD_BLOCK_LI: openItem(); break;
      // The lesson's title and the page's are the first two levels.
      case MD_BLOCK_H:
        openTag(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level > 3 ? "h4" : "h3", gap);
        break;
      case MD_BLOCK_CODE: openTag("pre", "\n"); break;
      case MD_BLOCK_P: openTag("p", gap); break;
      case MD_BLOCK_TABLE: openTag("table", {}, R"( class="grid")"); break;
      case MD_BLOCK_THEAD: openTag("thead"); break;
      case MD_BLOCK_TBODY: openTag("tbody"); break;
      case MD_BLOCK_TR: openTag("tr", "\n  |"); break;
      case MD_BLOCK_TH: openTag("th", " ", alignmentOfCell(detail)); break;
      case MD_BLOCK_TD: openTag("td", " ", alignmentOfCell(detail)); break;
    }
  }

  void leaveBlock(MD_BLOCKTYPE type, const void* /*detail*/) {
    if (type == MD_BLOCK_DOC || type == MD_BLOCK_HTML || type == MD_BLOCK_HR) return;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) return closeTag(" |");
    const bool isList = type == MD_BLOCK_UL || type == MD_BLOCK_OL;
    if (isList) itemNumbers_.pop_back();
    const bool endsLine =
        isList || type == MD_BLOCK_P || type == MD_BLOCK_H || type == MD_BLOCK_TABLE;
    closeTag(endsLine && itemNumbers_.empty() ? "\n" : "");
  }

  void enterSpan(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_A || type == MD_SPAN_IMG) {
      const MD_ATTRIBUTE& destination = type == MD_SPAN_A
                                            ? static_cast<const MD_SPAN_A_DETAIL*>(detail)->href
                                            : static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
      spans_.push_back({textOfAttribute(destination), std::exchange(prose_, {})});
    } else if (type == MD_SPAN_CODE) {
      openTag("code", "`");
    } else if (type == MD_SPAN_STRONG) {
      openTag("b");
    } else {
      openTag(type == MD_SPAN_DEL ? "s" : "i");
    }
  }

  void leaveSpan(MD_SPANTYPE type, const void* /*detail*/) {
    if (type != MD_SPAN_A && type != MD_SPAN_IMG) return closeTag(type == MD_SPAN_CODE ? "`" : "");
    OpenSpan span = std::move(spans_.back());
    spans_.pop_back();
    const Prose inside = std::exchange(prose_, std::move(span.outside));
    const auto words = [](const Link& link) { return link.labelWith(link.anchor.line); };
    const Wording label{proseAsHtml(inside, [&](const Link& link) { return words(link).html; }),
                        proseAsText(inside, [&](const Link& link) { return words(link).plain; })};
    const bool isSound = mistakes_.attempt(line_, [&] {
      if (type == MD_SPAN_A) return addLink(span.destination, label);
      prose_.pieces.emplace_back(readImage(span.destination, label.plain, attachments_));
    });
    if (!isSound) prose_.add(label.html, label.plain);
  }

  void addLink(const std::string& destination, const Wording& label) {
    if (isWebAddress(destination)) {
      return prose_.add(
          fmt::format(R"(<a href="{}">{}</a>)", trace::escapeHtml(destination), label.html),
          label.plain == destination ? destination
                                     : fmt::format("{} <{}>", label.plain, destination));
    }
    // A function may be given as NAME:LINE.
    if (const auto words = wordsOf(destination);
        words.size() == 1 && destination.find_first_of(":/#.") != std::string::npos) {
      throw InputError({fmt::format(
          "a link cannot lead to '{}'; give a location, or an address that starts with https://, "
          "http:// or mailto:",
          destination)});
    }
    if (label.plain.empty()) throw InputError({"a link needs words between its brackets"});
    Link link{readAnchor(destination), label, false, line_};
    // The converted code has line numbers too.
    if (text::lowered(label.html) == spell(link.anchor) && link.anchor.name.empty() &&
        link.anchor.part == Anchor::Part::Conversion) {
      const char* const words = label.plain.starts_with('L') ? "Source line " : "source line ";
      link.label = {words, words};
      link.isNumbered = true;
    }
    prose_.pieces.emplace_back(std::move(link));
  }

  void addText(MD_TEXTTYPE type, std::string_view piece) {
    // Some pieces are md4c's own constants.
    if (!std::less()(piece.data(), text_.data()) && std::less()(piece.data(), &*text_.rbegin() + 1))
      line_ = lineOffset_ + lines_->lineOf(static_cast<uint32_t>(piece.data() - text_.data()));
    switch (type) {
      case MD_TEXT_NULLCHAR: prose_.add("\uFFFD", "\uFFFD"); break;
      case MD_TEXT_BR: prose_.add("<br>", "\n"); break;
      case MD_TEXT_SOFTBR: prose_.add(" ", " "); break;
      // md4c has seen that it is only a name or a number between "&" and ";".
      case MD_TEXT_ENTITY: prose_.add(piece, withoutEntities(std::string(piece))); break;
      default: prose_.add(trace::escapeHtml(withSpaces(piece)), withSpaces(piece));
    }
  }

  std::string text_;
  std::optional<text::LineTable> lines_;
  /// From a line of `text_` to that of the lesson's file.
  int lineOffset_;
  int line_;
  const AttachmentReader& attachments_;
  Mistakes& mistakes_;
  Prose prose_;
  std::vector<std::string> tags_;
  /// For each open list, the number of its next item if it has numbers.
  std::vector<std::optional<unsigned>> itemNumbers_;
  std::vector<OpenSpan> spans_;
};

}  // namespace

Prose readMarkdown(std::string_view markdown, int firstLine, const AttachmentReader& attachments,
                   Mistakes& mistakes) {
  return MarkdownReader(markdown, firstLine, attachments, mistakes).read();
}

}  // namespace aglens::lessons
