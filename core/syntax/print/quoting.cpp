#include "syntax/print/quoting.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include <fmt/core.h>

#include "syntax/version_table.h"
#include "text/unicode.h"

namespace aglens::syntax {
namespace {

/// The quotes that may still be used, best first.
using QuoteChoice = std::vector<std::string_view>;

QuoteChoice allQuotes() {
  return {"'", "\"", R"(""")", "'''"};
}

struct Escaping {
  /// A quote to put a backslash before.
  char quote = '\\';
  bool keepsLayout = false;
  bool bytes = false;
};

void appendEscape(std::string& out, uint32_t character) {
  switch (character) {
    case '\n': out += "\\n"; return;
    case '\r': out += "\\r"; return;
    case '\t': out += "\\t"; return;
    default: break;
  }
  if (character <= 0xFF) {
    out += fmt::format("\\x{:02x}", character);
  } else if (character <= 0xFFFF) {
    out += fmt::format("\\u{:04x}", character);
  } else {
    out += fmt::format("\\U{:08x}", character);
  }
}

void appendEscaped(std::string& out, std::string_view value, Escaping how) {
  size_t copied = 0;
  for (size_t at = 0; at < value.size();) {
    const char c = value[at];
    const size_t begin = at;
    if ((c >= ' ' && c <= '~' && c != '\\' && c != how.quote) ||
        (how.keepsLayout && (c == '\n' || c == '\t'))) {
      ++at;
      continue;
    }
    const char32_t character =
        how.bytes ? static_cast<unsigned char>(value[at++]) : text::decodeUtf8(value, at);
    if (!how.bytes && character > '~' && text::isPrintable(character)) continue;
    out += value.substr(copied, begin - copied);
    copied = at;
    if (c == '\\' || c == how.quote) {
      out += {'\\', c};
    } else {
      appendEscape(out, character);
    }
  }
  out += value.substr(copied);
}

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

char firstCharacter(std::string_view quote) {
  return quote[0];
}

char reprQuote(std::string_view value) {
  return holds(value, "'") && !holds(value, "\"") ? '"' : '\'';
}

QuoteChoice quotesNotIn(std::string_view text, QuoteChoice quotes) {
  std::erase_if(quotes, [&](std::string_view quote) { return holds(text, quote); });
  return quotes;
}

/// Escapes as little as it can, and narrows `quotes` to those that then fit.
std::string escapeSparingly(std::string_view value, QuoteChoice& quotes, bool keepsLayout) {
  std::string text;
  appendEscaped(text, value, {.keepsLayout = keepsLayout});
  QuoteChoice fitting = quotesNotIn(text, quotes);
  if (holds(text, "\n"))
    std::erase_if(fitting, [](std::string_view quote) { return quote.size() == 1; });
  if (fitting.empty()) {
    const char quote = reprQuote(value);
    text.clear();
    appendEscaped(text, value, {quote});
    const auto found = std::ranges::find(quotes, quote, firstCharacter);
    quotes = {found != quotes.end() ? *found : quote == '"' ? "\"" : "'"};
    return text;
  }
  if (!text.empty() && (text.back() == '"' || text.back() == '\'')) {
    // Only triple quotes can fit and be of the text's last character. They become the last resort.
    const auto clash = std::ranges::find(fitting, text.back(), firstCharacter);
    if (clash != fitting.end()) std::rotate(clash, clash + 1, fitting.end());
    if (fitting[0][0] == text.back()) text.insert(text.size() - 1, "\\");
  }
  quotes = std::move(fitting);
  return text;
}

}  // namespace

void appendRepr(std::string& out, std::string_view value, bool bytes) {
  const char quote = reprQuote(value);
  out += quote;
  appendEscaped(out, value, {.quote = quote, .bytes = bytes});
  out += quote;
}

void appendDocstring(std::string& out, std::string_view value) {
  QuoteChoice quotes{R"(""")", "'''"};
  const std::string text = escapeSparingly(value, quotes, true);
  out.append(quotes[0]).append(text).append(quotes[0]);
}

void appendPlainly(std::string& out, std::string_view value) {
  QuoteChoice quotes = allQuotes();
  const std::string text = escapeSparingly(value, quotes, true);
  out.append(quotes[0]).append(text).append(quotes[0]);
}

std::string_view quoteInnerFString(std::span<FStringPart> parts) {
  std::string whole;
  for (const FStringPart& part : parts) whole += part.text;
  QuoteChoice quotes = allQuotes();
  std::string escaped = escapeSparingly(whole, quotes, true);
  if (escaped != whole) {
    for (FStringPart& part : parts) part = {{}, true};
    parts.front().text = std::move(escaped);
  }
  return quotes[0];
}

std::string_view quoteFString(std::span<FStringPart> parts, Versions versions) {
  const bool escapesFields = !has(versions, Trait::FreeFStringFields);
  QuoteChoice quotes = allQuotes();
  std::vector<std::string> escaped(parts.size());
  bool agreed = true;
  for (size_t i = 0; i < parts.size() && agreed; ++i) {
    if (parts[i].literal || escapesFields) {
      const QuoteChoice before = quotes;
      escaped[i] = escapeSparingly(parts[i].text, quotes, !parts[i].literal);
      agreed = std::ranges::find(before, quotes[0]) != before.end() ||
               !has(versions, Trait::RequotesFStrings);
    } else if (QuoteChoice fitting = quotesNotIn(parts[i].text, quotes); !fitting.empty()) {
      quotes = std::move(fitting);
    }
  }
  for (size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i].literal && !escapesFields) continue;
    if (!agreed) {
      escaped[i].clear();
      appendEscaped(escaped[i], parts[i].text, {'\''});
    }
    parts[i].text = std::move(escaped[i]);
  }
  return agreed ? quotes[0] : "'''";
}

}  // namespace aglens::syntax
