#include "syntax/ast.h"

#include <algorithm>
#include <memory>

namespace aglens::syntax {
namespace {

constexpr KindInfo describeKind(std::string_view label, Category category,
                                std::initializer_list<Field> fields) {
  KindInfo info{label, category};
  info.slotOf.fill(-1);
  for (const Field field : fields) {
    if (field == Field::None) continue;
    info.slotOf[static_cast<size_t>(field)] = static_cast<int8_t>(info.fieldCount);
    info.fields[info.fieldCount++] = field;
    if (!isNote(field)) ++info.childFieldCount;
  }
  return info;
}

}  // namespace

#define AGLENS_KIND_INFO(name, label, category, ...)               \
  [] {                                                             \
    using enum Field;                                              \
    return describeKind(label, Category::category, {__VA_ARGS__}); \
  }(),
constexpr KindInfo kKinds[] = {AGLENS_KINDS(AGLENS_KIND_INFO)};  // NOLINT(*-avoid-c-arrays)

std::string_view labelOf(Field field) {
#define AGLENS_FIELD_LABEL(name, accessor, label) label,
  static constexpr std::array kLabels{"", AGLENS_ONE_FIELDS(AGLENS_FIELD_LABEL)
                                              AGLENS_LIST_FIELDS(AGLENS_FIELD_LABEL)
                                                  AGLENS_NOTE_FIELDS(AGLENS_FIELD_LABEL)};
  return kLabels[static_cast<size_t>(field)];
}

std::string_view spellingOf(Op op) {
  static constexpr std::array<std::string_view, 30> kSpellings{
      "",   "and", "or", "not", "~",  "+",  "-",  "+",      "-",  "*",
      "@",  "/",   "%",  "**",  "<<", ">>", "|",  "^",      "&",  "//",
      "==", "!=",  "<",  "<=",  ">",  ">=", "is", "is not", "in", "not in"};
  return kSpellings[static_cast<size_t>(op)];
}

const Node* keywordValue(const Node* call, std::string_view name) {
  const auto found = std::ranges::find(call->keywords(), name, &Node::text);
  return found == call->keywords().end() ? nullptr : (*found)->value();
}

Node* Tree::make(Kind kind, Span origin, std::string_view text) {
  const size_t fieldCount = kKinds[static_cast<size_t>(kind)].fieldCount;
  auto* memory = arena_.take<std::byte>(sizeof(Node) + fieldCount * sizeof(Slot));
  auto* storage = reinterpret_cast<Slot*>(memory + sizeof(Node));
  std::uninitialized_default_construct_n(storage, fieldCount);
  auto* node = new (memory) Node{.kind = kind,
                                 .id = static_cast<NodeId>(nodes_.size()),
                                 .origin = origin,
                                 .text = text,
                                 .storage = storage};
  nodes_.push_back(node);
  kindsMade_[static_cast<size_t>(kind)] = true;
  return node;
}

NodeList Tree::list(size_t size) {
  if (size == 0) return {};
  Node** items = arena_.take<Node*>(size * sizeof(void*));
  std::uninitialized_fill_n(items, size, nullptr);
  return {items, size};
}

NodeList Tree::list(std::span<Node* const> nodes) {
  if (nodes.empty()) return {};
  Node** items = arena_.take<Node*>(nodes.size_bytes());
  std::ranges::uninitialized_copy(nodes, std::span(items, nodes.size()));
  return {items, nodes.size()};
}

std::string_view Tree::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* kept = arena_.take<char>(text.size());
  std::ranges::copy(text, kept);
  return {kept, text.size()};
}

Node* Tree::copyShell(const Node* node) {
  Node* shell = make(node->kind, node->origin, node->text);
  shell->op = node->op;
  shell->context = node->context;
  shell->literal = node->literal;
  shell->flag = node->flag;
  shell->original = node->original;
  shell->step = node->step;
  shell->from = node->from;
  return shell;
}

Node* Tree::copy(const Node* node) {
  if (node == nullptr) return nullptr;
  Node* result = copyShell(node);
  const KindInfo& info = node->info();
  for (size_t i = 0; i < info.fieldCount; ++i) {
    if (isList(info.fields[i])) {
      result->storage[i].list = list(node->storage[i].list);
      for (Node*& item : result->storage[i].list) item = copy(item);
    } else {
      result->storage[i].node = copy(node->storage[i].node);
    }
  }
  return result;
}

}  // namespace aglens::syntax
