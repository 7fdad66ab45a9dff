#include "text/notebook.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/core.h>

#include "text/encoding.h"
#include "text/notebook_json.h"

namespace aglens {
namespace {

constexpr std::string_view kHeadingStart = "# %% cell ";
/// What follows a cell's code: its line end, and an empty line before the next heading.
constexpr std::string_view kCellGap = "\n\n";

std::optional<CellHeading> nextCellHeading(std::string_view text, size_t from) {
  for (size_t at = text.find(kHeadingStart, from); at != std::string_view::npos;
       at = text.find(kHeadingStart, at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    const size_t end = std::min(text.find('\n', at), text.size());
    CellHeading heading{0, {static_cast<uint32_t>(at), static_cast<uint32_t>(end)}};
    const char* digits = text.data() + at + kHeadingStart.size();
    const char* lineEnd = text.data() + end;
    if (std::from_chars(digits, lineEnd, heading.number).ptr == lineEnd && heading.number > 0) {
      return heading;
    }
  }
  return std::nullopt;
}

std::string_view codeUnder(const std::vector<CellHeading>& headings, size_t index,
                           std::string_view text) {
  const bool last = index + 1 == headings.size();
  const size_t end = last ? text.size() : headings[index + 1].line.begin;
  const size_t begin = std::min<size_t>(headings[index].line.end + 1, end);
  std::string_view code = text.substr(begin, end - begin);
  for (size_t gap = last ? 1 : kCellGap.size(); gap > 0 && code.ends_with('\n'); --gap) {
    code.remove_suffix(1);
  }
  return code;
}

/// Jupyter stores code as a list of lines. `margin` is the line end and indentation of its key,
/// and is empty in JSON that is all on one line.
std::string sourceJson(std::string_view code, std::string_view margin) {
  // The key is three levels deep.
  const std::string step(std::ranges::count(margin, ' ') / 3, ' ');
  std::string json;
  while (!code.empty()) {
    const std::string_view line = code.substr(0, std::min(code.find('\n'), code.size() - 1) + 1);
    json += fmt::format("{}{}{}{}", json.empty() ? '[' : ',', margin, step, jsonString(line));
    code.remove_prefix(line.size());
  }
  return json.empty() ? "[]" : fmt::format("{}{}]", json, margin);
}

std::string_view marginBefore(std::string_view json, size_t value) {
  const size_t key = json.rfind("\"source\"", value);
  if (key == std::string_view::npos) return {};
  size_t begin = json.find_last_not_of(" \t", key - 1);
  if (json[begin] != '\n') return {};
  if (json[begin - 1] == '\r') --begin;
  return json.substr(begin, key - begin);
}

}  // namespace

Notebook::Notebook(std::string json) : json_(std::move(json)), cells_(readCodeCells(json_)) {
  for (Cell& cell : cells_) unifyLineEnds(cell.code);
}

std::string Notebook::text() const {
  std::string text;
  for (const Cell& cell : cells_) {
    text += fmt::format("{}{}\n{}{}", kHeadingStart, cell.number, cell.code, kCellGap);
  }
  if (!text.empty()) text.pop_back();
  return text;
}

std::string Notebook::toJson(std::string_view text) const {
  const std::vector<CellHeading> headings = findCellHeadings(text);
  const auto refuse = [&](const std::string& cause) {
    throw StorageFault(
        fmt::format("cannot save the notebook: {}. Add, move and remove cells in "
                    "Jupyter, or save this text as a .py file",
                    cause));
  };
  for (size_t i = 0; i < cells_.size(); ++i) {
    if (i < headings.size() && headings[i].number == cells_[i].number) continue;
    refuse(
        fmt::format("the line '{}{}' is missing or out of order", kHeadingStart, cells_[i].number));
  }
  if (headings.size() > cells_.size()) refuse("the text has more cells than the file");
  if (text.find_first_not_of(" \t\n") < (headings.empty() ? text.size() : headings[0].line.begin)) {
    refuse("there is code before the first cell");
  }

  std::string json;
  size_t copied = 0;
  for (size_t i = 0; i < cells_.size(); ++i) {
    const std::string_view code = codeUnder(headings, i, text);
    if (code == cells_[i].code) continue;
    const Span stored = cells_[i].stored;
    json.append(json_, copied, stored.begin - copied);
    json += sourceJson(code, marginBefore(json_, stored.begin));
    copied = stored.end;
  }
  return json.append(json_, copied);
}

std::string Notebook::jsonFor(std::string_view text) {
  const std::vector<CellHeading> headings = findCellHeadings(text);
  std::string cells;
  const auto add = [&](std::string_view code) {
    cells += fmt::format(R"({}
  {{
   "cell_type": "code",
   "execution_count": null,
   "metadata": {{}},
   "outputs": [],
   "source": {}
  }})",
                         cells.empty() ? "" : ",", sourceJson(code, "\n   "));
  };
  const std::string_view lead = headings.empty() ? text : text.substr(0, headings[0].line.begin);
  if (!lead.empty()) add(lead);
  for (size_t i = 0; i < headings.size(); ++i) add(codeUnder(headings, i, text));
  return fmt::format(
      "{{\n \"cells\": [{}\n ],\n \"metadata\": {{}},\n \"nbformat\": 4,\n \"nbformat_minor\": "
      "4\n}}\n",
      cells);
}

std::vector<CellHeading> findCellHeadings(std::string_view text) {
  std::vector<CellHeading> headings;
  for (auto next = nextCellHeading(text, 0); next; next = nextCellHeading(text, next->line.end)) {
    headings.push_back(*next);
  }
  return headings;
}

size_t sizeToCellEnd(std::string_view text) {
  const std::optional<CellHeading> next = nextCellHeading(text, 1);
  return next ? next->line.begin - 1 : text.size();
}

}  // namespace aglens
