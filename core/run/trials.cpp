#include "run/trials.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "recording/generated_code.h"
#include "run/differences.h"
#include "run/harness.h"
#include "run/recording_file.h"
#include "run/replies.h"
#include "run/trial_findings.h"
#include "run/wording.h"
#include "semantic/features.h"
#include "support/temporary_file.h"
#include "trace/unified_diff.h"

namespace aglens::run {
namespace {

using Ending = Outcome::Kind;

/// The harness gets this long to say where the code was when its time ran out.
constexpr Seconds kGrace{2};
constexpr Seconds kLeastPatience{2};
constexpr double kSlowdownAllowed = 50;

std::string describeFault(const Interpreter::Fault& fault, Seconds limit) {
  switch (fault.kind) {
    case Ending::TimedOut: return fmt::format("did not finish in {:.3g} s", limit.count());
    case Ending::Flooded:
      return fmt::format("printed over {} MiB, and was stopped",
                         ChildProcess::kMaxOutputBytes >> 20U);
    default: return "crashed, and its process " + fault.cause;
  }
}

Json experimentAsJson(const Experiment& experiment, const ReachedFunctions& functions) {
  Json record = Json::object();
  if (experiment.otherSeeds) record["seed"] = 1;
  if (experiment.unoptimized) record["unoptimized"] = true;
  if (!experiment.droppedOption.empty()) record["dropped_option"] = experiment.droppedOption;
  if (experiment.limitedLoop) record["limited_loop"] = *experiment.limitedLoop;
  if (experiment.unwrapped) record["unwrapped"] = true;
  if (const Imitation* imitation = experiment.imitation) {
    constexpr std::array kKinds{"statement", "first value", "identity"};
    const text::LineTable& lines = imitation->site.file->lines();
    const auto position = [&](uint32_t offset) {
      const int line = lines.lineOf(offset);
      return Json::array({line, offset - lines.line(line).begin});
    };
    record["imitation"] = {{"file", functions.fileNameOf(imitation->site)},
                           {"start", position(imitation->site.origin.begin)},
                           {"end", position(imitation->site.origin.end)},
                           {"kind", kKinds.at(static_cast<size_t>(imitation->kind))},
                           {"runs", imitation->runs}};
  }
  return record;
}

}  // namespace

Trials::Trials(Interpreter& interpreter, const Request& request, const Options& options,
               std::stop_token stop)
    : interpreter_(interpreter),
      request_(request),
      options_(options),
      stop_(std::move(stop)),
      script_(request.setup, request.calls),
      functions_(request.module, script_.text, options),
      counted_(request.calls.size(), {Aspect::Ending, Aspect::Result, Aspect::Output}) {}

Trials::~Trials() {
  interpreter_.endWorker();
}

Trial Trials::eager(const Trial* against, const Experiment& experiment) {
  return run({"eager", nullptr, against, experiment, against == nullptr});
}

Trial Trials::converted(const Trial& against) {
  const support::TemporaryFile file;
  Setup setup{.side = "converted", .against = &against, .reported = true};
  if (!environment().tensorFlow.empty()) setup.recording = file.path();
  Trial trial = run(setup);
  if (interpreter_.hasWorker()) {
    Outcome ignored;
    const Json reply = perform({{"do", "report"}}, request_.timeLimit, {}, trial, ignored);
    if (!reply.is_null()) readObservations(reply, functions_, trial);
  }
  if (!setup.recording.empty())
    trial.recording = readTrialRecording(setup.recording, functions_, against, trial);
  return trial;
}

Trial Trials::converted(const Trial& against, const Experiment& experiment) {
  return run({"converted", nullptr, &against, experiment});
}

Trial Trials::recorded(const std::string& path, const recording::Detail& detail,
                       const std::vector<recording::EagerWish>* wishes) {
  Trial trial = run({.side = "converted",
                     .reported = true,
                     .recording = path,
                     .detail = detail,
                     .wishes = wishes});
  Outcome ignored;
  if (interpreter_.hasWorker()) perform({{"do", "report"}}, request_.timeLimit, {}, trial, ignored);
  return trial;
}

Trial Trials::staged(const Plan& plan, const Trial& against, const Experiment& experiment) {
  return run({"staged", &plan, &against, experiment});
}

void Trials::countState() {
  countsState_ = true;
  for (std::set<Aspect>& counted : counted_) {
    if (counted.contains(Aspect::Ending)) counted.insert({Aspect::Arguments, Aspect::Globals});
  }
}

bool Trials::differsIn(const Trial& trial, size_t call) const {
  return std::ranges::any_of(trial.calls[call].differences, [&](const Difference& difference) {
    return counted_[call].contains(difference.aspect);
  });
}

std::optional<Divergence> Trials::firstDivergence(const Trial& trial) const {
  for (size_t call = 0; call < trial.calls.size(); ++call) {
    for (const Difference& difference : trial.calls[call].differences) {
      if (counted_[call].contains(difference.aspect)) return Divergence{call, difference.aspect};
    }
  }
  return std::nullopt;
}

Seconds Trials::patience(const Trial& eager, const Trial& converted) const {
  return std::min(request_.timeLimit, std::max({kLeastPatience, eager.longest * kSlowdownAllowed,
                                                converted.longest * 2}));
}

void Trials::announce(const std::string& activity) const {
  if (request_.progress) request_.progress(activity);
}

Json Trials::loadRequest(const Setup& setup) const {
  const SourceFile& source = request_.module->source();
  const std::filesystem::path path =
      std::filesystem::absolute(source.path().empty() ? "untitled.py" : source.path())
          .lexically_normal();
  Json message{{"do", "load"},
               {"side", setup.side},
               {"keeps_state", setup.reported || countsState_},
               {"experiment", experimentAsJson(setup.experiment, functions_)},
               {"reported", setup.reported},
               {"recording", setup.recording},
               {"detail", detailAsJson(setup.detail.value_or(recording::Detail{.traces = 0}))},
               {"eagerly", setup.wishes != nullptr},
               {"path", path.string()},
               {"folder", request_.workingFolder},
               {"arguments", request_.arguments},
               {"setup", request_.setup},
               {"script", script_.text},
               {"calls", Json::array()},
               {"features", Json::array()},
               {"recursive", options_.recursive}};
  if (setup.detail)
    message["wanted"] = setup.wishes != nullptr ? requestsOf(*setup.wishes) : Json::array();
  if (source.isNotebook()) {
    message["cells"] = cellsAsJson(*request_.module->plainSource());
    if (!setup.recording.empty()) message["text"] = source.text();
    message["shown_line"] = request_.shownLine;
    message["whole_cells"] = cellsAskedFor(request_.setup);
    std::error_code ignored;
    if (request_.workingFolder.empty() && is_directory(path.parent_path(), ignored))
      message["folder"] = path.parent_path().string();
  } else {
    message["source"] = source.text();
  }
  for (const Script::Call& call : script_.calls) {
    message["calls"].push_back({{"text", call.text}, {"line", call.line}});
  }
  for (const Feature feature : options_.features)
    message["features"].push_back(semantic::nameOf(feature));
  return message;
}

Trial Trials::run(const Setup& setup) {
  Trial trial{std::vector<Trial::Call>(request_.calls.size())};
  const Trial::Call loading = load(setup, trial);
  if (trial.unloaded) {
    trial.calls.front() = loading;
    if (setup.against != nullptr) {
      trial.calls.front().differences = {
          {Aspect::Ending, "the code before the calls " + briefly(loading.outcome) +
                               ", which it does not do in the eager run"}};
    }
    return trial;
  }
  for (size_t index = 0; index < trial.calls.size() && interpreter_.hasWorker(); ++index) {
    if (setup.against != nullptr && setup.against->calls[index].outcome.kind == Ending::NotRun)
      break;
    trial.calls[index] = makeCall(index, setup, trial);
    if (index + 1 >= setup.experiment.leastCalls && firstDivergence(trial)) break;
  }
  return trial;
}

Trial::Call Trials::load(const Setup& setup, Trial& trial) {
  Trial::Call loading;
  Json reply;
  do {  // NOLINT(*-avoid-do-while): it is tried again only after Python has been restarted.
    interpreter_.endWorker();
    loading = {};
    if (!setup.recording.empty())
      beginRecording(setup.recording, request_, environment(),
                     setup.detail.value_or(recording::Detail()));
    reply = perform(loadRequest(setup), request_.timeLimit, setup, trial, loading.outcome);
  } while (reply.contains("environment"));
  if (reply.is_null()) {
    trial.unloaded = LoadPart::File;
  } else {
    readCall(reply, readerFor(setup), loading);
    readLoad(reply, readerFor(setup), trial);
  }
  return loading;
}

Trial::Call Trials::makeCall(size_t index, const Setup& setup, Trial& trial) {
  const Experiment& experiment = setup.experiment;
  const Trial::Call* expected = setup.against != nullptr ? &setup.against->calls[index] : nullptr;
  Json message{{"do", "call"}, {"index", index}, {"follow", nullptr}};
  if (experiment.followedFunction != kNoFunction) message["follow"] = experiment.followedFunction;
  if (experiment.followedFile != nullptr)
    message["follow"] = functions_.fileNameOf(*experiment.followedFile);
  Trial::Call call;
  const Json reply = perform(std::move(message), experiment.limit.value_or(request_.timeLimit),
                             setup, trial, call.outcome);
  if (!reply.is_null()) readCall(reply, readerFor(setup), call);
  if (call.outcome.finished() && !call.unmade) inspect(expected, setup, trial, call);
  if (expected == nullptr) return call;
  std::ranges::move(differencesBetween(expected->outcome, call.outcome),
                    std::back_inserter(call.differences));
  std::ranges::sort(call.differences, {}, &Difference::aspect);
  // A call that ends in another way leaves another state as a matter of course.
  if (!call.differences.empty() && call.differences.front().aspect == Aspect::Ending) {
    call.differences.resize(1);
    call.changedAttribute.clear();
    call.changedPath.clear();
    call.arguments.gap.clear();
    call.globals.gap.clear();
  }
  return call;
}

void Trials::inspect(const Trial::Call* expected, const Setup& setup, Trial& trial,
                     Trial::Call& call) {
  const Trial::Call none;
  const Trial::Call& other = expected != nullptr ? *expected : none;
  const bool returned = call.outcome.kind == Ending::Returned;
  Json message{{"do", "inspect"},
               {"returned", returned},
               {"result", other.result.snapshot},
               {"arguments", other.arguments.snapshot},
               {"globals", other.globals.snapshot}};
  Outcome reading;
  const Json reply = perform(std::move(message), request_.timeLimit, setup, trial, reading);
  // A generator prints as it is read.
  call.outcome.output += reading.output;
  call.outcome.errors += reading.errors;
  if (!reply.is_null()) {
    readInspection(reply, call);
    return;
  }
  call.result.gap = "reading what the call returned and changed " + reading.text;
  if (returned) call.outcome.text = "a value that could not be read";
}

Json Trials::perform(Json message, Seconds limit, const Setup& setup, Trial& trial,
                     Outcome& outcome) {
  if (!interpreter_.hasWorker()) interpreter_.startWorker(stop_);
  const Clock::time_point start = Clock::now();
  const auto deadline = start + std::chrono::duration_cast<Clock::duration>(limit + kGrace);
  message["limit"] = limit.count();
  Json reply;
  std::optional<Interpreter::Fault> fault;
  while (!(fault = interpreter_.exchange(message, reply, deadline, stop_))) {
    if (reply.contains("need")) {
      message = answer(reply["need"], setup.plan, trial);
    } else if (reply.contains("generated")) {
      message = {{"diff", driftOf(reply["id"], reply["generated"])}};
    } else if (reply.contains("environment") && !restartsFor(reply["environment"])) {
      message = Json::object();
    } else {
      break;
    }
  }
  if (!fault && reply.contains("timed_out")) {
    interpreter_.endWorker();
    fault = {Ending::TimedOut};
    readInterruption(reply["timed_out"], setup, trial, outcome);
  }
  const auto [output, errors] = interpreter_.takeOutput();
  outcome.output += output;
  outcome.errors += errors;
  if (fault) {
    outcome.kind = fault->kind;
    outcome.text = describeFault(*fault, limit);
    return nullptr;
  }
  trial.longest = std::max<Seconds>(trial.longest, Clock::now() - start);
  return reply;
}

void Trials::readInterruption(const Json& interruption, const Setup& setup, Trial& trial,
                              Outcome& outcome) {
  if (!setup.reported) return;
  if (interruption["phase"] == "tracing") outcome.phase = Outcome::Phase::Tracing;
  if (interruption["phase"] == "graph") outcome.phase = Outcome::Phase::Graph;
  for (const Json& place : interruption["frames"])
    outcome.traceback.push_back(functions_.frameAt(place));
  readObservations(interruption, functions_, trial);
}

Json Trials::answer(const Json& need, const Plan* plan, Trial& trial) {
  const FunctionId id = functions_.identify(need);
  Json reply{{"id", id}, {"code", nullptr}};
  // The harness's report replaces these, unless the worker does not live to give it.
  trial.functions.push_back({id});
  if (id == kNoFunction) return reply;
  StagedFunction& staged = functions_[id];
  if (plan == nullptr && !staged.refusal()) reply["code"] = staged.codeAt(staged.stepCount()).text;
  if (plan != nullptr && plan->contains(id)) reply["code"] = staged.codeAt(plan->at(id)).text;
  return reply;
}

std::string Trials::driftOf(FunctionId id, const std::string& generated) {
  if (id == kNoFunction) return {};
  StagedFunction& staged = functions_[id];
  const recording::GeneratedCode code =
      recording::compareGeneratedCode(staged.refusal() ? "" : staged.output().text, generated,
                                      staged.recording().converter().options().versions);
  if (!code.differs()) return {};
  return trace::unifiedDiff({"aglens", code.ours.empty() ? "" : code.ours + '\n'},
                            {"TensorFlow " + environment().tensorFlow, code.theirs + '\n'});
}

bool Trials::restartsFor(const Json& settings) {
  // Once is enough: a value may be another on each load, as one made from the time is.
  if (std::exchange(environmentSettled_, true) || !interpreter_.importWith(settings)) return false;
  announce("Starting Python again, with the file's environment variables");
  restarted_ = true;
  return true;
}

}  // namespace aglens::run
