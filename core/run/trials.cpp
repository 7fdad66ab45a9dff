#include "run/trials.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "passes/features.h"
#include "run/script.h"
#include "run/wording.h"

namespace aglens::run {
namespace {

using Ending = Outcome::Kind;

std::string describeFault(const Interpreter::Fault& fault, Seconds limit) {
  switch (fault.kind) {
    case Ending::TimedOut: return fmt::format("did not finish in {:.3g} s", limit.count());
    case Ending::Flooded:
      return fmt::format("printed over {} MiB, and was stopped",
                         ChildProcess::kMaxOutputBytes >> 20U);
    default: return "crashed: the process " + fault.cause;
  }
}

/// `valueDifference` is the harness's word on two values.
std::string differenceBetween(const Outcome& expected, const Outcome& found,
                              std::string valueDifference) {
  if (expected.kind == Ending::NotRun || found.kind == Ending::NotRun) return {};
  const bool isExit = found.type == "SystemExit";
  if (expected.kind != found.kind || expected.type != found.type ||
      (isExit && expected.text != found.text)) {
    return fmt::format("it {}, where Python {}", briefly(found), briefly(expected));
  }
  if (!valueDifference.empty()) return valueDifference;
  return found.finished() ? outputDifference(expected.output, found.output) : "";
}

}  // namespace

std::optional<size_t> Trial::firstDifference() const {
  const auto found =
      std::ranges::find_if(calls, [](const Call& call) { return !call.difference.empty(); });
  return found == calls.end() ? std::nullopt : std::optional<size_t>(found - calls.begin());
}

Trials::Trials(Interpreter& interpreter, const Request& request, Options options,
               std::stop_token stop)
    : interpreter_(interpreter),
      request_(request),
      options_(std::move(options)),
      stop_(std::move(stop)),
      script_(request.module, request.calls) {}

Trials::~Trials() {
  interpreter_.endWorker();
}

Trial Trials::python(const Trial* against) {
  return run({.side = "python", .against = against, .limit = request_.timeLimit});
}

Trial Trials::converted(const Trial& against) {
  Trial trial = run({.side = "converted", .against = &against, .limit = request_.timeLimit});
  if (trial.calls.back().outcome.finished()) {
    Json reply;
    if (perform({{"do", "report"}}, {.limit = request_.timeLimit}, trial, reply).outcome.finished())
      readObservations(reply, trial);
  } else {
    for (const FunctionId id : reached_) trial.functions.push_back({id});
  }
  return trial;
}

Trial Trials::staged(const Plan& plan, const Trial& against, Seconds limit, size_t leastCalls,
                     FunctionId follow) {
  return run({"staged", &plan, &against, limit, leastCalls, follow});
}

StagedFunction* Trials::functionAt(const Site& site) {
  const auto found = std::ranges::find_if(functions_, [&](const StagedFunction& function) {
    return function.entry().name == site.function && function.entry().line == site.functionLine;
  });
  return found == functions_.end() ? nullptr : &*found;
}

void Trials::announce(const std::string& activity) const {
  if (request_.progress) request_.progress(activity);
}

Json Trials::loadRequest(const char* side) const {
  const std::string& path = request_.module->source().path();
  Json message{{"do", "load"},
               {"side", side},
               {"path", std::filesystem::absolute(path.empty() ? "untitled.py" : path).string()},
               {"folder", request_.workingFolder},
               {"source", script_.runnableSource()},
               {"script", script_.text()},
               {"calls", Json::array()},
               {"features", Json::array()},
               {"recursive", options_.recursive}};
  for (const Script::Call& call : script_.calls()) {
    message["calls"].push_back({{"text", call.text}, {"line", call.line}});
  }
  for (const Feature feature : options_.features) message["features"].push_back(nameOf(feature));
  return message;
}

Trial Trials::run(const Setup& setup) {
  Trial trial{std::vector<Trial::Call>(request_.calls.size())};
  reached_.clear();
  Json reply;
  const Trial::Call load = perform(loadRequest(setup.side), setup, trial, reply);
  trial.unloaded = load.outcome.kind != Ending::Returned;
  for (size_t index = 0; index < trial.calls.size(); ++index) {
    const Trial::Call* expected = setup.against != nullptr ? &setup.against->calls[index] : nullptr;
    Trial::Call& call = trial.calls[index];
    call = trial.unloaded ? load
                          : perform({{"do", "call"},
                                     {"index", index},
                                     {"against", expected != nullptr ? expected->snapshot : ""},
                                     {"follow", setup.follow}},
                                    setup, trial, reply);
    if (expected != nullptr) {
      call.difference = differenceBetween(expected->outcome, call.outcome, call.difference);
    }
    const bool enough = !call.difference.empty() && index + 1 >= setup.leastCalls;
    if (trial.unloaded || !call.outcome.finished() || enough) break;
  }
  return trial;
}

Trial::Call Trials::perform(Json message, const Setup& setup, Trial& trial, Json& reply) {
  const Clock::time_point start = Clock::now();
  const auto deadline = start + std::chrono::duration_cast<Clock::duration>(setup.limit);
  std::optional<Interpreter::Fault> fault;
  while (!(fault = interpreter_.exchange(message, reply, deadline, stop_)) &&
         reply.contains("need")) {
    message = answer(reply["need"], setup.plan);
  }
  Trial::Call call;
  Outcome& outcome = call.outcome;
  std::tie(outcome.output, outcome.errors) = interpreter_.takeOutput();
  if (fault) {
    outcome.kind = fault->kind;
    outcome.text = describeFault(*fault, setup.limit);
    return call;
  }
  trial.longest = std::max<Seconds>(trial.longest, Clock::now() - start);
  call.path = reply.value("path", std::vector<int>());
  if (!reply.contains("exception")) {
    outcome.kind = Ending::Returned;
    outcome.text = reply.value("value", "");
    call.snapshot = reply.value("snapshot", "");
    call.difference = reply.value("difference", "");
    return call;
  }
  const Json& exception = reply["exception"];
  call.unmade = reply["unmade"];
  outcome.kind = Ending::Raised;
  outcome.text = exception["message"];
  outcome.type = exception["type"];
  outcome.outerType = exception["outer_type"];
  outcome.fromGraph = exception["from_graph"];
  // The lines of a function that is converted in part are not those of its output.
  if (setup.plan == nullptr) {
    for (const Json& place : exception["frames"]) outcome.traceback.push_back(readFrame(place));
  }
  return call;
}

Json Trials::answer(const Json& need, const Plan* plan) {
  const FunctionId id = identify(need);
  Json reply{{"id", id}, {"code", nullptr}};
  if (id == kNoFunction) return reply;
  reached_.push_back(id);
  StagedFunction& staged = function(id);
  if (plan == nullptr && !staged.refusal()) reply["code"] = staged.codeAt(staged.stepCount()).text;
  if (plan != nullptr && plan->contains(id)) reply["code"] = staged.codeAt(plan->at(id)).text;
  return reply;
}

FunctionId Trials::identify(const Json& need) {
  std::optional<FunctionEntry> entry =
      script_.find({need["name"], need["line"], need["parameters"], need["free"]});
  if (!entry) return kNoFunction;
  FunctionId id = 0;
  for (const StagedFunction& known : functions_) {
    if (known.entry().node == entry->node) return id;
    ++id;
  }
  functions_.emplace_back(script_.module(), std::move(*entry), options_);
  return id;
}

StackFrame Trials::readFrame(const Json& place) {
  const FunctionId id = place.value("function", kNoFunction);
  if (place.contains("output_line")) return function(id).frameAt(place["output_line"]);
  const int line = place["source_line"];
  StackFrame frame{.name = place.value("name", "")};
  if (place.contains("file")) {
    frame.code = place["code"];
    frame.file = place["file"];
    frame.line = line;
    return frame;
  }
  const Span code = line > 0 ? codeOnLine(script(), line) : Span();
  frame.code = code.of(script().text());
  if (id != kNoFunction) frame.site = function(id).site(0, {});
  frame.site.origin = code;
  return frame;
}

void Trials::readObservations(const Json& reply, Trial& trial) {
  for (const Json& function : reply["functions"]) {
    trial.functions.push_back({function["id"], function["failure"], function["diff"]});
  }
  for (const Json& seen : reply["statements"]) {
    StatementRuns runs{.site = readFrame(seen["place"]).site,
                       .kind = seen["kind"],
                       .pythonRuns = seen["python_runs"],
                       .graphRuns = seen["graph_runs"],
                       .turns = seen["turns"],
                       .variables = seen["names"]};
    if (runs.site.step != 0 && runs.kind == "if") {
      const Recording& recording = function(seen["place"]["function"]).recording();
      runs.guard = recording.steps()[runs.site.step - 1].subject->step != 0;
    }
    for (const Json& sample : seen["samples"]) {
      runs.samples.push_back(
          {sample["before"], sample["after"], sample["graph"], sample["failed"]});
    }
    trial.statements.push_back(std::move(runs));
  }
  std::ranges::sort(trial.statements, {}, [](const StatementRuns& runs) {
    return std::pair(runs.site.origin.begin, runs.site.step);
  });
}

}  // namespace aglens::run
