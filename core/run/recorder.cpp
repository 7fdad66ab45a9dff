#include "run/recorder.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "recording/comparison.h"
#include "recording/reader.h"
#include "run/harness.h"
#include "run/interpreter.h"
#include "run/recording_file.h"
#include "support/files.h"
#include "support/temporary_file.h"
#include "syntax/parsed_module.h"
#include "text/json_line.h"
#include "text/words.h"

namespace aglens::run {
namespace {

namespace fs = std::filesystem;

/// Out of the way of the descriptors that a shell can give the program.
constexpr int kChannelNumber = 200;
constexpr std::chrono::minutes kStartLimit{2};
constexpr std::chrono::seconds kStopLimit{3};

// NOLINTBEGIN(*-avoid-non-const-global-variables): a signal's handler has no other way in.
std::atomic<pid_t> foregroundProgram;
std::atomic<bool> hearsTerminal;
// NOLINTEND(*-avoid-non-const-global-variables)

/// While it lives, signals are the program's to handle, as if it stood in our place.
class SignalRelay {
 public:
  SignalRelay(pid_t program, bool sharesTerminal) {
    foregroundProgram = program;
    hearsTerminal = sharesTerminal;
    for (auto& [number, previous] : handlers_) {
      // The terminal sends its own to the whole group, and the program must not get them twice.
      struct sigaction relay {};
      relay.sa_flags = SA_SIGINFO | SA_RESTART;
      relay.sa_sigaction = [](int received, siginfo_t* origin, void*) {
        if (origin->si_code != SI_KERNEL || !hearsTerminal) kill(foregroundProgram, received);
      };
      sigaction(number, &relay, &previous);
    }
  }
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay() {
    for (const auto& [number, previous] : handlers_) sigaction(number, &previous, nullptr);
  }

 private:
  std::map<int, struct sigaction> handlers_{{SIGINT, {}}, {SIGQUIT, {}}, {SIGTERM, {}},
                                            {SIGHUP, {}}, {SIGUSR1, {}}, {SIGUSR2, {}}};
};

/// Counts the traces of a recording as it grows.
class TraceCounter {
 public:
  explicit TraceCounter(const std::string& path) : file_(path) {}

  size_t count() {
    file_.clear();
    for (std::string part; std::getline(file_, part);) {
      line_ += part;
      if (file_.eof()) break;
      count_ += std::exchange(line_, {}).starts_with(R"({"event":"trace",)") ? 1 : 0;
    }
    return count_;
  }

 private:
  std::ifstream file_;
  std::string line_;
  size_t count_ = 0;
};

class Launch {
 public:
  /// Throws InputError if there is no such program.
  Launch(const RecordRequest& request, bool inForeground, std::stop_token stop)
      : request_(request),
        inForeground_(inForeground),
        stop_(std::move(stop)),
        python_(findPython(request.python)),
        folder_(fs::absolute(request.folder.empty() ? "." : request.folder).lexically_normal()) {
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    std::error_code error;
    if (!fs::is_directory(folder_, error))
      throw InputError({"there is no such folder", request.folder});
    const std::vector<std::string>& command = request.command;
    if (command.empty() || (command.front() == "-m" && command.size() == 1))
      throw InputError({"name the script, the notebook or the module (after -m) to record"});
    if (command.front() == "-m") return;
    const std::string path = pathOf(command.front());
    if (!fs::exists(path, error))
      throw InputError({describeMissing(command.front()), command.front()});
    if (path.ends_with(".ipynb")) addNotebook(path);
  }

  [[nodiscard]] std::string pathOf(const std::string& given) const {
    return (folder_ / given).lexically_normal();
  }

  /// `side` is "converted" or "eager" in a comparison, and `wishes` are for the eager side.
  [[nodiscard]] int run(const std::string& output, std::string_view side,
                        const RecordListener& listener,
                        const std::vector<recording::EagerWish>& wishes = {}) const {
    const Clock::time_point start = Clock::now();
    const std::unique_ptr<ChildProcess> child = startPython(output, !listener.printed);
    Json message = start_;
    message.update(
        {{"modules", harnessText()}, {"side", side}, {"detail", detailAsJson(request_.detail)}});
    if (side == "eager") message["detail"]["traces"] = 0;
    if (!side.empty()) message["wanted"] = requestsOf(wishes);
    const std::string version = greet(*child, message);
    lockRecording(output);
    support::writeFileAtomically(output, headerLine(request_, folder_, python_, version));
    const Descriptor lock = lockRecording(output);
    if (skipsMagics_) appendEvent(output, {{"event", "limit"}, {"kind", "magics"}});
    std::optional<SignalRelay> relay;
    if (inForeground_) relay.emplace(child->pid(), !listener.printed);
    static_cast<void>(child->channel().signal());
    const int status = follow(*child, output, listener);
    const std::chrono::duration<double> time = Clock::now() - start;
    appendEvent(output, {{"event", "exit"}, {"status", status}, {"seconds", time.count()}});
    return status;
  }

 private:
  static std::string describeMissing(const std::string& name) {
    if (fs::path(name).filename().string().starts_with("python"))
      return "give the script without the interpreter, and choose that with --python";
    return name.starts_with('-') ? "the program must be a script, a notebook, or -m and a module"
                                 : "there is no such file";
  }

  void addNotebook(const std::string& path) {
    const syntax::ModulePointer module = syntax::ParsedModule::parse(support::readSource(path));
    if (!module->skipped().empty()) throw InputError(module->skipped().front().error);
    start_ = {{"cells", cellsAsJson(*module->plainSource())}, {"text", module->source().text()}};
    skipsMagics_ = !module->skippedMagics().empty();
  }

  [[nodiscard]] InputError unusable(const std::string& cause) const {
    return InputError({fmt::format("cannot use '{}' as Python: {}", python_, cause)});
  }

  [[nodiscard]] std::unique_ptr<ChildProcess> startPython(const std::string& output,
                                                          bool sharesTerminal) const {
    std::vector<std::string> command{python_};
    // Python holds back what it prints to a pipe.
    if (!sharesTerminal) command.emplace_back("-u");
    for (const auto& words :
         {harnessArguments("recorder.launch", kChannelNumber), {output}, request_.command})
      command.insert(command.end(), words.begin(), words.end());
    try {
      return std::make_unique<ChildProcess>(std::move(command),
                                            ProcessSetup{folder_, sharesTerminal, kChannelNumber});
    } catch (const std::system_error& error) {
      throw unusable(error.code().message());
    }
  }

  /// Gives Python's version. The program does not start until the channel is signalled.
  [[nodiscard]] std::string greet(ChildProcess& child, const Json& message) const {
    child.channel().unsent = text::jsonLine(message);
    std::string line;
    const ChildProcess::Event event =
        child.await(child.channel(), line, Clock::now() + kStartLimit, stop_);
    if (event == ChildProcess::Event::Line) return line;
    if (event == ChildProcess::Event::Stopped)
      throw InputError({"the program was stopped before it started"});
    const int status = child.end();
    const std::string complaint(text::trimmed(child.takeOutput().second, " \n"));
    if (event != ChildProcess::Event::Closed) throw unusable("it does not answer");
    throw unusable(complaint.empty() ? "it " + describeExit(status)
                                     : complaint.substr(complaint.rfind('\n') + 1));
  }

  [[nodiscard]] int follow(ChildProcess& child, const std::string& output,
                           const RecordListener& listener) const {
    TraceCounter traces(output);
    size_t told = 0;
    std::optional<Clock::time_point> deadline;
    while (true) {
      const std::optional<int> status = child.poll();
      const auto [out, errors] = child.takeOutput();
      if (!out.empty()) listener.printed(out, false);
      if (!errors.empty()) listener.printed(errors, true);
      if (listener.progressed && traces.count() != told) listener.progressed(told = traces.count());
      if (deadline && (status || Clock::now() >= *deadline)) child.signal(SIGKILL);
      if (status) return *status;
      if (stop_.stop_requested() && !deadline) {
        child.signal(SIGINT);
        deadline = Clock::now() + kStopLimit;
      }
    }
  }

  const RecordRequest& request_;
  /// Whether we stand in the program's place at a terminal or in a script.
  bool inForeground_;
  std::stop_token stop_;
  std::string python_;
  fs::path folder_;
  Json start_ = Json::object();
  bool skipsMagics_ = false;
};

}  // namespace

std::string defaultRecordingName(const std::vector<std::string>& command) {
  std::string stem = command.empty() ? "" : fs::path(command.front()).stem().string();
  if (command.size() > 1 && command.front() == "-m")
    stem = command[1].substr(command[1].rfind('.') + 1);
  if (stem.empty() || stem.starts_with('.')) stem = "program";
  return stem.append(recording::kSuffix);
}

Recorded recordProgram(const RecordRequest& request, const RecordListener& listener,
                       const std::stop_token& stop) {
  const Launch launch(request, !listener.printed, stop);
  Recorded recorded{launch.pathOf(request.output.empty() ? defaultRecordingName(request.command)
                                                         : request.output)};
  requireReplaceable(recorded.path);
  recorded.status = launch.run(recorded.path, request.compare ? "converted" : "", listener);
  if (!request.compare || recorded.status < 0 || stop.stop_requested()) return recorded;
  bool isInterrupted = false;
  const recording::Recording converted = recording::readRecording(recorded.path);
  const auto runEagerly = [&](const recording::Result* differing) {
    if (listener.comparing) listener.comparing();
    const std::vector<recording::EagerWish> wishes =
        differing != nullptr ? wishesForCall(converted, *differing) : wishesForTraces(converted);
    const support::TemporaryFile file;
    const int status =
        launch.run(file.path(), "eager", {.printed = [](std::string_view, bool) {}}, wishes);
    isInterrupted = isInterrupted || status < 0 || stop.stop_requested();
    recording::Recording eager = recording::readRecording(file.path());
    appendEagerSteps(recorded.path, wishes, file.path());
    return eager;
  };
  const recording::Comparison comparison = compareRuns(converted, runEagerly);
  appendEvent(recorded.path, isInterrupted ? Json{{"event", "limit"}, {"kind", "comparison"}}
                                           : comparisonEvent(comparison));
  return recorded;
}

}  // namespace aglens::run
