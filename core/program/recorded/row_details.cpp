#include "program/recorded/row_details.h"

#include <algorithm>

#include "recording/op_graph.h"
#include "recording/wording.h"
#include "text/unicode.h"
#include "text/words.h"

namespace aglens::program {
namespace {

constexpr size_t kMaxMessageCharacters = 2000;

std::string countOf(int64_t count, std::string_view noun) {
  return text::counted(static_cast<size_t>(count), noun);
}

class DetailWriter {
 public:
  DetailWriter(const RecordedRun& recorded, const std::vector<RunRow>& rows)
      : recorded_(recorded), run_(recorded.run), rows_(rows) {}

  std::vector<RowDetail> describe(const RunRow& row) {
    using enum RunRow::Kind;
    switch (row.kind) {
      case Command: describeRun(); break;
      case Frame: say("`{}`", {codeOn(row.site)}); [[fallthrough]];
      case Exception: describeException(run_.exceptions[row.subject]); break;
      case Comparison: describeComparison(); break;
      case Caveats: describeCaveats(); break;
      case Differences:
      case Difference:
        say("TensorFlow {} generated other code than aglens does. The steps show what aglens "
            "does, and the tab **TensorFlow's code** shows the difference.",
            {run_.tensorFlowVersion});
        break;
      case Function: describeFunction(recorded_.traced[row.subject]); break;
      case Traces:
        say("**{}** took {}. Open the row to see each.",
            {text::counted(row.children.size(), "trace"), row.figure});
        describeTrace(rows_[row.children.front()].trace.value_or(0));
        break;
      case Trace: describeTrace(row.trace.value_or(0)); break;
      case Call: describeCall(run_.traces[row.trace.value_or(0)].calls[row.subject]); break;
      case Files: say("The recording holds these files as they were when the program ran."); break;
      case File: say("`{}`", {run_.files[row.site.file]->path()}); break;
      case Root: break;
    }
    return std::move(details_);
  }

 private:
  void say(std::string_view pattern, std::initializer_list<RichText> arguments = {}) {
    details_.push_back({RichText::format(pattern, arguments)});
  }

  void point(const RichText& text, recording::Site site) {
    if (site) details_.push_back({text, site});
  }

  [[nodiscard]] std::string_view codeOn(recording::Site site) const {
    const SourceFile& file = *run_.files[site.file];
    return text::trimmed(file.lines().line(site.line).of(file.text()));
  }

  void describeRun() {
    say("`{}` ran in `{}`. {}",
        {recording::commandLine(run_), run_.folder, recording::describeEnding(run_)});
    std::vector<RichText> versions;
    for (const auto& [name, version] : {std::pair("Python ", &run_.pythonVersion),
                                        {"TensorFlow ", &run_.tensorFlowVersion},
                                        {"Keras ", &run_.kerasVersion}}) {
      if (!version->empty()) versions.emplace_back(name + *version);
    }
    if (!versions.empty()) say("It used {}.", {RichText::list(versions)});
    if (!run_.python.empty()) say("The interpreter was `{}`.", {run_.python});
    if (recorded_.traced.empty()) say("Nothing was traced.");
    describeCaveats();
    say("The recording is `{}`.", {recorded_.path});
  }

  void describeCaveats() {
    for (const RichText& caveat : recorded_.caveats) details_.push_back({caveat});
  }

  void describeComparison() {
    details_.push_back({recording::describeComparison(run_)});
    if (run_.comparison && run_.comparison->verdict == recording::Comparison::Verdict::Differs) {
      say("Eagerly `result{}` is `{}`, and under `tf.function` it is `{}`.",
          {run_.comparison->path, run_.comparison->eager, run_.comparison->converted});
    }
  }

  void describeException(const recording::Exception& exception) {
    const std::string_view whole = text::trimmed(exception.message, " \n");
    std::string message(text::leadingCharacters(whole, kMaxMessageCharacters));
    if (message != whole) message += "…";
    // TensorFlow's messages run on for pages, which would push the values out of sight.
    const size_t firstBreak = std::min(message.find('\n'), message.size());
    say(message.empty() ? "**{}**{}" : "**{}**: {}",
        {exception.type, message.substr(0, firstBreak)});
    if (exception.type == "KeyboardInterrupt")
      say("The program was here when it was interrupted, as by Stop or Ctrl+C.");
    if (exception.type == "ModuleNotFoundError" && !run_.python.empty())
      say("The interpreter was `{}`. **Record again** lets you choose another.", {run_.python});
    if (exception.fromGraph) say("An op failed as the graph ran.");
    if (exception.trace) say("It ended {}.", {recorded_.nameOfTrace(*exception.trace)});
    for (const auto& [name, value] : exception.values) {
      if (!value.is(recording::ValueKind::Function) && !value.is(recording::ValueKind::Module))
        say("`{}` was {}.", {name, recording::describeValue(value)});
    }
    if (firstBreak != message.size())
      say("The message goes on:\n{}",
          {text::trimmed(std::string_view(message).substr(firstBreak), "\n")});
  }

  void describeFunction(const recording::TracedFunction& traced) {
    const recording::Function& function = run_.functions[traced.function];
    const recording::Trace& first = run_.traces[traced.traces.front()];
    std::string use = traced.calls == 0 ? "" : " in " + countOf(traced.calls, "call");
    if (!first.transformation.empty()) use = " for " + first.transformation;
    const bool isUnfinished =
        run_.traces[traced.traces.back()].state == recording::Trace::State::Unfinished;
    say("`{}` was traced {}{}. {}",
        {function.name,
         traced.traces.size() == 1 ? "once" : text::counted(traced.traces.size(), "time"), use,
         isUnfinished ? "It was still being traced when the recording ended."
                      : "That took " + recording::secondsText(traced.seconds) + '.'});
    point("It is defined at ", function.site);
    point("It was first called at ", first.callSite());
    for (const size_t index : traced.traces) {
      const std::optional<size_t> exception = run_.traces[index].exception;
      if (!exception) continue;
      const std::string number = std::to_string(recorded_.traceNumbers[index]);
      say("Trace {} failed with `{}`.", {number, run_.exceptions[*exception].type});
      return describeArguments(run_.traces[index], "It was for these arguments:");
    }
    describeArguments(first, "Its first trace was for these arguments:");
  }

  void describeTrace(size_t index) {
    const recording::Trace& trace = run_.traces[index];
    say("**Trace {}.** {}", {std::to_string(recorded_.traceNumbers[index]),
                             recording::explainReason(recorded_.reasons[index])});
    if (trace.state == recording::Trace::State::Finished) {
      say("It took {} and made {}.{}",
          {recording::secondsText(trace.seconds), countOf(trace.ops, "op"),
           trace.transformation.empty() ? " It served " + countOf(trace.callCount, "call") + '.'
                                        : ""});
      if (trace.graph && std::ssize(trace.graph->ops) < trace.ops) {
        say("Its graph has {} of those ops. The others are in the graphs of functions that it "
            "traced, or in graphs that a library made on the side.",
            {std::to_string(trace.graph->ops.size())});
      }
    } else if (trace.exception) {
      say("It failed with `{}`.", {run_.exceptions[*trace.exception].type});
    } else if (trace.state == recording::Trace::State::Unfinished) {
      say("It had not finished when the recording ended.");
    }
    point("It was called at ", trace.callSite());
    if (trace.parent) say("It was made during {}.", {recorded_.nameOfTrace(*trace.parent)});
    describeArguments(trace, "Its signature:");
    if (!trace.detailed) say("The values inside this trace were not recorded.");
  }

  void describeArguments(const recording::Trace& trace, std::string_view heading) {
    if (trace.arguments.empty()) return;
    RichText text = heading;
    for (const recording::Argument& argument : trace.arguments) {
      recording::Value value = argument.value;
      // A trace depends on a tensor's dtype and shape, and not on what it holds.
      if (value.is(recording::ValueKind::Tensor)) value.text.clear();
      text += RichText::format("\n`{}`: {}", {argument.name, recording::describeValue(value)});
    }
    details_.push_back({text});
  }

  void describeCall(const recording::Call& call) {
    const recording::Function& function = run_.functions[call.function];
    if (call.unconverted == recording::Unconverted::No) {
      say("`{}` was converted.", {function.name});
    } else {
      say("`{}` was **not converted**, because {}.",
          {function.name, recording::explainUnconverted(run_, call)});
    }
    const recording::Conversion* conversion = recorded_.fates.of(function.site).conversion;
    if (conversion != nullptr && conversion->refused())
      say("TensorFlow gave this reason: {}", {conversion->failure});
    say("It made {} in {} from this caller.",
        {countOf(call.ops, "op"), countOf(call.count, "call")});
    point("The first call came from ", call.site);
  }

  const RecordedRun& recorded_;
  const recording::Recording& run_;
  const std::vector<RunRow>& rows_;
  std::vector<RowDetail> details_;
};

}  // namespace

std::vector<RowDetail> detailsOf(const RecordedRun& recorded, const std::vector<RunRow>& rows,
                                 size_t row) {
  return DetailWriter(recorded, rows).describe(rows[row]);
}

}  // namespace aglens::program
