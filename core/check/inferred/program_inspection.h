#pragma once

#include "check/facts/patterns.h"
#include "check/facts/tensors.h"
#include "check/inferred/evidence.h"
#include "check/rule.h"
#include "check/rule_report.h"

namespace aglens::check {

using inference::Sort;

/// All that a rule may ask about what inference saw in one file, and where its reports go.
class ProgramInspection {
 public:
  ProgramInspection(const Model& inspected, const inference::ModuleFacts& inferred,
                    std::vector<Report>& reports)
      : model(inspected),
        tensors(inspected, inferred),
        words(inspected.module.source()),
        reports_(reports) {}

  const Model& model;
  const Tensors tensors;
  const Phrases words;

  /// The observations of one kind in the traces that the program makes, in source order, but
  /// with the guessed ones last. With `supposes`, also those of the functions that nothing traces.
  template <typename Observation>
  [[nodiscard]] std::vector<Observation> each(bool supposes = false) const {
    std::multimap<std::pair<bool, uint32_t>, const Observation*> ordered;
    for (const Observation& seen : tensors.facts.each<Observation>()) {
      if (supposes || seen.trace == nullptr || seen.trace->isMade())
        ordered.emplace(std::pair(seen.isGuessed(), seen.site.node->origin.begin), &seen);
    }
    std::vector<Observation> found;
    found.reserve(ordered.size());
    for (const auto& [order, seen] : ordered) found.push_back(*seen);
    return found;
  }
  [[nodiscard]] inference::Site site(const Node* node) const { return {&model.module, node}; }
  /// "line 7", or "line 7 of engine.py".
  [[nodiscard]] RichText line(inference::Site place) const;
  /// The innermost graph loop around a moment; unset if there is none.
  [[nodiscard]] static inference::Site graphLoopOf(const inference::Moment& moment);
  /// By the names that `pytest` and `unittest` look for.
  [[nodiscard]] static bool holdsTests(const syntax::ParsedModule& module);
  /// The test that leads to a moment; or unset.
  [[nodiscard]] static inference::Site testOf(const inference::Moment& moment);

  /// Adds where the graph runs without its Python code, if that is not where it was traced.
  static void addRepeat(std::vector<Evidence>& evidence, const inference::Moment& moment);

  /// These add why the code is traced after the given evidence. `node` is the part to mark. The
  /// result is valid until the next report.
  Report& warn(const inference::Moment& moment, const Node* node, RichText message, RichText advice,
               std::vector<Evidence> evidence = {}) const;
  /// For an exception while tracing.
  Report& fail(const inference::Moment& moment, const Node* node, RichText message, RichText advice,
               std::vector<Evidence> evidence = {}) const;
  /// For what happens only if a value is a tensor.
  Report& suppose(const Node* node, RichText message, RichText advice) const;

 private:
  std::vector<Report>& reports_;
};

/// An exception is an error, unless the program may never trace the code.
Severity severityOfFailure(const inference::Trace* trace, bool isConditional);
/// Makes a conditional note of a report from a trace that is only guessed.
void weighTrace(Report& report, const inference::Moment& moment);
/// Says that a Python condition of unknown value leads to a fault, and holds the report back if
/// that may well be a guard.
void weighFailure(Report& report, const inference::Moment& moment);

}  // namespace aglens::check
