#include "program/recorded/run_outline.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <set>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "program/recorded/shell_words.h"
#include "recording/block.h"
#include "recording/locations.h"
#include "recording/wording.h"
#include "text/words.h"

namespace aglens::program {
namespace {

using recording::Site;
using recording::TraceReason;
using RowKind = RunRow::Kind;

constexpr size_t kFewestFolded = 3;
/// A function's later traces share one row, whatever their reasons.
constexpr size_t kMaxTraceRows = 12;

std::string opsText(int64_t ops) {
  return text::counted(static_cast<size_t>(ops), "op");
}

/// What traces must have in common to be folded together.
std::string causeOf(const TraceReason& reason) {
  return reason.kind == TraceReason::Kind::Arguments
             ? reason.changes.front().after->name + " changes"
             : recording::labelOf(reason);
}

std::pair<std::string, Severity> outcomeOf(const recording::Call& call) {
  if (call.unconverted == recording::Unconverted::No) return {opsText(call.ops), Severity::None};
  if (call.unconverted == recording::Unconverted::Refused) return {"refused", Severity::Error};
  return {"not converted", Severity::Note};
}

std::string endingOf(const recording::Recording& run) {
  if (!run.calls.empty()) return "by Run";
  if (recording::blockOf(run) != nullptr && run.ended) return "one block";
  if (!run.exitStatus) return "unfinished";
  if (*run.exitStatus == -SIGINT) return "interrupted";
  return fmt::format("{} {}", *run.exitStatus < 0 ? "signal" : "exit",
                     std::abs(int64_t{*run.exitStatus}));
}

class OutlineBuilder {
 public:
  explicit OutlineBuilder(const RecordedRun& recorded) : recorded_(recorded), run_(recorded.run) {}

  std::vector<RunRow> build() {
    add(0, {RowKind::Command, commandText(), "", endingOf(run_),
            run_.exitStatus.value_or(0) == 0 ? Severity::None : Severity::Error});
    if (run_.uncaught) addException(0, *run_.uncaught);
    if (run_.comparison) addComparison(*run_.comparison);
    addDifferences();
    if (!recorded_.caveats.empty()) {
      add(0, {RowKind::Caveats, "Caveats", "", std::to_string(recorded_.caveats.size()),
              Severity::Note});
    }
    for (const recording::TracedFunction& traced : recorded_.traced)
      names_.insert(run_.functions[traced.function].name);
    for (size_t index = 0; index < recorded_.traced.size(); ++index) addFunction(index);
    addFiles();
    return std::move(rows_);
  }

 private:
  size_t add(size_t parent, RunRow row) {
    row.parent = parent;
    row.position = static_cast<int>(rows_[parent].children.size());
    rows_[parent].children.push_back(rows_.size());
    rows_.push_back(std::move(row));
    return rows_.size() - 1;
  }

  /// The script's folders would leave no room for its name.
  [[nodiscard]] std::string commandText() const {
    if (!run_.calls.empty()) return recording::commandLine(run_);
    std::vector<std::string> words = run_.command;
    words.front() = std::filesystem::path(words.front()).filename();
    return (words.front().ends_with(".ipynb") ? "" : "python ") + joinShellWords(words);
  }

  void addException(size_t parent, size_t index) {
    const recording::Exception& exception = run_.exceptions[index];
    const size_t row = add(parent, {RowKind::Exception,
                                    exception.type,
                                    "",
                                    "raised",
                                    Severity::Error,
                                    {},
                                    exception.trace,
                                    index});
    for (const auto* frames : {&exception.frames, &exception.opFrames}) {
      Site previous;
      for (const recording::Exception::Frame& frame : *frames) {
        if (!frame.site || std::exchange(previous, frame.site) == frame.site) continue;
        add(row,
            {RowKind::Frame, recorded_.functionAround(frame.site),
             frames == &exception.opFrames ? "made the op" : "", recorded_.nameOfSite(frame.site),
             Severity::None, frame.site, exception.trace, index});
        rows_[row].site = frame.site;
      }
    }
  }

  void addComparison(const recording::Comparison& comparison) {
    using enum recording::Comparison::Verdict;
    const bool differs = comparison.verdict == Differs;
    const char* agreement = comparison.verdict == Same ? "agrees" : "no verdict";
    add(0, {RowKind::Comparison, "Eager run", "", differs ? "differs" : agreement,
            differs ? Severity::Warning : Severity::None, comparison.site});
  }

  void addDifferences() {
    const std::vector<check::CodeDifference>& differences = recorded_.checked.differences;
    if (differences.empty()) return;
    const size_t row = add(0, {RowKind::Differences, "TensorFlow's code differs", "",
                               std::to_string(differences.size()), Severity::Warning});
    for (const check::CodeDifference& difference : differences) {
      const recording::Function& function =
          run_.functions[run_.conversions[difference.conversion].function];
      add(row, {RowKind::Difference, function.name, "", recorded_.nameOfSite(function.site),
                Severity::None, function.site, recorded_.firstTraceWith(function.site),
                difference.conversion});
    }
  }

  /// A library's function has no source, so the first of the user's that it called stands in. One
  /// that was converted has more to show.
  [[nodiscard]] Site siteOf(size_t index) const {
    const recording::Trace& trace = run_.traces[index];
    if (const Site own = run_.functions[trace.function].site) return own;
    Site first;
    for (const recording::Call& call : trace.calls) {
      const Site called = run_.functions[call.function].site;
      if (called && call.unconverted == recording::Unconverted::No) return called;
      if (!first) first = called;
    }
    return first ? first : trace.callSite();
  }

  /// What tells a function from others of its name. A notebook's name would leave no room for it.
  [[nodiscard]] std::string placeOf(Site site) const {
    const SourceFile& file = *run_.files[site.file];
    const text::Location location = recording::locationOf(run_, site);
    return location.cell == 0 ? briefLocation(file, location) : text::describeLine(location);
  }

  [[nodiscard]] std::string figureOf(const recording::TracedFunction& traced) const {
    std::string traces = text::counted(traced.traces.size(), "trace");
    const auto failed = std::ranges::count_if(traced.traces, [&](size_t trace) {
      return run_.traces[trace].state == recording::Trace::State::Failed;
    });
    if (failed != 0 && traced.traces.size() == 1) return "1 trace, which failed";
    if (failed != 0) return fmt::format("{} of {} failed", failed, traces);
    if (run_.traces[traced.traces.back()].state == recording::Trace::State::Unfinished)
      return traces + (traced.traces.size() == 1 ? ", unfinished" : ", 1 unfinished");
    if (traced.calls == 0 || !run_.traces[traced.traces.front()].transformation.empty())
      return traces;
    return traces + " in " + text::counted(static_cast<size_t>(traced.calls), "call");
  }

  /// A finding on retracing stands at the function, at a call of it, or where it is wrapped.
  [[nodiscard]] Severity severityOf(const recording::TracedFunction& traced) const {
    std::set<Site> sites{run_.functions[traced.function].site};
    for (const size_t index : traced.traces) {
      const recording::Trace& trace = run_.traces[index];
      if (trace.state == recording::Trace::State::Failed) return Severity::Error;
      if (index != traced.traces.front()) sites.insert({trace.callSite(), trace.madeAt});
    }
    const auto blamesIt = [&](const RecordedFinding& found) {
      const int line = run_.files[found.file]->lines().lineOf(found.finding->span.begin);
      return found.finding->code == "retracing" && sites.contains({found.file, line});
    };
    return std::ranges::any_of(recorded_.findings, blamesIt) ? Severity::Warning : Severity::None;
  }

  void addFunction(size_t index) {
    const recording::TracedFunction& traced = recorded_.traced[index];
    const recording::Function& function = run_.functions[traced.function];
    const size_t first = traced.traces.front();
    std::string remark = run_.traces[first].transformation;
    if (!function.site && (remark.empty() || remark == function.name))
      remark = "of " + (function.package.empty() ? "a library" : function.package);
    if (function.site && names_.count(function.name) > 1)
      remark = placeOf(function.site) + (remark.empty() ? "" : ", ") + remark;
    // The labels of a trace that failed go with the finding, and those of the first may not.
    const auto failed = std::ranges::find_if(traced.traces, [&](size_t trace) {
      return run_.traces[trace].state == recording::Trace::State::Failed;
    });
    const size_t shown = failed != traced.traces.end() ? *failed : first;
    const size_t row = add(0, {RowKind::Function, function.name, remark, figureOf(traced),
                               severityOf(traced), siteOf(shown), shown, index});
    for (std::span<const size_t> rest = traced.traces; !rest.empty();) {
      const std::string cause = causeOf(recorded_.reasons[rest.front()]);
      addTrace(row, rest.front());
      rest = rest.subspan(1);
      const auto isAlike = [&](size_t trace) { return causeOf(recorded_.reasons[trace]) == cause; };
      const bool isFull = rows_[row].children.size() >= kMaxTraceRows;
      // A trace that did not finish stays in sight.
      const auto end = std::ranges::find_if(rest, [&](size_t trace) {
        return run_.traces[trace].state != recording::Trace::State::Finished ||
               !(isFull || isAlike(trace));
      });
      const std::span<const size_t> folded(rest.begin(), end);
      if (folded.size() < kFewestFolded) continue;
      addFolded(row, folded, std::ranges::all_of(folded, isAlike) ? cause : "several reasons");
      rest = rest.subspan(folded.size());
    }
  }

  void addFolded(size_t parent, std::span<const size_t> traces, const std::string& cause) {
    double seconds = 0;
    for (const size_t trace : traces) seconds += run_.traces[trace].seconds;
    const size_t row =
        add(parent, {RowKind::Traces,
                     fmt::format("traces {} to {}", recorded_.traceNumbers[traces.front()],
                                 recorded_.traceNumbers[traces.back()]),
                     cause, recording::secondsText(seconds), Severity::None, siteOf(traces.front()),
                     traces.front()});
    for (const size_t trace : traces) addTrace(row, trace);
  }

  void addTrace(size_t parent, size_t index) {
    using enum recording::Trace::State;
    const recording::Trace& trace = run_.traces[index];
    const char* fault = trace.state == Failed ? "failed" : "unfinished";
    std::vector<size_t> path{add(
        parent, {RowKind::Trace, fmt::format("trace {}", recorded_.traceNumbers[index]),
                 recording::labelOf(recorded_.reasons[index]),
                 trace.state == Finished ? opsText(trace.ops) : fault,
                 trace.state == Failed ? Severity::Error : Severity::None, siteOf(index), index})};
    if (trace.exception && trace.exception != run_.uncaught)
      addException(path[0], *trace.exception);
    for (size_t at = 0; at < trace.calls.size(); ++at) {
      const recording::Call& call = trace.calls[at];
      const recording::Function& function = run_.functions[call.function];
      const bool isConverted = call.unconverted == recording::Unconverted::No;
      path.resize(std::min(path.size(), static_cast<size_t>(call.depth) + 1));
      // The trace's own row stands for the function itself, unless there is more to say of that.
      if (call.depth == 0 && call.function == trace.function && isConverted) {
        path.push_back(path.back());
        continue;
      }
      std::string remark = call.count > 1 ? fmt::format("{} calls", call.count) : "";
      if (!isConverted) remark.append(remark.empty() ? "" : ", ").append(opsText(call.ops));
      const auto [figure, severity] = outcomeOf(call);
      path.push_back(add(path.back(), {RowKind::Call, function.name, remark, figure, severity,
                                       function.site ? function.site : call.site, index, at}));
    }
  }

  void addFiles() {
    if (run_.files.empty()) return;
    const size_t row = add(0, {RowKind::Files, "Files", "", std::to_string(run_.files.size())});
    for (size_t file = 0; file < run_.files.size(); ++file) {
      const std::filesystem::path path = run_.files[file]->path();
      add(row, {RowKind::File,
                path.filename(),
                path.parent_path().filename(),
                "",
                Severity::None,
                {file, 1}});
    }
  }

  const RecordedRun& recorded_;
  const recording::Recording& run_;
  std::multiset<std::string_view> names_;
  std::vector<RunRow> rows_{1};
};

}  // namespace

std::vector<RunRow> outlineOf(const RecordedRun& recorded) {
  return OutlineBuilder(recorded).build();
}

size_t firstRowToShow(const RecordedRun& recorded, const std::vector<RunRow>& rows) {
  Site blamed;
  if (!recorded.findings.empty())
    blamed = {recorded.findings.front().file, recorded.findings.front().finding->functionLine};
  const auto rank = [&](size_t index) {
    const RunRow& row = rows[index];
    const bool isFunction = row.kind == RowKind::Function && row.site;
    const bool isBlamed = isFunction && blamed && row.trace && recorded.ranIn(*row.trace, blamed);
    return std::tuple(row.kind == RowKind::Exception && row.site,
                      isFunction && row.severity != Severity::None, isBlamed, isFunction,
                      isFunction ? recorded.traced[row.subject].seconds : 0);
  };
  return std::ranges::max(rows.front().children, {}, rank);
}

}  // namespace aglens::program
