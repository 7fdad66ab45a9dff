#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "pipeline/stages.h"
#include "syntax/ast.h"

namespace aglens::check {

template <typename Value>
bool isAnyOf(Value value, std::initializer_list<std::type_identity_t<Value>> options) {
  return std::ranges::find(options, value) != options.end();
}

inline bool isJump(const Node* node) {
  return isAnyOf(node->kind, {Kind::Return, Kind::Break, Kind::Continue});
}
inline bool isLiteral(const Node* node, syntax::Literal literal) {
  return node->is(Kind::Constant) && node->literal == literal;
}

/// The last word of what a call calls: "append" for `xs.append(x)`. Empty for other nodes.
std::string_view calleeWord(const Node* call);
/// The Name that `a.b[0].c` starts from, or null.
const Node* rootName(const Node* place);
/// The text of a name with attributes and subscripts, as the recorder knows it; otherwise empty.
std::string placeText(const Node* node);
/// Whether a call adds its arguments to the object that it is a method of.
bool isStoringCall(const Node* call);
/// What a target or a method's call changes: `xs` for `xs.append(x)`.
const Node* placeChangedBy(const Node* change);
/// Whether a string in the code speaks of tracing, which is the usual way to see when that happens.
bool announcesTracing(const Node* code);
/// The test of an `if`, a `while` or a conditional expression, or what a `for` iterates over.
const Node* conditionOf(const Node* node);
/// "if", "for", "return" and so on.
std::string_view keywordOf(const Node* statement);
/// The `return`, `break` and `continue` statements that leave a block.
std::vector<const Node*> jumpsOutOf(ConstNodeList block);
/// The stage that rewrites a jump.
pipeline::StageId stageOfJump(const Node* jump);

/// The first Name at or below `node` that assigns to `name`, or null.
const Node* firstWrite(const Node* node, std::string_view name);

/// The first node at or below `node`, parents first, that passes the test; or null.
template <typename Test>
const Node* findNode(const Node* node, const Test& test) {
  const Node* found = test(node) ? node : nullptr;
  syntax::forEachChild(node, [&](const Node* child) {
    if (found == nullptr) found = findNode(child, test);
  });
  return found;
}

}  // namespace aglens::check
