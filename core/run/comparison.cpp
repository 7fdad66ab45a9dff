#include "run/comparison.h"

#include <algorithm>

#include <fmt/core.h>

#include "run/blame.h"
#include "run/differences.h"
#include "run/driver.h"
#include "run/graph_blame.h"
#include "run/notes.h"
#include "run/preparation.h"
#include "run/trial_findings.h"
#include "run/trials.h"
#include "run/wording.h"
#include "support/deep_stack.h"

namespace aglens::run {
namespace {

/// Decides the verdict, making the further trials that it takes to be sure of it.
class Judge {
 public:
  Judge(Trials& trials, const Trial& eager, Trial& converted, Comparison& comparison)
      : trials_(trials), eager_(eager), converted_(converted), comparison_(comparison) {}

  void decide() {
    for (size_t call = 0; call < eager_.calls.size(); ++call) {
      if (areRaisedApart(eager_.calls[call].outcome, converted_.calls[call].outcome))
        trials_.counted(call).insert(Aspect::Message);
    }
    investigate();
    // Other results leave another state, so the state guides the search only if they agree.
    if (!differs()) {
      trials_.countState();
      excuseRounding();
      investigate();
    }
    if (loadsOnce()) {
      comparison_.verdict = Verdict::Unknown;
      return;
    }
    describeCalls();
    if (differs()) {
      comparison_.verdict = Verdict::Differs;
      comparison_.doubt.reset();
      return;
    }
    for (size_t call = 0; call < eager_.calls.size() && !comparison_.doubt; ++call) {
      const std::string& gap = comparison_.calls[call].uncompared;
      const bool inResult = !resultGap(call).empty();
      if (!gap.empty())
        comparison_.doubt = {inResult ? Doubt::Kind::Uncompared : Doubt::Kind::UncomparedState,
                             call, gap};
    }
    comparison_.verdict = comparison_.doubt ? Verdict::Unknown : Verdict::Same;
  }

 private:
  [[nodiscard]] bool differs() const { return trials_.firstDivergence(converted_).has_value(); }

  [[nodiscard]] bool loadsOnce() const {
    return comparison_.doubt && comparison_.doubt->kind == Doubt::Kind::LoadsOnce;
  }

  /// An optimizer such as Adam magnifies rounding past any tolerance, where a gradient is near 0.
  void excuseRounding() {
    const std::optional<Divergence> first = trials_.firstDivergence(converted_);
    const auto isBeyondRounding = [&](const Trial::Call& call) {
      return std::ranges::any_of(call.differences, [](const Difference& difference) {
        return isState(difference.aspect) && !difference.inFloats;
      });
    };
    if (!first || comparison_.environment.tensorFlow.empty() ||
        std::ranges::any_of(converted_.calls, isBeyondRounding)) {
      return;
    }
    trials_.announce("Trying without graph optimizations");
    const Trial plain = trials_.converted(eager_, {.unoptimized = true});
    const auto wasRead = [](const Trial::Call& call) { return !call.globals.snapshot.empty(); };
    if (trials_.firstDivergence(plain) || !std::ranges::all_of(plain.calls, wasRead)) return;
    const std::vector<Difference>& found = converted_.calls[first->call].differences;
    comparison_.notes.push_back({RichText::format(
        "Some floats differ by more than the tolerance: {}. That does not count, because they "
        "agree when TensorFlow does not optimize the graph, which changes how they are rounded.",
        {std::ranges::find(found, first->aspect, &Difference::aspect)->text})});
    comparison_.roundedState = true;
    for (Trial::Call& call : converted_.calls)
      std::erase_if(call.differences, [](const Difference& each) { return each.inFloats; });
  }

  void investigate() {
    if (!differs()) return;
    trials_.announce("Running eagerly again");
    const Trial again = trials_.eager(&eager_);
    if (again.unloaded) {
      comparison_.doubt = {Doubt::Kind::LoadsOnce, 0, inFull(again.calls.front().outcome)};
      return;
    }
    discount(again, Doubt::Kind::Varies);
    if (differs()) findFault();
  }

  /// What differs between two eager runs says nothing of the converted one.
  void discount(const Trial& again, Doubt::Kind kind) {
    bool endedOtherwise = false;
    for (size_t call = 0; call < again.calls.size(); ++call) {
      std::set<Aspect>& counted = trials_.counted(call);
      for (const Difference& difference : again.calls[call].differences) {
        if (counted.erase(difference.aspect) == 0) continue;
        endedOtherwise = endedOtherwise || difference.aspect == Aspect::Ending;
        if (!comparison_.doubt) comparison_.doubt = {kind, call, difference.text};
      }
      if (endedOtherwise) counted.clear();
    }
  }

  void findFault() {
    const DriverSearch drivers(trials_, eager_, converted_);
    const bool isWrapping = drivers.wrappingChangesCall();
    const PassSearch search = isWrapping ? PassSearch() : searchPasses(trials_, eager_, converted_);
    if (isWrapping || (search.blame && drivers.wrappingConverts(search.blame->site))) {
      comparison_.driver = drivers.driver();
      comparison_.findings.clear();
      return;
    }
    comparison_.blame = search.blame;
    const size_t first = trials_.firstDivergence(converted_).value_or(Divergence()).call;
    if (search.blame && search.call > first) {
      comparison_.notes.push_back({RichText::format(
          "This explains call {}, `{}`. Call {}, `{}`, differs for another reason. To find that "
          "reason, run again without the calls that follow it.",
          {std::to_string(search.call + 1), comparison_.calls[search.call].call,
           std::to_string(first + 1), comparison_.calls[first].call})});
    }
    if (search.inLibrary) {
      comparison_.notes.push_back(
          {"The difference appears when AutoGraph converts a library's function, or one whose "
           "source aglens cannot read, so aglens cannot name a pass or a line."});
      return;
    }
    if (search.blame || comparison_.environment.tensorFlow.empty()) return;
    if (converted_.randomOps) {
      trials_.announce("Trying other random numbers");
      discount(trials_.eager(&eager_, {.otherSeeds = true}), Doubt::Kind::Random);
    }
    if (differs())
      comparison_.blame = blameGraph(trials_, eager_, converted_, comparison_.findings);
  }

  [[nodiscard]] const std::string& resultGap(size_t call) const {
    const std::string& gap = converted_.calls[call].result.gap;
    return gap.empty() ? eager_.calls[call].result.gap : gap;
  }

  void describeCalls() {
    for (size_t index = 0; index < eager_.calls.size(); ++index) {
      const Trial::Call& expected = eager_.calls[index];
      const Trial::Call& found = converted_.calls[index];
      CallResult& result = comparison_.calls[index];
      result.converted = found.outcome;
      result.uncompared = resultGap(index);
      for (const Trial::Call* side : {&found, &expected}) {
        if (result.uncompared.empty()) result.uncompared = side->arguments.gap;
        if (result.uncompared.empty()) result.uncompared = side->globals.gap;
      }
      for (const Difference& difference : found.differences) {
        if (!result.differsIn && trials_.counted(index).contains(difference.aspect)) {
          result.difference = difference.text;
          result.differsIn = difference.aspect;
        } else {
          result.otherDifferences.push_back(difference);
        }
      }
    }
  }

  Trials& trials_;
  const Trial& eager_;
  Trial& converted_;
  Comparison& comparison_;
};

void compareSides(Trials& trials, const Request& request, Comparison& comparison) {
  trials.announce("Running eagerly");
  const Trial eager = trials.eager();
  comparison.environment = trials.environment();
  checkMade(request, eager, trials.hasRestarted());
  comparison.cells = eager.cells;
  for (size_t index = 0; index < request.calls.size(); ++index) {
    const Outcome& outcome = eager.calls[index].outcome;
    comparison.calls.push_back({request.calls[index], outcome});
    if (!outcome.finished() && outcome.kind != Outcome::Kind::NotRun)
      comparison.doubt = {Doubt::Kind::Unfinished, index, outcome.text};
  }
  if (comparison.doubt) {
    comparison.verdict = Verdict::Unknown;
    noteCells(*request.module, eager, nullptr, comparison.notes);
    return;
  }

  trials.announce("Running the converted code");
  Trial converted = trials.converted(eager);
  comparison.statements = converted.statements;
  comparison.findings = findingsOf(converted);
  Judge(trials, eager, converted, comparison).decide();
  noteFunctions(trials.functions(), converted, comparison);
  // A finding says more than a list of assignments does.
  const bool isExplained = std::ranges::any_of(comparison.findings, [](const RunFinding& each) {
    return each.role != RunFinding::Role::Other;
  });
  if (!isExplained && !comparison.driver)
    noteAssignments(trials.functions(), converted, comparison.notes);
  if (comparison.verdict == Verdict::Same) noteDriver(trials, eager, converted, comparison.notes);
  noteCalls(eager, converted, comparison.notes);
  noteCells(*request.module, eager, &converted, comparison.notes);
}

}  // namespace

Comparison compare(Interpreter& interpreter, const Request& request, const std::stop_token& stop) {
  Comparison comparison = prepareComparison(interpreter, request, stop);
  support::withDeepStack([&] {
    Trials trials(interpreter, request, optionsFor(request, comparison), stop);
    compareSides(trials, request, comparison);
  });
  return comparison;
}

}  // namespace aglens::run
