#include "check/keepers.h"

#include <cctype>

#include "check/patterns.h"

namespace aglens::check {
namespace {

bool storesParameter(const ModuleIndex& index, const Node* function) {
  return findNode(function, [&](const Node* name) {
           if (!name->is(Kind::Name)) return false;
           const Node* user = index.parentOf(name);
           const bool stores = user->is(Kind::Assign) ? name == user->value() &&
                                                            !user->targets().front()->is(Kind::Name)
                                                      : isStoringCall(user);
           const Node* value = stores ? index.valueOf(name) : nullptr;
           return value != nullptr && value->is(Kind::Arg);
         }) != nullptr;
}

bool returnsClosure(const ModuleIndex& index, const Node* function) {
  const Node* last = function->body().back();
  if (!last->is(Kind::Return) || last->value() == nullptr) return false;
  const Node* named = index.valueOf(last->value());
  const Node* result = named != nullptr ? named : last->value();
  return isFunction(result) || result->is(Kind::GeneratorExp);
}

}  // namespace

Keeper keeperOfArguments(const ModuleIndex& index, const Node* call) {
  const std::string_view word = calleeWord(call);
  if (word.empty()) return Keeper::Nothing;
  const bool drainsGenerator =
      isAnyOf(word, {"list", "tuple", "dict", "extend", "update", "Counter"}) &&
      std::ranges::count(call->args(), Kind::GeneratorExp, &Node::kind) != 0;
  if (drainsGenerator) return Keeper::Nothing;
  if (isStoringCall(call) && rootName(call->func()) != nullptr) return Keeper::Receiver;
  if (isAnyOf(word,
              {"list", "tuple", "dict", "map", "filter", "zip", "enumerate", "iter", "reversed",
               "partial", "chain", "islice", "function", "defaultdict", "property"}) ||
      std::isupper(static_cast<unsigned char>(word.front())) != 0) {
    return Keeper::Result;
  }
  const Node* function = index.functionBehind(call->func()).definition;
  if (function == nullptr || !function->is(Kind::FunctionDef)) return Keeper::Nothing;
  if (returnsClosure(index, function)) return Keeper::Result;
  const bool passesClosure =
      findNode(call, [&](const Node* part) {
        const Node* value =
            part->is(Kind::Name) && part != call->func() ? index.valueOf(part) : part;
        return value != nullptr && (isFunction(value) || value->is(Kind::GeneratorExp));
      }) != nullptr;
  return passesClosure && storesParameter(index, function) ? Keeper::Callee : Keeper::Nothing;
}

}  // namespace aglens::check
