#include "lessons/prose.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "text/base64.h"
#include "text/words.h"
#include "trace/rich_text.h"

namespace aglens::lessons {

Wording Link::labelWith(int presentLine) const {
  const std::string number = isNumbered ? std::to_string(presentLine) : "";
  return {label.html + number, label.plain + number};
}

std::string Image::toHtml(int width) const {
  return fmt::format(R"(<img alt="{}"{} src="data:{};base64,{}">)", trace::escapeHtml(description),
                     width == 0 ? "" : fmt::format(R"( width="{}")", width), type,
                     text::inBase64(bytes));
}

void Prose::add(std::string_view html, std::string_view plain) {
  if (pieces.empty() || !std::holds_alternative<Wording>(pieces.back())) pieces.emplace_back();
  auto& last = std::get<Wording>(pieces.back());
  last.html += html;
  last.plain += plain;
}

std::vector<const Link*> Prose::links() const {
  std::vector<const Link*> all;
  for (const auto& piece : pieces) {
    if (const auto* link = std::get_if<Link>(&piece)) all.push_back(link);
  }
  return all;
}

std::string proseAsHtml(const Prose& prose, const std::function<std::string(const Link&)>& link,
                        const std::function<std::string(const Image&)>& image) {
  std::string html;
  for (const auto& piece : prose.pieces) {
    if (const auto* words = std::get_if<Wording>(&piece)) {
      html += words->html;
    } else if (const auto* picture = std::get_if<Image>(&piece)) {
      html += image ? image(*picture) : picture->toHtml();
    } else {
      html += link(std::get<Link>(piece));
    }
  }
  return html;
}

std::string proseAsText(const Prose& prose, const std::function<std::string(const Link&)>& link) {
  std::string plain;
  for (const auto& piece : prose.pieces) {
    if (const auto* words = std::get_if<Wording>(&piece)) {
      plain += words->plain;
    } else if (const auto* picture = std::get_if<Image>(&piece)) {
      plain += fmt::format("[image: {}]", picture->description);
    } else {
      plain += link(std::get<Link>(piece));
    }
  }
  return std::string(text::trimmed(plain, "\n"));
}

bool isWebAddress(std::string_view address) {
  constexpr std::array kSchemes{"http://", "https://", "mailto:"};
  const std::string lower = text::lowered(address);
  return std::ranges::any_of(kSchemes,
                             [&](const char* scheme) { return lower.starts_with(scheme); });
}

}  // namespace aglens::lessons
