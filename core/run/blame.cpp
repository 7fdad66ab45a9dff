#include "run/blame.h"

#include <algorithm>

#include <fmt/core.h>

#include "run/graph_causes.h"

namespace aglens::run {
namespace {

/// A stage may loop for ever, and the search should not wait out the whole time limit for each.
constexpr Seconds kLeastPatience{2};
constexpr double kSlowdownAllowed = 50;

/// These stages rewrite a jump and its guards in separate steps, between which the code is wrong.
bool rewritesJumps(std::string_view stage) {
  return stage == "break_statements" || stage == "continue_statements" ||
         stage == "return_statements";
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

bool isPrivateName(const Node* node) {
  return (node->is(Kind::Name) || node->is(Kind::Attribute)) && node->text.starts_with("__") &&
         !node->text.ends_with("__");
}

std::vector<const Node*> nodesOfBody(const Node* function) {
  std::vector<const Node*> nodes;
  for (const Node* part :
       function->children(function->has(Field::Body) ? Field::Body : Field::Result))
    forEachNode(part, [&](const Node* node) { nodes.push_back(node); });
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
  if (const auto name = std::ranges::find_if(written, isPrivateName); name != written.end()) {
    return {function.site(0, (*name)->origin),
            {"A private name is no longer mangled.",
             RichText::format("Python puts the name of the class in front of `{}`. AutoGraph "
                              "compiles the function outside its class, where it means another "
                              "name.",
                              {(*name)->text})}};
  }
  return {function.site(0, function.entry().node->origin),
          {"The function behaves differently once it is compiled on its own.",
           "AutoGraph takes its text out of the file, and loads that as a new function."}};
}

/// A library such as tf.data traces even in an eager run, and cannot trace a nested function that
/// is converted only in part. Such a trial says nothing of the stage.
bool showsDeparture(const Trial& trial) {
  const std::optional<size_t> call = trial.firstDifference();
  return call && trial.calls[*call].outcome.type != "OperatorNotAllowedInGraphError";
}

class Search {
 public:
  Search(Trials& trials, const Trial& python, Seconds limit)
      : trials_(trials), python_(python), limit_(limit) {}

  /// Whether the calls depart from Python with the functions converted so far.
  bool departs() { return showsDeparture(attempt(python_)); }

  bool departsInFull(FunctionId id) {
    plan_[id] = trials_.function(id).stepCount();
    return departs();
  }

  /// Leaves the function converted in full.
  std::optional<Blame> firstDeparture(FunctionId id) {
    StagedFunction& function = trials_.function(id);
    std::optional<Blame> blame;
    int begin = -1;
    for (const Recording::Stage& stage : function.recording().stages()) {
      const int end = static_cast<int>(stage.steps);
      if (end == begin) continue;
      trials_.announce(fmt::format("Trying {} after {}", function.entry().name, stage.spec->name));
      plan_[id] = end;
      const Trial wrong = attempt(python_);
      if (showsDeparture(wrong)) {
        blame = end == 0 ? blameReading(function) : blameStep(id, begin, end, wrong);
        break;
      }
      begin = end;
    }
    plan_[id] = function.stepCount();
    return blame;
  }

 private:
  Trial attempt(const Trial& against, size_t leastCalls = 0, FunctionId follow = kNoFunction) {
    return trials_.staged(plan_, against, limit_, leastCalls, follow);
  }

  Blame blameStep(FunctionId id, int begin, int end, const Trial& wrong) {
    StagedFunction& function = trials_.function(id);
    const size_t call = wrong.firstDifference().value_or(0);
    std::optional<int> step;
    if (rewritesJumps(function.site(end, {}).stage)) step = jumpAtFault(id, begin, end, call);
    if (!step) step = firstStepLike(wrong, call, id, begin, end);
    const Trace& trace = function.trace();
    return {function.site(*step, trace.steps()[*step - 1].origin), trace.reason(*step)};
  }

  /// The step after which the call first goes wrong in the way that it does at the stage's end.
  int firstStepLike(const Trial& wrong, size_t call, FunctionId id, int good, int bad) {
    while (bad - good > 1) {
      const int middle = plan_[id] = good + ((bad - good) / 2);
      const Trial::Call made = attempt(wrong, call + 1).calls[call];
      const bool alike = made.outcome.kind != Outcome::Kind::NotRun && made.difference.empty();
      (alike ? bad : good) = middle;
    }
    return bad;
  }

  /// The step of the last jump that Python takes before the paths through the two codes part.
  std::optional<int> jumpAtFault(FunctionId id, int begin, int end, size_t call) {
    StagedFunction& function = trials_.function(id);
    const auto visitsAt = [&](int step) {
      plan_[id] = step;
      return visitsOf(function.codeAt(step), attempt(python_, call + 1, id).calls[call].path);
    };
    const std::vector<Visit> right = visitsAt(begin);
    const std::vector<Visit> wrong = visitsAt(end);
    const auto parting = std::ranges::mismatch(right, wrong, {}, &Visit::written, &Visit::written);
    // With no path after the stage, it hung or crashed, and the last jump is the best guess.
    const Span jump = wrong.size() == 1 ? right.back().lastJump : (parting.in1 - 1)->lastJump;
    for (int step = begin + 1; step <= end && !jump.empty(); ++step) {
      if (function.recording().steps()[step - 1].subject->origin == jump) return step;
    }
    return std::nullopt;
  }

  Trials& trials_;
  const Trial& python_;
  Seconds limit_;
  Trials::Plan plan_;
};

/// Those that the converted side did convert, callers before their callees.
std::vector<FunctionId> suspectsIn(Trials& trials, const Trial& converted) {
  std::vector<FunctionId> suspects;
  for (const Trial::FunctionReport& report : converted.functions) {
    if (report.id != kNoFunction && report.failure.empty() && !trials.function(report.id).refusal())
      suspects.push_back(report.id);
  }
  return suspects;
}

}  // namespace

void assignBlame(Trials& trials, const Trial& python, const Trial& converted, Seconds timeLimit,
                 Comparison& comparison) {
  if (trials.python(&python).firstDifference()) {
    comparison.notes.emplace_back(
        "Plain Python does not agree with itself on a second run, so no stage can be blamed. Make "
        "the calls depend on nothing that changes, such as the time or a file that they write.");
    return;
  }
  const Seconds patience =
      std::max({kLeastPatience, python.longest * kSlowdownAllowed, converted.longest * 2});
  Search search(trials, python, std::min(timeLimit, patience));
  if (search.departs()) {
    comparison.notes.emplace_back(
        "The difference comes from converting a function in another file. Run the calls on that "
        "file to find the stage.");
    return;
  }
  const bool traced = !comparison.environment.tensorFlow.empty();
  const std::vector<FunctionId> suspects = suspectsIn(trials, converted);
  for (const FunctionId id : suspects) {
    // There may be many callees, so each gets one trial before it gets one for every stage.
    if (id != suspects.front() && !search.departsInFull(id)) continue;
    comparison.blame = search.firstDeparture(id);
    if (!comparison.blame) continue;
    if (traced && !search.departs()) {
      const Explanation cause = blameGraph(trials, converted).why;
      comparison.notes.push_back(RichText::format(
          "Later stages mend that departure, so tracing also plays a part. **{}** {}",
          {cause.title, cause.body}));
    }
    return;
  }
  if (traced) comparison.blame = blameGraph(trials, converted);
}

}  // namespace aglens::run
