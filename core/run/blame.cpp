#include "run/blame.h"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/stages.h"
#include "syntax/private_name.h"

namespace aglens::run {
namespace {

/// These stages rewrite a jump and its guards in separate steps, between which the code is wrong.
bool rewritesJumps(std::optional<pipeline::StageId> stage) {
  using enum pipeline::StageId;
  return stage == BreakStatements || stage == ContinueStatements || stage == ReturnStatements;
}

bool isJumpLine(const StagedCode::Line& line) {
  return line.kind == Kind::Return || line.kind == Kind::Break || line.kind == Kind::Continue;
}

/// The user's expressions that a call evaluated, each with the last jump taken before the next.
struct Visit {
  Span written;
  Span lastJump;
};

std::vector<Visit> visitsOf(const StagedCode& code, const std::vector<int>& path) {
  std::vector<Visit> visits(1);
  for (const int number : path) {
    const StagedCode::Line& line = code.lines.at(number - 1);
    // How often these lines run changes when a jump becomes a flag.
    const bool isHeader =
        line.kind == Kind::For || line.kind == Kind::While || line.kind == Kind::With;
    if (!isHeader && !line.written.empty() && line.written != visits.back().written) {
      visits.push_back({line.written, visits.back().lastJump});
    }
    if (isJumpLine(line)) visits.back().lastJump = line.origin;
  }
  return visits;
}

bool usesPrivateName(const Node* node) {
  return (node->is(Kind::Name) || node->is(Kind::Attribute)) && syntax::isPrivateName(node->text);
}

std::vector<const Node*> nodesOfBody(const Node* function) {
  std::vector<const Node*> nodes;
  for (const Node* part : function->children(function->holdsBlock() ? Field::Body : Field::Result))
    syntax::forEachNode(part, [&](const Node* node) { nodes.push_back(node); });
  return nodes;
}

/// The `parse` stage has no steps: its faults are in how the text is read.
Blame blameReading(StagedFunction& function) {
  const std::vector<const Node*> written = nodesOfBody(function.entry().node);
  const auto misread =
      std::ranges::mismatch(written, nodesOfBody(function.parsed()),
                            [](const Node* left, const Node* right) {
                              return left->kind == right->kind && left->text == right->text;
                            })
          .in1;
  if (misread != written.end()) {
    return {function.site(0, (*misread)->origin),
            {"AutoGraph misreads the source.",
             "It removes every backslash at the end of a line, even in a comment or a string, and "
             "joins the next line to it."}};
  }
  if (const auto name = std::ranges::find_if(written, usesPrivateName); name != written.end()) {
    return {function.site(0, (*name)->origin),
            {"A private name means something else after conversion.",
             RichText::format("Inside a class, Python puts the name of the class in front of `{}`, "
                              "which is called name mangling. AutoGraph compiles the function "
                              "outside its class, where that does not happen.",
                              {(*name)->text})}};
  }
  return {function.site(0, function.entry().node->origin),
          {"The function behaves differently once it is compiled on its own.",
           "AutoGraph takes its text out of the file, and loads that as a new function."}};
}

class Search {
 public:
  Search(Trials& trials, const Trial& eager, const Trial& converted)
      : trials_(trials), eager_(eager), patience_(trials.patience(eager, converted)) {
    // A stage that is merely slow must not be blamed, unless the fault is that a call never ends.
    for (const Trial::Call& call : converted.calls) {
      if (call.outcome.kind == Outcome::Kind::TimedOut) wholeStage_.limit = patience_;
    }
  }

  /// Whether the calls differ with the first `count` of these converted in full, and no other.
  bool differsWith(const std::vector<FunctionId>& suspects, size_t count) {
    convertOnly(suspects, count);
    return showsDifference(trials_.staged(plan_, eager_, wholeStage_));
  }

  /// Tries each stage of one suspect, with those before it converted in full.
  PassSearch firstWrongStage(const std::vector<FunctionId>& suspects, size_t index) {
    convertOnly(suspects, index);
    const FunctionId id = suspects[index];
    StagedFunction& function = trials_.functions()[id];
    int begin = -1;
    for (const pipeline::Recording::Stage& stage : function.recording().stages()) {
      const int end = static_cast<int>(stage.steps);
      if (end == begin) continue;
      trials_.announce(
          fmt::format("Trying {} as it is after {}", function.entry().name, stage.spec->name));
      plan_[id] = end;
      const Trial wrong = trials_.staged(plan_, eager_, wholeStage_);
      if (showsDifference(wrong)) {
        const size_t call = trials_.firstDivergence(wrong).value_or(Divergence()).call;
        return {.blame = end == 0 ? blameReading(function) : blameStep(id, begin, end, wrong, call),
                .call = call};
      }
      begin = end;
    }
    return {};
  }

 private:
  void convertOnly(const std::vector<FunctionId>& suspects, size_t count) {
    plan_.clear();
    for (const FunctionId id : std::span(suspects).first(count))
      plan_[id] = trials_.functions()[id].stepCount();
  }

  /// A library such as tf.data traces even in an eager run, and cannot trace a nested function that
  /// is converted only in part. Such a trial says nothing of the stage.
  [[nodiscard]] bool showsDifference(const Trial& trial) const {
    const std::optional<Divergence> first = trials_.firstDivergence(trial);
    return first && trial.calls[first->call].outcome.type != "OperatorNotAllowedInGraphError";
  }

  /// The code in the middle of a stage may loop for ever.
  Trial attempt(const Trial& against, size_t call, FunctionId follow = kNoFunction) {
    return trials_.staged(plan_, against,
                          {.limit = patience_, .leastCalls = call + 1, .followedFunction = follow});
  }

  Blame blameStep(FunctionId id, int begin, int end, const Trial& wrong, size_t call) {
    StagedFunction& function = trials_.functions()[id];
    std::optional<int> step;
    if (end == begin + 1) step = end;
    if (!step && rewritesJumps(function.site(end, {}).stage))
      step = jumpAtFault(id, begin, end, call);
    if (!step) step = firstStepLike(wrong, call, id, begin, end);
    const trace::Trace& trace = function.trace();
    return {function.site(*step, trace.steps()[*step - 1].origin), trace.reason(*step)};
  }

  /// The step after which the call first goes wrong in the way that it does at the stage's end.
  int firstStepLike(const Trial& wrong, size_t call, FunctionId id, int good, int bad) {
    while (bad - good > 1) {
      const int middle = plan_[id] = good + ((bad - good) / 2);
      const Trial made = attempt(wrong, call);
      const bool wasMade = made.calls[call].outcome.kind != Outcome::Kind::NotRun;
      (wasMade && !trials_.differsIn(made, call) ? bad : good) = middle;
    }
    return bad;
  }

  /// The step of the last jump that the eager run takes before the paths through the codes diverge.
  std::optional<int> jumpAtFault(FunctionId id, int begin, int end, size_t call) {
    StagedFunction& function = trials_.functions()[id];
    const auto visitsAt = [&](int step) {
      plan_[id] = step;
      return visitsOf(function.codeAt(step), attempt(eager_, call, id).calls[call].path);
    };
    const std::vector<Visit> right = visitsAt(begin);
    const std::vector<Visit> wrong = visitsAt(end);
    if (wrong.size() == 1) return std::nullopt;  // It hung or crashed, and left no path.
    const auto fork = std::ranges::mismatch(right, wrong, {}, &Visit::written, &Visit::written);
    const Span jump = (fork.in1 - 1)->lastJump;
    for (int step = begin + 1; step <= end && !jump.empty(); ++step) {
      if (function.recording().steps()[step - 1].subject->origin == jump) return step;
    }
    return std::nullopt;
  }

  Trials& trials_;
  const Trial& eager_;
  Seconds patience_;
  Experiment wholeStage_{.leastCalls = 0};
  Trials::Plan plan_;
};

/// Those that the converted side did convert, callers before their callees.
std::vector<FunctionId> suspectsIn(ReachedFunctions& functions, const Trial& converted) {
  std::vector<FunctionId> suspects;
  for (const Trial::FunctionReport& report : converted.functions) {
    if (report.id != kNoFunction && report.failure.empty() && !functions[report.id].refusal())
      suspects.push_back(report.id);
  }
  return suspects;
}

}  // namespace

PassSearch searchPasses(Trials& trials, const Trial& eager, const Trial& converted) {
  const std::vector<FunctionId> suspects = suspectsIn(trials.functions(), converted);
  Search search(trials, eager, converted);
  trials.announce("Trying the converted code eagerly");
  // A stage that differs only until a later pass completes its work is not at fault.
  if (!search.differsWith(suspects, suspects.size())) return {};
  // There may be many suspects, so bisection finds the one whose stages are then tried.
  size_t good = 0;
  size_t bad = suspects.size();
  while (bad - good > 1) {
    const size_t middle = good + ((bad - good) / 2);
    (search.differsWith(suspects, middle) ? bad : good) = middle;
  }
  if (suspects.empty() || (good == 0 && search.differsWith(suspects, 0)))
    return {.inLibrary = true};
  return search.firstWrongStage(suspects, good);
}

}  // namespace aglens::run
