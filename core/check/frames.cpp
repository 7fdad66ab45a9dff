#include "check/frames.h"

namespace aglens::check {
namespace {

const Node* stringNamingVariables(const ModuleIndex& index, const Node* call) {
  const Node* user = index.parentOf(call);
  if (user->is(Kind::Keyword) || user->is(Kind::Attribute)) user = index.parentOf(user);
  const Node* text = nullptr;
  if (!call->args().empty()) {
    text = call->args().front();
  } else if (user->is(Kind::Subscript)) {
    text = user->slice();
  } else if (user->has(Field::Left)) {
    text = user->left();
  } else if (calleeWord(user) == "get" && !user->args().empty()) {
    text = user->args().front();
  } else if (calleeWord(user).starts_with("format") && user->func()->is(Kind::Attribute)) {
    text = user->func()->value();
  }
  return text != nullptr && isLiteral(text, Literal::Str) ? text : nullptr;
}

bool isNamedInString(const ModuleIndex& index, const Node* code, std::string_view name) {
  return findNode(code, [&](const Node* node) {
           return isLiteral(node, Literal::Str) && !index.parentOf(node)->is(Kind::Expr) &&
                  mentionsWord(node->text, name);
         }) != nullptr;
}

}  // namespace

std::vector<int> variablesReadThroughFrame(const Inspection& at, const Node* call) {
  const Variables::Access* callee = at.before.accessAt(call->func());
  if (callee == nullptr) return {};
  const Node* text = stringNamingVariables(at.index, call);
  std::vector<int> variables;
  for (int variable = 0; variable < static_cast<int>(at.before.size()); ++variable) {
    const std::string_view name = at.before[variable].name;
    if (at.before[variable].scope != callee->scope) continue;
    const bool isRead =
        text != nullptr
            ? mentionsWord(text->text, name)
            : (!isAnyOf(name, {"self", "cls", "_"}) &&
               std::ranges::none_of(at.before.accessesOf(variable), &Variables::Access::reads)) ||
                  isNamedInString(at.index, at.function.node, name);
    if (isRead) variables.push_back(variable);
  }
  return variables;
}

}  // namespace aglens::check
