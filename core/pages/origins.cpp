#include "pages/origins.h"

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "pages/source_lines.h"

namespace aglens::pages {

int Origins::indexOf(Span origin) {
  if (origin.empty()) return -1;
  const auto [entry, isNew] = indices_.try_emplace(uint64_t{origin.begin} << 32U | origin.end,
                                                   static_cast<int>(origins_.size()));
  if (isNew) origins_.push_back(origin);
  return entry->second;
}

Json Origins::ranges() const {
  Json list = Json::array();
  for (const Span origin : origins_) {
    list.push_back({origin.begin, origin.end, source_.lines().lineOf(origin.begin),
                    source_.lines().lineOf(origin.end - 1)});
  }
  return list;
}

Json Origins::sourceLines() const {
  Json list = Json::array();
  if (origins_.empty()) return list;
  const text::LineTable& table = source_.lines();
  Span covered{std::ranges::min(origins_, {}, &Span::begin).begin,
               std::ranges::max(origins_, {}, &Span::end).end};
  if (coversWholeFile_) covered = {0, static_cast<uint32_t>(source_.text().size())};
  const int first = table.lineOf(covered.begin);
  const int last = table.lineOf(covered.end - 1);
  const uint32_t start = table.line(first).begin;
  const std::string_view text = Span{start, table.line(last).end}.of(source_.text());
  // One more origin, since one may hold its line's end.
  SourcePaint paint{start, trace::highlight(text), std::vector<int>(text.size() + 1, -1)};
  std::vector<int> widestFirst(origins_.size());
  std::iota(widestFirst.begin(), widestFirst.end(), 0);
  std::ranges::sort(widestFirst, std::greater(), [&](int index) { return origins_[index].size(); });
  for (const int index : widestFirst) {
    const Span origin = origins_[index];
    std::fill_n(paint.origins.begin() + (origin.begin - start), origin.size(), index);
  }
  for (int number = first; number <= last; ++number)
    list.push_back(sourceLineAsJson(source_, number, paint));
  return list;
}

}  // namespace aglens::pages
