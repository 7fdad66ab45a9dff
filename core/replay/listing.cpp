#include "replay/listing.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "recording/wording.h"
#include "replay/labels.h"
#include "replay/narration.h"
#include "replay/value_text.h"
#include "replay/variable_table.h"
#include "text/words.h"

namespace aglens::replay {
namespace {

constexpr size_t kMaxListedIndent = 20;
constexpr size_t kMaxListedNumbers = 8;

std::string_view codeAt(const recording::Recording& run, Site site) {
  const SourceFile& file = *run.files[site.file];
  return text::trimmed(file.lines().line(site.line).of(file.text()), " \t\r\n");
}

std::string rowOf(const Replay& replay, size_t position) {
  using enum Step::Kind;
  const Step& step = replay.stepAt(position);
  if (step.kind == Library || step.kind == Gap) {
    return fmt::format("({}, {})", step.kind == Gap ? "steps that are left out" : "library code",
                       text::counted(step.ops, "op"));
  }
  const std::vector<StackEntry> stack = replay.stackAt(position);
  std::vector<std::string> remarks;
  if (step.kind == Else || step.kind == Iteration) remarks.push_back(titleOf(stack.front()));
  if (step.kind == End) remarks.emplace_back(step.flag.empty() ? "end" : "end of the guard");
  for (const Label& label : labelsAt(replay, position)) remarks.push_back(label.text);
  if (!step.raised.empty()) remarks.push_back("raises " + step.raised);
  if (replay.firstDifference() && replay.firstDifference()->position == position)
    remarks.emplace_back("first difference");
  const auto depth = static_cast<size_t>(
      std::ranges::count_if(stack, [](const StackEntry& entry) { return entry.scope; }));
  return fmt::format("{}{}  {}{}{}", std::string(2 * std::min(depth - 1, kMaxListedIndent), ' '),
                     recording::describeSite(replay.run(), step.site),
                     codeAt(replay.run(), step.site), remarks.empty() ? "" : "  # ",
                     fmt::join(remarks, "; "));
}

std::string numbersOf(const Contents& contents) {
  if (contents.numbers.size() <= 1 || (contents.corner.size() == 1 && contents.numbers.size() <= 4))
    return {};
  const size_t count = std::min(contents.numbers.size(), kMaxListedNumbers);
  return fmt::format(": {}{}",
                     fmt::join(contents.numbers.data(), &contents.numbers[count - 1] + 1, " "),
                     count < contents.numbers.size() ? " …" : "");
}

std::string variablesAsText(const VariableTable& table) {
  std::string text;
  for (const VariableTable::Row& row : table.rows) {
    text += fmt::format("  {} {}: {}\n", row.isTouched ? '*' : ' ', variableTitle(row.name),
                        valueText(*row.traced, true));
    const bool isShared = sharedColumnOf(row).has_value();
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const VariableTable::Cell& cell = row.eager[column];
      if (cell.contents == nullptr || (isShared && column > 0)) continue;
      text += fmt::format("        eagerly{}: {}{}{}\n",
                          isShared ? "" : " in " + titleOf(table.columns[column], table.columns),
                          valueText(*cell.contents, false), numbersOf(*cell.contents),
                          cell.differs ? " (differs)" : "");
    }
  }
  return text;
}

Json contentsAsJson(const Contents* contents) {
  if (contents == nullptr) return nullptr;
  Json value{{"type", contents->value.type}, {"text", valueText(*contents, false)}};
  if (contents->value.hasShape()) {
    value["symbolic"] = contents->value.is(recording::ValueKind::Symbolic);
    value["dtype"] = contents->value.dtype;
    value["shape"] = contents->value.shape ? Json::array() : Json();
    for (const int64_t size : contents->value.shape.value_or(std::vector<int64_t>()))
      value["shape"].push_back(size < 0 ? Json() : Json(size));
  }
  if (!contents->numbers.empty()) {
    value.update({{"numbers", contents->numbers},
                  {"corner", contents->corner},
                  {"least", contents->least},
                  {"most", contents->most},
                  {"nans", contents->nans},
                  {"infinities", contents->infinities}});
  }
  for (const Contents::Item& item : contents->items)
    value["items"].push_back({{"key", item.key}, {"value", contentsAsJson(&item.contents)}});
  return value;
}

Json variablesAsJson(const VariableTable& table) {
  Json variables = Json::array();
  for (const VariableTable::Row& row : table.rows) {
    Json eager = Json::array();
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const VariableTable::Column& run = table.columns[column];
      if (!run.partner) continue;
      Json iterations = Json::array();
      for (const Scope* iteration : run.partner->iterations)
        iterations.push_back(iteration->number);
      eager.push_back({{"call", run.match->eager().steps().call},
                       {"iterations", iterations},
                       {"value", contentsAsJson(row.eager[column].contents)},
                       {"differs", row.eager[column].differs}});
    }
    variables.push_back({{"name", row.name},
                         {"changed", row.isTouched},
                         {"traced", contentsAsJson(row.traced)},
                         {"eager", eager}});
  }
  return variables;
}

}  // namespace

Site siteNear(const recording::Recording& run, Site definition, int line) {
  const SourceFile& file = *run.files[definition.file];
  const int before = definition.line - file.locate(file.lines().line(definition.line).begin).line;
  return {definition.file, static_cast<int>(std::min<int64_t>(int64_t{before} + line, INT32_MAX))};
}

std::string stepsAsText(const Replay& replay) {
  std::string text;
  const size_t width = std::to_string(replay.size()).size();
  for (size_t position = 0; position < replay.size(); ++position)
    text += fmt::format("{:>{}}  {}\n", position + 1, width, rowOf(replay, position));
  if (const std::optional<size_t> failure = replay.failureOf(replay.traceAt(0)))
    text += '\n' + narrate(replay, *failure).front().toPlainText() + '\n';
  if (const std::optional<Difference>& first = replay.firstDifference())
    text += '\n' + describeDifference(replay, *first).toPlainText() + '\n';
  return text;
}

std::string stepsInFull(const Replay& replay, const std::vector<size_t>& positions) {
  std::string text;
  for (const size_t position : positions) {
    text += fmt::format("{}Step {}: {}\n", text.empty() ? "" : "\n", position + 1,
                        text::trimmed(rowOf(replay, position)));
    for (const RichText& paragraph : narrate(replay, position))
      text += "  " + paragraph.toPlainText() + '\n';
    for (const StackEntry& entry : replay.stackAt(position)) {
      text += fmt::format("    {}{}, {}\n", entry.scope != nullptr ? "in: " : "", titleOf(entry),
                          entry.site ? recording::describeSite(replay.run(), entry.site) : "");
    }
    text += variablesAsText(variablesAt(replay, position));
  }
  if (const RichText lack = explainMissingEagerRun(replay, positions.front()); !lack.empty())
    text += '\n' + lack.toPlainText() + '\n';
  return text;
}

Json stepsAsJson(const Replay& replay, const std::vector<size_t>& positions) {
  Json steps = Json::array();
  for (const size_t position : positions) {
    const Step& step = replay.stepAt(position);
    Json object{{"step", position + 1}, {"kind", recording::nameOf(step.kind)}};
    object.update(locationAsJson(replay.run(), step.site));
    object.update({{"generated_line", step.generatedLine != 0 ? Json(step.generatedLine) : Json()},
                   {"ops", step.ops},
                   {"raised", step.raised.empty() ? Json() : Json(step.raised)},
                   {"labels", Json::array()},
                   {"why", Json::array()},
                   {"stack", Json::array()}});
    for (const Label& label : labelsAt(replay, position)) object["labels"].push_back(label.text);
    for (const RichText& each : narrate(replay, position))
      object["why"].push_back(each.toPlainText());
    for (const StackEntry& entry : replay.stackAt(position))
      object["stack"].emplace_back(locationAsJson(replay.run(), entry.site))["name"] =
          titleOf(entry);
    object["variables"] = variablesAsJson(variablesAt(replay, position));
    steps.push_back(std::move(object));
  }
  const std::optional<Difference>& first = replay.firstDifference();
  return {
      {"steps", std::move(steps)},
      {"first_difference", first ? Json{{"step", first->position + 1},
                                        {"name", first->name},
                                        {"text", describeDifference(replay, *first).toPlainText()}}
                                 : Json()}};
}

}  // namespace aglens::replay
