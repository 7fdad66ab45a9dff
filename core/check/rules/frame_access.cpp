#include "check/frames.h"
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
std::string_view unseenVariable(const Inspection& at, const Node* call) {
  const auto mentioned = at.after().accessesIn(at.after().accessAt(call->func())->scope);
  for (const int variable : variablesReadThroughFrame(at, call)) {
    const std::string_view name = at.before[variable].name;
    if (std::ranges::count(mentioned, name, &Variables::Access::name) == 0) return name;
  }
  return {};
}

bool picksByName(const Node* user) {
  return isAnyOf(user->kind, {Kind::Subscript, Kind::BinOp, Kind::Keyword, Kind::Expr}) ||
         (user->is(Kind::Attribute) && user->text == "get") ||
         isAnyOf(calleeWord(user), {"format_map", "substitute", "eval", "__import__"});
}

RichText evalWithGlobalsTrouble(const Inspection& at, const Node* call) {
  const std::vector<int> hiding = variablesReadThroughFrame(at, call);
  if (hiding.empty() || at.facts().isUnconverted(call)) return {};
  return say("is also given this frame's variables, so `{}` hides an entry of its dictionary.",
             {at.before[hiding.front()].name});
}

RichText frameTrouble(const Inspection& at, const Node* call) {
  if (looksAtCallersFrame(at, call)) {
    if (at.facts().isUnconverted(call)) return {};
    return "is called from inside AutoGraph, so it finds AutoGraph's frame and not this one.";
  }
  const bool isLocals = at.index.isBuiltin(call->func(), "locals");
  const size_t evalArguments = at.index.isBuiltin(call->func(), "eval") ? call->args().size() : 0;
  if (evalArguments == 2) return evalWithGlobalsTrouble(at, call);
  if (!isLocals && evalArguments != 1) return {};
  const std::string_view unseen =
      at.generatedScopeOf(call->func()) != nullptr ? unseenVariable(at, call) : "";
  if (!unseen.empty()) {
    return say("moves into a generated function, where it cannot see `{}`.", {unseen});
  }
  if (!isLocals || picksByName(at.index.parentOf(call))) return {};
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
              say(isAnyOf(calleeWord(call), {"eval", "exec"})
                      ? "Give it both its globals and its locals, as dictionaries."
                      : "Pass the values that it needs explicitly."));
  }
}

}  // namespace aglens::check
