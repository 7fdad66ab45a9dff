#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool looksAtCallersFrame(const Inspection& at, const Node* call) {
  const std::string_view word = calleeWord(call);
  if (word == "_getframe" || word == "currentframe") return true;
  const bool usesFrame = isAnyOf(word, {"vars", "dir"})
                             ? call->args().empty()
                             : word == "exec" && call->args().size() == 1;
  return usesFrame && at.index.isBuiltin(call->func(), word);
}

/// A variable that the call needs, and that the generated function around it does not mention.
std::string_view unseenVariable(const Inspection& at, const Node* call, const Node* text) {
  const int own = at.before.accessAt(call->func())->scope;
  const int scope = at.after().accessAt(call->func())->scope;
  for (int variable = 0; variable < static_cast<int>(at.before.size()); ++variable) {
    const std::string_view name = at.before[variable].name;
    const bool needed =
        at.before[variable].scope == own && (text == nullptr || mentionsWord(text->text, name));
    if (needed &&
        std::ranges::count(at.after().accessesIn(scope), name, &Variables::Access::name) == 0) {
      return name;
    }
  }
  return {};
}

bool picksByName(const Node* user) {
  return isAnyOf(user->kind, {Kind::Subscript, Kind::BinOp, Kind::Keyword, Kind::Expr}) ||
         (user->is(Kind::Attribute) && user->text == "get") ||
         isAnyOf(calleeWord(user), {"format_map", "substitute", "eval"});
}

RichText frameTrouble(const Inspection& at, const Node* call) {
  if (looksAtCallersFrame(at, call)) {
    if (at.facts().isUnconverted(call)) return {};
    return "is called from inside AutoGraph, so it finds AutoGraph's frame and not this one.";
  }
  const bool isLocals = at.index.isBuiltin(call->func(), "locals");
  if (!isLocals && !(at.index.isBuiltin(call->func(), "eval") && call->args().size() == 1))
    return {};
  const Node* user = at.index.parentOf(call);
  if (at.generatedScopeOf(call->func()) != nullptr) {
    const std::string_view name = unseenVariable(at, call, frameText(at.index, call));
    if (!name.empty())
      return say("moves into a generated function, where it cannot see `{}`.", {name});
  }
  if (!isLocals || picksByName(user)) return {};
  return say("also holds generated variables, such as `fscope`, and those that have no value.");
}

}  // namespace

void findFrameAccess(Inspection& at) {
  for (const Node* call : at.each(Kind::Call)) {
    const RichText consequence = frameTrouble(at, call);
    if (consequence.empty()) continue;
    const Node* scope = call->func()->is(Kind::Name) ? at.generatedScopeOf(call->func()) : nullptr;
    at.report(call, scope != nullptr ? at.blameMaker(scope) : at.blame("call_trees", call),
              say("{} {}", {at.quote(call), consequence}),
              say("Name the variables that it needs, as in an explicit dictionary."));
  }
}

}  // namespace aglens::check
