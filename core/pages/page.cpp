#include "pages/page.h"

#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pages/embedded.h"
#include "text/escaping.h"
#include "text/json_line.h"
#include "text/words.h"
#include "trace/rich_text.h"

namespace aglens::pages {
namespace {

std::string colorVariables(std::string_view colors) {
  std::string css;
  const Json table = Json::parse(colors);
  for (const auto& color : table.items()) {
    css += fmt::format("--{}: {}; ", text::replaceAll(color.key(), ".", "-"),
                       color.value().get<std::string>());
  }
  return css;
}

/// Fills each "{{name}}" of the markup. What is put in is not looked at again.
std::string filledMarkup(std::string_view rest,
                         const std::map<std::string_view, std::string_view>& values) {
  std::string page;
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    page.append(rest.substr(0, open)).append(values.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace

std::string assemblePage(const PageKind& kind, std::string_view title, const Json& data) {
  return filledMarkup(
      pageMarkup(),
      {{"title", trace::escapeHtml(text::escapeControlsInLine(title))},
       {"colors",
        fmt::format(":root {{ {}{}}}\n:root.dark {{ {}}}", colorVariables(pageStageColors()),
                    colorVariables(pageLightColors()), colorVariables(pageDarkColors()))},
       {"style", kind.style},
       {"body", kind.body},
       // With no "<" in it, nothing in the data can end its script element or open a comment.
       {"data", text::replaceAll(text::jsonLine(data), "<", "\\u003c")},
       {"script", kind.script}});
}

}  // namespace aglens::pages
