#include "pages/source_lines.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace aglens::pages {

Json sourceLineAsJson(const SourceFile& source, int number, const SourcePaint& paint) {
  const Span line = source.lines().line(number);
  const std::string_view whole = line.of(source.text());
  const size_t indent = std::min(whole.find_first_not_of(" \t"), whole.size());
  const auto lookOf = [&](size_t column) {
    const size_t at = line.begin - paint.start + column;
    return std::pair(paint.inks[at], paint.origins.empty() ? -1 : paint.origins[at]);
  };
  Json runs = Json::array();
  for (size_t begin = indent, end = begin; begin < whole.size(); begin = end) {
    const auto [ink, origin] = lookOf(begin);
    while (end < whole.size() && lookOf(end) == lookOf(begin)) ++end;
    runs.push_back(Json::array({whole.substr(begin, end - begin), ink, origin}));
  }
  return {{"number", number},
          {"label", source.locate(line.begin).line},
          {"indent", whole.substr(0, indent)},
          {"runs", std::move(runs)}};
}

}  // namespace aglens::pages
