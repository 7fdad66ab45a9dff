#include "inference/api_table.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>
#include <vector>

#include <toml++/toml.h>

namespace aglens {
std::string_view apiTableText();
}  // namespace aglens

namespace aglens::inference {
namespace {

using Table = std::map<std::string, ApiEntry, std::less<>>;

std::vector<std::string> wordsOf(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

/// `choices` are the words for the enumerators, in order.
template <typename Enum>
Enum choiceIn(const toml::table& group, std::string_view key, std::string_view choices) {
  const std::optional<std::string> word = group[key].value<std::string>();
  if (!word) return {};
  const std::vector<std::string> words = wordsOf(choices);
  const auto found = std::ranges::find(words, *word);
  if (found == words.end()) throw std::logic_error("the API table has an unknown word: " + *word);
  return static_cast<Enum>(found - words.begin());
}

ApiEntry entryOf(const toml::table& group) {
  const auto text = [&](std::string_view key) { return group[key].value_or(std::string()); };
  return {
      .returns = choiceIn<Returns>(group, "returns",
                                   "unknown foreign none bool int float string strings array "
                                   "arrays tensor tensors tensor-list variable variables dataset "
                                   "dtype object argument receiver"),
      .isValue = group["value"].value_or(false),
      .dtype = dtypeNamed(text("dtype")),
      .keepsDType = text("dtype") == "same",
      .dtypeAt = group["dtype-at"].value_or(-1),
      .shape = choiceIn<ShapeRule>(group, "shape",
                                   "unknown same given of-value scalar reduced rows leading "
                                   "extended windowed dynamic image rankless"),
      .shapeAt = group["shape-at"].value_or(0),
      .needsRank = group["needs-rank"].value_or(false),
      .need = choiceIn<Need>(
          group, "needs",
          "nothing value method array number path text length index key items truth"),
      .effect = choiceIn<Effect>(group, "effect", "none random seed clock advance print log write"),
      .runs = choiceIn<Runs>(group, "runs",
                             "never unconverted converted where-enabled dataset traced eagerly"),
      .gives = choiceIn<Gives>(group, "gives", "unknown nothing tensors element leaves args"),
      .createsVariables = group["creates-variables"].value_or(false),
      .hasWeights = group["weights"].value_or(false),
      .isExactOp = group["exact"].value_or(false),
      .model = text("model"),
      .type = text("type"),
      .base = text("base")};
}

Table readTable() {
  Table table;
  const toml::table document = toml::parse(apiTableText());
  for (const toml::node& node : *document["api"].as_array()) {
    const toml::table& group = *node.as_table();
    ApiEntry entry = entryOf(group);
    const std::string model = entry.model;
    const std::vector<std::string> prefixes = wordsOf(group["in"].value_or(""));
    for (const std::string& word : wordsOf(group["names"].value_or(""))) {
      const size_t equals = word.find('=');
      const std::string name = word.substr(0, equals);
      entry.op = equals == std::string::npos ? "" : "tf." + word.substr(equals + 1);
      if (model.ends_with('.')) entry.model = (model == "." ? "" : model) + name;
      if (entry.returns == Returns::DType && !group.contains("dtype"))
        entry.dtype = dtypeNamed(name);
      for (const std::string& prefix : prefixes) {
        entry.name = prefix + '.' + name;
        if (group["type"] == "own") entry.type = entry.name;
        if (!table.try_emplace(entry.name, entry).second)
          throw std::logic_error("the API table has two entries for " + entry.name);
      }
    }
  }
  return table;
}

const ApiEntry* listed(std::string_view name) {
  static const Table kTable = readTable();
  const auto found = kTable.find(name);
  return found == kTable.end() ? nullptr : &found->second;
}

std::string_view baseOf(std::string_view type) {
  const ApiEntry* entry = listed(type);
  return entry != nullptr ? std::string_view(entry->base) : "";
}

}  // namespace

const ApiEntry* apiEntry(std::string_view name) {
  if (const ApiEntry* entry = listed(name)) return entry;
  const size_t word = name.rfind('.') + 1;
  if (word == 0 || word == name.size() || name[word] == '_') return nullptr;
  const bool isClass = name[word] >= 'A' && name[word] <= 'Z';
  const ApiEntry* entry = listed(std::string(name.substr(0, word)) + (isClass ? "Any*" : "any*"));
  for (size_t dot = word - 1; entry == nullptr && dot != 0 && dot != std::string_view::npos;
       dot = name.rfind('.', dot - 1))
    entry = listed(std::string(name.substr(0, dot)) + ".all*");
  return entry;
}

const ApiEntry* apiMember(std::string_view type, std::string_view name) {
  for (; !type.empty(); type = baseOf(type)) {
    if (const ApiEntry* entry = apiEntry(std::string(type).append(".").append(name))) return entry;
  }
  return nullptr;
}

bool inherits(std::string_view type, std::string_view base) {
  while (!type.empty() && type != base) type = baseOf(type);
  return !type.empty();
}

std::pair<std::string, int> canonicalName(std::string_view path) {
  struct Alias {
    std::string_view from;
    std::string_view to;
    int keras;
  };
  static constexpr auto kAliases = std::to_array<Alias>({
      {"tensorflow.compat.v1", "tensorflow", 0},
      {"tensorflow.compat.v2", "tensorflow", 0},
      {"tensorflow.keras", "keras", 3},
      {"tensorflow.python.keras", "keras", 2},
      {"tf_keras", "keras", 2},
      {"keras", "keras", 3},
  });
  std::string name(path);
  for (const auto& [from, to, keras] : kAliases) {
    if (!name.starts_with(from) || (name.size() > from.size() && name[from.size()] != '.'))
      continue;
    name.replace(0, from.size(), to);
    if (keras != 0) return {name, keras};
  }
  return {name, 0};
}

}  // namespace aglens::inference
