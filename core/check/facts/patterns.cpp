#include "check/facts/patterns.h"

#include <regex>

#include "syntax/print/printer.h"

namespace aglens::check {
namespace {

void collectJumps(const Node* node, bool inLoop, std::vector<const Node*>& jumps) {
  if (node->is(Kind::Return) || (!inLoop && isAnyOf(node->kind, {Kind::Break, Kind::Continue}))) {
    jumps.push_back(node);
  } else if (node->holdsBlock() && !node->isDefinition()) {
    syntax::forEachChild(
        node, [&](const Node* child) { collectJumps(child, inLoop || node->isLoop(), jumps); });
  }
}

}  // namespace

std::string_view calleeWord(const Node* call) {
  const bool named =
      call->is(Kind::Call) && isAnyOf(call->func()->kind, {Kind::Name, Kind::Attribute});
  return named ? call->func()->text : std::string_view();
}

const Node* rootName(const Node* place) {
  while (place->is(Kind::Attribute) || place->is(Kind::Subscript)) place = place->value();
  return place->is(Kind::Name) ? place : nullptr;
}

std::string placeText(const Node* node) {
  const bool isPlace = isAnyOf(node->kind, {Kind::Name, Kind::Attribute, Kind::Subscript});
  return isPlace && rootName(node) != nullptr ? syntax::unparse(node) : "";
}

bool isStoringCall(const Node* call) {
  return isAnyOf(calleeWord(call), {"append", "appendleft", "extend", "insert", "add", "put",
                                    "setdefault", "update", "register"}) &&
         call->func()->is(Kind::Attribute);
}

const Node* placeChangedBy(const Node* change) {
  const bool isMethod = change->is(Kind::Call) && change->func()->is(Kind::Attribute);
  return isMethod ? change->func()->value() : change;
}

bool announcesTracing(const Node* code) {
  // "Extract" and "track" are other words. The rest are Chinese, Japanese and Korean for it.
  static const std::regex kWord(R"((^|[^a-z])(re)?trac(e|ing)|追踪|跟踪|追蹤|トレース|추적)",
                                std::regex::icase);
  constexpr size_t kLongestText = 400;
  return findNode(code, [](const Node* node) {
           const std::string_view text = node->text.substr(0, kLongestText);
           return isLiteral(node, syntax::Literal::Str) &&
                  std::regex_search(text.begin(), text.end(), kWord);
         }) != nullptr;
}

const Node* conditionOf(const Node* node) {
  return node->has(Field::Iter) ? node->iter() : node->test();
}

std::string_view keywordOf(const Node* statement) {
  switch (statement->kind) {
    case Kind::For: return "for";
    case Kind::While: return "while";
    case Kind::Return: return "return";
    case Kind::Break: return "break";
    case Kind::Continue: return "continue";
    default: return "if";
  }
}

std::vector<const Node*> jumpsOutOf(ConstNodeList block) {
  std::vector<const Node*> jumps;
  for (const Node* statement : block) collectJumps(statement, false, jumps);
  return jumps;
}

pipeline::StageId stageOfJump(const Node* jump) {
  if (jump->is(Kind::Return)) return pipeline::StageId::ReturnStatements;
  return jump->is(Kind::Break) ? pipeline::StageId::BreakStatements
                               : pipeline::StageId::ContinueStatements;
}

const Node* firstWrite(const Node* node, std::string_view name) {
  return findNode(node, [&](const Node* part) {
    return part->isName(name) && part->context == syntax::Context::Store;
  });
}

}  // namespace aglens::check
