#include "replay/variable_table.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "recording/wording.h"

namespace aglens::replay {
namespace {

const Contents* itemNamed(const Contents* container, const std::string& key) {
  if (container == nullptr) return nullptr;
  const auto found = std::ranges::find(container->items, key, &Contents::Item::key);
  return found == container->items.end() ? nullptr : &found->contents;
}

/// Two eager runs each have their own record of a value.
bool areAlike(const Contents& left, const Contents& right) {
  const auto partsOf = [](const Contents& each) {
    const recording::Value& value = each.value;
    return std::tie(value.type, value.text, value.dtype, value.shape, value.size, each.numbers,
                    each.least, each.most, each.nans);
  };
  return partsOf(left) == partsOf(right) &&
         std::ranges::equal(left.items, right.items, areAlike, &Contents::Item::contents,
                            &Contents::Item::contents);
}

VariableTable::Cell cellOf(const Replay& replay, size_t position, const VariableTable::Row& row,
                           const VariableTable::Column& column) {
  if (!column.partner) return {};
  const Contents* eager = column.match->eager().valueAt(column.partner->step, row.name);
  const std::optional<Difference>& first = replay.firstDifference();
  return {eager,
          eager != nullptr && column.match->canTellDifferences() && differs(*row.traced, *eager) &&
              isComparable(replay.indexAt(position).steps(), replay.stepAt(position)),
          first && first->position == position && first->name == row.name &&
              first->match == column.match && first->partner.step == column.partner->step};
}

}  // namespace

VariableTable variablesAt(const Replay& replay, size_t position) {
  VariableTable table;
  const size_t step = replay.stepNumberAt(position);
  for (const EagerMatch& match : replay.eagerRunsAt(position)) {
    std::vector<EagerMatch::Partner> partners = match.partnersOf(step);
    if (partners.empty()) table.columns.push_back({&match});
    for (EagerMatch::Partner& partner : partners)
      table.columns.push_back({&match, std::move(partner)});
  }
  for (const std::string& name : replay.indexAt(position).namesAt(step)) {
    VariableTable::Row row{name, touches(replay.stepAt(position), name),
                           replay.valueAt(position, name)};
    for (const VariableTable::Column& column : table.columns)
      row.eager.push_back(cellOf(replay, position, row, column));
    table.rows.push_back(std::move(row));
  }
  return table;
}

std::vector<VariableTable::Row> itemsOf(const VariableTable::Row& row) {
  std::vector<std::string> keys;
  const auto addKeys = [&](const Contents* container) {
    if (container == nullptr) return;
    for (const Contents::Item& item : container->items) {
      if (std::ranges::count(keys, item.key) == 0) keys.push_back(item.key);
    }
  };
  addKeys(row.traced);
  for (const VariableTable::Cell& cell : row.eager) addKeys(cell.contents);
  std::vector<VariableTable::Row> items;
  for (const std::string& key : keys) {
    VariableTable::Row item{.name = '[' + key + ']', .traced = itemNamed(row.traced, key)};
    for (const VariableTable::Cell& cell : row.eager) {
      const Contents* eager = itemNamed(cell.contents, key);
      item.eager.push_back({eager, cell.differs && eager != nullptr && item.traced != nullptr &&
                                       differs(*item.traced, *eager)});
    }
    items.push_back(std::move(item));
  }
  return items;
}

std::optional<size_t> sharedColumnOf(const VariableTable::Row& row) {
  const auto isLikeFirst = [&](const VariableTable::Cell& cell) {
    const Contents* first = row.eager.front().contents;
    return cell.contents == first || (cell.contents && first && areAlike(*cell.contents, *first));
  };
  return std::ranges::all_of(row.eager, isLikeFirst) ? std::optional<size_t>(0) : std::nullopt;
}

std::string titleOf(const VariableTable::Column& column,
                    const std::vector<VariableTable::Column>& all) {
  const int64_t call = column.match->eager().steps().call;
  std::vector<int64_t> numbers;
  for (const Scope* iteration : column.partner.value_or(EagerMatch::Partner()).iterations)
    numbers.push_back(iteration->number);
  std::vector<std::string> parts;
  if (call != 0) parts.push_back(fmt::format("call {}", call));
  if (call == 0 && (numbers.empty() || all.front().match != all.back().match))
    parts.emplace_back("this call");
  if (!numbers.empty()) parts.push_back(fmt::format("iteration {}", fmt::join(numbers, " › ")));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describeEagerPlace(const Replay& replay, const EagerMatch& match,
                               const EagerMatch::Partner& partner) {
  const int64_t call = match.eager().steps().call;
  std::string place = call == 0 ? "when the same call runs eagerly"
                                : fmt::format("when call {} runs eagerly", call);
  for (const Scope* iteration : partner.iterations) {
    place += fmt::format(", in iteration {} of the loop at {}", iteration->number,
                         recording::describeSite(replay.run(), iteration->site));
  }
  return place;
}

}  // namespace aglens::replay
