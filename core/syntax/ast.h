#pragma once

#include <array>
#include <bitset>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include "syntax/schema.h"
#include "syntax/version_table.h"
#include "text/mark.h"
#include "text/span.h"

namespace aglens::syntax {

#define AGLENS_ENUMERATOR(name, ...) name,
enum class Kind : uint8_t { AGLENS_KINDS(AGLENS_ENUMERATOR) };
// clang-format off
enum class Field : uint8_t {
  None,
  AGLENS_ONE_FIELDS(AGLENS_ENUMERATOR)
  AGLENS_LIST_FIELDS(AGLENS_ENUMERATOR)
  AGLENS_NOTE_FIELDS(AGLENS_ENUMERATOR)
  Count,
};
enum class Op : uint8_t {
  None, And, Or, Not, Invert, UAdd, USub,
  Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, FloorDiv,
  Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn,
};
// clang-format on
#undef AGLENS_ENUMERATOR

enum class Category : uint8_t { Statement, Expression, Part };
enum class Context : uint8_t { Load, Store, Del };

/// The type of a Constant. Its `text` is the value for Str (UTF-8, lone surrogates allowed) and for
/// Bytes, and what `ast.unparse` prints for the others.
enum class Literal : uint8_t { None, Bool, Ellipsis, Int, Float, Imaginary, Str, Bytes };

constexpr bool isList(Field field) {
  return field >= Field::Args && field < Field::ContextName;
}
constexpr bool isNote(Field field) {
  return field >= Field::ContextName;
}
/// Whether the field is a list of statements.
constexpr bool isBlock(Field field) {
  return field == Field::Body || field == Field::OrElse || field == Field::FinalBody;
}

struct KindInfo {
  std::string_view label;
  Category category;
  std::array<Field, 7> fields{};
  uint8_t fieldCount = 0;
  /// The fields that are not notes, which come first.
  uint8_t childFieldCount = 0;
  /// Each field's place in `fields`, or -1.
  std::array<int8_t, static_cast<size_t>(Field::Count)> slotOf{};
};

extern const KindInfo kKinds[];  // NOLINT(*-avoid-c-arrays): its size is the schema's.
std::string_view labelOf(Field field);
/// The operator as Python writes it.
std::string_view spellingOf(Op op);

struct Node;
using NodeList = std::span<Node*>;
using ConstNodeList = std::span<const Node* const>;

/// The storage of one field.
union Slot {
  Slot() : list() {}
  Node* node;
  NodeList list;
};

struct Node {
  Kind kind = Kind::Pass;
  Op op = Op::None;
  Context context = Context::Load;
  Literal literal = Literal::None;
  /// `async` on a comprehension, `u` on a string, `simple` on an annotated assignment.
  bool flag = false;
  /// AutoGraph's ORIG_DEFINITIONS is present: the first analysis saw this name.
  bool original = false;
  /// AutoGraph's DEFINITIONS is not empty. Going through a template drops it.
  bool defined = false;
  NodeId id = NodeId::None;
  /// The step that made this node (0 for the user's code), and the node that it was made from.
  uint32_t step = 0;
  NodeId from = NodeId::None;
  /// A cache for the analyses: the node's qualified name, once it is known.
  mutable uint32_t nameCache = 0;
  /// What this node stands for in the user's file.
  Span origin;
  std::string_view text;
  Slot* storage = nullptr;

  [[nodiscard]] const KindInfo& info() const { return kKinds[static_cast<size_t>(kind)]; }
  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool isStatement() const { return info().category == Category::Statement; }
  [[nodiscard]] bool isName(std::string_view name) const { return is(Kind::Name) && text == name; }
  /// Whether a pass made the node, or copied it from another.
  [[nodiscard]] bool isGenerated() const { return from != NodeId::None; }
  /// A `def` or a class.
  [[nodiscard]] bool isDefinition() const { return has(Field::Decorators); }
  /// A `def` or a lambda.
  [[nodiscard]] bool isFunction() const { return has(Field::Parameters); }
  [[nodiscard]] bool isLoop() const { return is(Kind::For) || is(Kind::While); }
  /// An `if` statement or a loop.
  [[nodiscard]] bool isControlFlow() const { return has(Field::OrElse) && !isTry(); }
  [[nodiscard]] bool isTry() const { return has(Field::Handlers); }
  /// A list, set or dict comprehension, or a generator expression.
  [[nodiscard]] bool isComprehension() const { return has(Field::Generators); }
  /// A list, a tuple or a set that is written out.
  [[nodiscard]] bool isDisplay() const { return has(Field::Elts); }
  /// Whether its `body` is a list of statements.
  [[nodiscard]] bool holdsBlock() const { return has(Field::Body); }
  /// Whether there are statements below it, which also holds for `match`.
  [[nodiscard]] bool holdsStatements() const { return holdsBlock() || is(Kind::Match); }
  /// What a field of one node holds; null if this kind lacks the field.
  [[nodiscard]] const Node* find(Field field) const {
    return has(field) ? slot(field).node : nullptr;
  }
  [[nodiscard]] bool has(Field field) const {
    return info().slotOf[static_cast<size_t>(field)] >= 0;
  }
  /// The fields that hold children, in visiting order.
  [[nodiscard]] std::span<const Field> fields() const {
    return {info().fields.data(), info().childFieldCount};
  }

  // A node that cannot be changed hands out children that cannot be changed.

  [[nodiscard]] Slot& slot(Field field) { return storage[slotIndex(field)]; }
  [[nodiscard]] const Slot& slot(Field field) const { return storage[slotIndex(field)]; }
  /// The contents of any field as a list. A One field gives one item, which may be null.
  [[nodiscard]] NodeList children(Field field) {
    return isList(field) ? slot(field).list : NodeList(&slot(field).node, 1);
  }
  [[nodiscard]] ConstNodeList children(Field field) const {
    return isList(field) ? ConstNodeList(slot(field).list) : ConstNodeList(&slot(field).node, 1);
  }

#define AGLENS_ONE_ACCESSOR(name, accessor, label) \
  [[nodiscard]] Node*& accessor() {                \
    return slot(Field::name).node;                 \
  }                                                \
  [[nodiscard]] const Node* accessor() const {     \
    return slot(Field::name).node;                 \
  }
#define AGLENS_LIST_ACCESSOR(name, accessor, label) \
  [[nodiscard]] NodeList& accessor() {              \
    return slot(Field::name).list;                  \
  }                                                 \
  [[nodiscard]] ConstNodeList accessor() const {    \
    return slot(Field::name).list;                  \
  }
  AGLENS_ONE_FIELDS(AGLENS_ONE_ACCESSOR)
  AGLENS_NOTE_FIELDS(AGLENS_ONE_ACCESSOR)
  AGLENS_LIST_FIELDS(AGLENS_LIST_ACCESSOR)
#undef AGLENS_ONE_ACCESSOR
#undef AGLENS_LIST_ACCESSOR

 private:
  [[nodiscard]] int slotIndex(Field field) const {
    assert(has(field));
    return info().slotOf[static_cast<size_t>(field)];
  }
};

/// Calls `visit(Node*&)` for each child that is there, in visiting order.
template <typename Visit>
void forEachChild(Node* node, Visit&& visit) {
  const KindInfo& info = node->info();
  for (size_t i = 0; i < info.childFieldCount; ++i) {
    Slot& slot = node->storage[i];
    if (isList(info.fields[i])) {
      for (Node*& child : slot.list) {
        if (child != nullptr) visit(child);
      }
    } else if (slot.node != nullptr) {
      visit(slot.node);
    }
  }
}

/// The same with `visit(const Node*)`.
template <typename Visit>
void forEachChild(const Node* node, Visit&& visit) {
  // NOLINTNEXTLINE(*-const-cast): the children are handed on as constant.
  forEachChild(const_cast<Node*>(node), [&](const Node* child) { visit(child); });
}

/// Calls `visit` for a node and all below it, parents first. They are as constant as `node` is.
template <typename AnyNode, typename Visit>
void forEachNode(AnyNode* node, Visit&& visit) {
  visit(node);
  forEachChild(node, [&](AnyNode* child) { forEachNode(child, visit); });
}

/// The value of a call's keyword argument, or null.
const Node* keywordValue(const Node* call, std::string_view name);

/// Owns nodes, their lists and their text, and gives each node its id.
class Tree {
 public:
  Tree() = default;
  explicit Tree(Versions versions) : versions_(versions) {}
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  /// A node with empty fields. `text` is borrowed: see `keep`.
  Node* make(Kind kind, Span origin, std::string_view text = {});
  /// A list of `size` nulls.
  NodeList list(size_t size);
  NodeList list(std::span<Node* const> nodes);
  NodeList list(std::initializer_list<Node*> nodes) {
    return list(std::span<Node* const>(nodes.begin(), nodes.size()));
  }
  /// A copy of `text` that lives as long as the tree.
  std::string_view keep(std::string_view text);
  /// A copy of one node under a new id, with empty fields.
  Node* copyShell(const Node* node);
  /// A deep copy under new ids, notes included. It borrows the text of the original.
  Node* copy(const Node* node);

  /// What is parsed into the tree, and what analyses it, follows these.
  [[nodiscard]] const Versions& versions() const { return versions_; }
  /// Whether a node of this kind was ever made. A walk that looks for one can be spared if not.
  [[nodiscard]] bool mayHold(Kind kind) const { return kindsMade_[static_cast<size_t>(kind)]; }
  /// Every id is below this.
  [[nodiscard]] size_t idLimit() const { return nodes_.size(); }
  [[nodiscard]] Node* node(NodeId id) const { return nodes_[static_cast<size_t>(id)]; }

 private:
  /// Being final lets the compiler inline its allocations.
  struct Arena final : std::pmr::monotonic_buffer_resource {
    Arena() : monotonic_buffer_resource(16384) {}
    template <typename Item>
    Item* take(size_t bytes) {
      return static_cast<Item*>(do_allocate(bytes, alignof(Node)));
    }
  };

  Arena arena_;
  std::bitset<128> kindsMade_;
  std::vector<Node*> nodes_{nullptr};
  Versions versions_ = kNewestVersions;
};

}  // namespace aglens::syntax

// All code that handles a tree speaks of these, so they need no qualifier.
namespace aglens {

using syntax::ConstNodeList;
using syntax::Field;
using syntax::Kind;
using syntax::Node;
using syntax::NodeList;

}  // namespace aglens
