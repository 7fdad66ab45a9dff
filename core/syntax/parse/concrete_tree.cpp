#include "syntax/parse/concrete_tree.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <tree_sitter/api.h>

#include "text/line_table.h"

extern "C" const TSLanguage* tree_sitter_python();  // NOLINT(readability-identifier-naming)

namespace aglens::syntax {
namespace {

/// Rules that map to nothing only wrap their children, which then stand in their place.
std::optional<GrammarRule> ruleNamed(std::string_view name) {
  using enum GrammarRule;
  // clang-format off
  static const std::unordered_map<std::string_view, std::optional<GrammarRule>> kRules{
      {"type", {}}, {"generic_type", {}}, {"with_item", {}}, {"case_pattern", {}},
      {"dotted_name", {}}, {"module", Module}, {"block", Block},
      {"expression_statement", ExpressionStatement}, {"assignment", Assignment},
      {"augmented_assignment", AugmentedAssignment}, {"import_statement", Import},
      {"import_from_statement", ImportFrom}, {"assert_statement", Assert},
      {"return_statement", Return}, {"delete_statement", Delete}, {"raise_statement", Raise},
      {"pass_statement", Pass}, {"break_statement", Break}, {"continue_statement", Continue},
      {"global_statement", Global}, {"nonlocal_statement", Nonlocal},
      {"type_alias_statement", TypeAlias}, {"if_statement", If}, {"elif_clause", Elif},
      {"else_clause", Else}, {"for_statement", For}, {"while_statement", While},
      {"try_statement", Try}, {"except_clause", Except}, {"finally_clause", Finally},
      {"with_statement", With}, {"with_clause", WithClause}, {"match_statement", Match},
      {"case_clause", Case}, {"decorated_definition", Decorated}, {"decorator", Decorator},
      {"function_definition", Function}, {"class_definition", Class},
      {"identifier", Identifier}, {"integer", Literal}, {"ellipsis", Literal},
      {"attribute", Attribute}, {"subscript", Subscript}, {"slice", Slice}, {"call", Call},
      {"argument_list", Arguments}, {"keyword_argument", KeywordArgument},
      {"dictionary_splat", DoubleStar}, {"dictionary_splat_pattern", DoubleStar},
      {"splat_type", DoubleStar}, {"splat_pattern", DoubleStar}, {"unary_operator", Unary},
      {"binary_operator", Binary}, {"comparison_operator", Comparison}, {"not_operator", Not},
      {"boolean_operator", Boolean}, {"conditional_expression", Conditional}, {"lambda", Lambda},
      {"yield", Yield}, {"expression_list", Commas}, {"pattern_list", Commas},
      {"parenthesized_expression", Parentheses}, {"tuple", Parentheses},
      {"tuple_pattern", Parentheses}, {"list", List}, {"list_pattern", List}, {"set", Set},
      {"dictionary", Dictionary}, {"dict_pattern", Dictionary}, {"pair", Pair},
      {"list_comprehension", ListComprehension}, {"set_comprehension", SetComprehension},
      {"dictionary_comprehension", DictionaryComprehension}, {"generator_expression", Generator},
      {"for_in_clause", ForClause}, {"if_clause", IfClause}, {"parameters", Parameters},
      {"lambda_parameters", Parameters}, {"typed_parameter", Parameter},
      {"default_parameter", Parameter}, {"typed_default_parameter", Parameter},
      {"keyword_separator", Separator}, {"positional_separator", Separator},
      {"type_parameter", TypeParameters}, {"constrained_type", Bound}, {"as_pattern", AsPattern},
      {"named_expression", Assignment},
      {"union_pattern", UnionPattern}, {"class_pattern", ClassPattern},
      {"keyword_pattern", KeywordPattern}, {"complex_pattern", ComplexPattern}};
  // clang-format on
  const auto found = kRules.find(name);
  return found == kRules.end() ? Other : found->second;
}

const std::vector<std::optional<GrammarRule>>& rulesBySymbol() {
  static const auto kTable = [] {
    const TSLanguage* python = tree_sitter_python();
    std::vector<std::optional<GrammarRule>> table(ts_language_symbol_count(python));
    for (size_t i = 0; i < table.size(); ++i) {
      const auto symbol = static_cast<TSSymbol>(i);
      if (ts_language_symbol_type(python, symbol) != TSSymbolTypeRegular) continue;
      table[i] = ruleNamed(ts_language_symbol_name(python, symbol));
    }
    return table;
  }();
  return kTable;
}

using TreeSitterTree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

/// Gives null or a tree with errors for bad input. Recovery can take minutes, so it is cut short.
TreeSitterTree runTreeSitter(std::string_view mask, TSLogger logger = {}) {
  thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(
      ts_parser_new(), ts_parser_delete);
  // This also drops what a parse that was cut short has left.
  ts_parser_set_language(parser.get(), tree_sitter_python());
  ts_parser_set_logger(parser.get(), logger);
  const auto read = [](void* payload, uint32_t offset, TSPoint, uint32_t* size) {
    const std::string_view text = *static_cast<std::string_view*>(payload);
    const std::string_view rest = text.substr(std::min<size_t>(offset, text.size()));
    *size = static_cast<uint32_t>(rest.size());
    return rest.data();
  };
  const TSInput input{&mask, read, TSInputEncodingUTF8, nullptr};
  const TSParseOptions options{nullptr, [](TSParseState* state) { return state->has_error; }};
  return {ts_parser_parse_with_options(parser.get(), nullptr, input, options), ts_tree_delete};
}

std::vector<ConcreteNode> flattenConcrete(TSNode root) {
  constexpr uint32_t kLeftOut = UINT32_MAX;
  const auto& rules = rulesBySymbol();
  std::vector<ConcreteNode> nodes;
  nodes.reserve(ts_node_descendant_count(root));
  std::vector<uint32_t> open;
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  do {
    const auto rule = rules[ts_node_symbol(ts_tree_cursor_current_node(&cursor))];
    open.push_back(rule ? static_cast<uint32_t>(nodes.size()) : kLeftOut);
    if (rule) nodes.push_back({*rule});
    if (ts_tree_cursor_goto_first_child(&cursor)) continue;
    do {
      if (open.back() != kLeftOut) nodes[open.back()].end = static_cast<uint32_t>(nodes.size());
      open.pop_back();
    } while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor));
  } while (!open.empty());
  ts_tree_cursor_delete(&cursor);
  return nodes;
}

/// An ERROR node covers whatever recovery threw away, often many lines. Only the parser's log
/// tells where it first got stuck.
struct ErrorWatch {
  text::LineTable lines;
  uint32_t furthest = 0;
  bool stuck = false;

  void read(std::string_view entry) {
    const auto numberAfter = [&](std::string_view label) {
      const std::string_view digits = entry.substr(entry.find(label) + label.size());
      int number = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), number);
      return number;
    };
    stuck = stuck || entry.starts_with("resume version");
    if (stuck || !entry.starts_with("process version")) return;
    const uint32_t lineBegin = lines.line(numberAfter("row:") + 1).begin;
    furthest = std::max(furthest, lineBegin + static_cast<uint32_t>(numberAfter("col:")));
  }
};

class ParsedLines {
 public:
  std::span<const ConcreteNode> nodesOf(std::string_view line) {
    if (const auto found = nodes_.find(line); found != nodes_.end()) return found->second;
    const TreeSitterTree tree = runTreeSitter(line);
    if (!tree || ts_node_has_error(ts_tree_root_node(tree.get()))) return {};
    if (characters_ > kMostCharacters) *this = {};
    characters_ += line.size();
    return nodes_[lines_.emplace_back(line)] = flattenConcrete(ts_tree_root_node(tree.get()));
  }

 private:
  /// Bounds the memory, at a few megabytes.
  static constexpr size_t kMostCharacters = 250'000;

  std::deque<std::string> lines_;
  std::unordered_map<std::string_view, std::vector<ConcreteNode>> nodes_;
  size_t characters_ = 0;
};

}  // namespace

std::span<const ConcreteNode> parseConcrete(std::string_view line) {
  thread_local ParsedLines parsed;
  return parsed.nodesOf(line);
}

uint32_t findParseError(std::string_view line) {
  ErrorWatch watch{text::LineTable(line)};
  runTreeSitter(line, {&watch, [](void* payload, TSLogType, const char* entry) {
                         static_cast<ErrorWatch*>(payload)->read(entry);
                       }});
  return watch.furthest;
}

}  // namespace aglens::syntax
