#include "lessons/authoring.h"

#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "lessons/mistakes.h"
#include "recording/reader.h"
#include "run/interpreter.h"
#include "run/recorder.h"
#include "semantic/features.h"
#include "support/files.h"
#include "support/temporary_folder.h"
#include "text/words.h"

namespace aglens {

std::string_view lessonCallsScript();

}  // namespace aglens

namespace aglens::lessons {
namespace {

/// Where every recording of a lesson says that it was made.
constexpr std::string_view kRecordedFolder = "/lesson";
constexpr std::chrono::minutes kImportLimit{3};

/// A Python that makes calls. resources/python/lesson_calls.py is its side.
class CallMaker {
 public:
  CallMaker(const std::string& python, std::chrono::seconds limit)
      : python_(run::findPython(python)), limit_(limit) {}

  /// Gives the outcome of each call, which are made in order on one load of the example.
  Json make(const Json& request) {
    if (!child_) start();
    child_->channel().unsent = text::jsonLine(request);
    const Json reply = await(limit_);
    if (reply.contains("error")) throw InputError({reply["error"].get<std::string>()});
    return reply["outcomes"];
  }

  /// Throws InputError.
  void start() {
    try {
      child_.emplace(std::vector<std::string>{python_, "-c", std::string(lessonCallsScript())},
                     run::ProcessSetup{folder_.path()});
    } catch (const std::system_error& error) {
      throw InputError(
          {fmt::format("cannot use '{}' as Python: {}", python_, error.code().message())});
    }
    if (const Json greeting = await(kImportLimit); greeting.contains("error")) {
      throw InputError({fmt::format("cannot use TensorFlow in '{}': {}", python_,
                                    greeting["error"].get<std::string>())});
    }
  }

 private:
  Json await(std::chrono::seconds limit) {
    std::string line;
    const run::ChildProcess::Event event =
        child_->await(child_->channel(), line, run::Clock::now() + limit, {});
    child_->takeOutput();
    if (event == run::ChildProcess::Event::Line) {
      if (Json reply = Json::parse(line, nullptr, false); reply.is_object()) return reply;
    }
    const int status = child_->end();
    child_.reset();
    return {{"error", event == run::ChildProcess::Event::TimedOut
                          ? fmt::format("Python did not finish in {} s", limit.count())
                          : "Python " + run::describeExit(status)}};
  }

  std::string python_;
  std::chrono::seconds limit_;
  support::TemporaryFolder folder_ = support::TemporaryFolder::forWork();
  std::optional<run::ChildProcess> child_;
};

/// A claim may leave out what is printed, and may quote a part of an exception's message. Gives
/// what the claim should have been, or nothing if it holds.
std::optional<std::string> correction(std::string_view claim, const Json& outcome) {
  const auto ending = outcome["ending"].get<std::string>();
  const auto message = outcome["message"].get<std::string>();
  const auto printed = outcome["printed"].get<std::string>();
  const std::string whole =
      fmt::format("prints {}, then {}", printed.empty() ? "nothing" : printed, ending);
  if (claim.empty()) return std::nullopt;
  for (const std::string& form : {ending, whole}) {
    std::string_view rest = claim;
    if (!text::consumePrefix(rest, form)) continue;
    if (rest.empty()) return std::nullopt;
    if (text::consumePrefix(rest, ": ") && message.find(rest) != std::string::npos)
      return std::nullopt;
  }
  return (printed.empty() ? ending : whole) +
         (message.empty() ? "" : ": " + outcome["summary"].get<std::string>());
}

/// A call that states no result may raise on purpose, but hardly one of these.
bool isMistyped(const Call& call, const Json& outcome) {
  return call.python.empty() && call.graph.empty() &&
         (outcome["ending"] == "raises NameError" || outcome["ending"] == "raises SyntaxError");
}

void checkRunOfCalls(const Lesson& lesson, const std::string& example,
                     const std::vector<const Block*>& blocks, CallMaker& maker,
                     Mistakes& mistakes) {
  if (blocks.empty()) return;
  Json request{{"example", example}, {"features", Json::array()}};
  for (const Feature feature : lesson.options.features)
    request["features"].push_back(semantic::nameOf(feature));
  for (const Block* block : blocks) request["calls"].push_back(std::get<Call>(block->content).code);
  for (const bool isEager : {true, false}) {
    request["eager"] = isEager;
    Json outcomes;
    if (!mistakes.attempt(blocks.front()->line, [&] { outcomes = maker.make(request); })) return;
    for (size_t i = 0; i < blocks.size(); ++i) {
      const auto& call = std::get<Call>(blocks[i]->content);
      const std::string& claim = isEager ? call.python : call.graph;
      if (const std::optional<std::string> actual = correction(claim, outcomes[i])) {
        mistakes.add(blocks[i]->line, fmt::format("this call has '{}: {}', and not '{}'",
                                                  isEager ? "python" : "graph", *actual, claim));
      } else if (isEager && isMistyped(call, outcomes[i])) {
        mistakes.add(blocks[i]->line,
                     "this call cannot be made: " + outcomes[i]["summary"].get<std::string>());
      }
    }
  }
}

void checkCallsOfPage(const Lesson& lesson, const Page& page, CallMaker& maker,
                      Mistakes& mistakes) {
  std::string example = lesson.example;
  std::vector<const Block*> calls;
  for (const Block& block : page.blocks) {
    if (const auto* edit = std::get_if<Edit>(&block.content)) {
      checkRunOfCalls(lesson, example, std::exchange(calls, {}), maker, mistakes);
      example = edit->toggledIn(example).value_or(example);
    } else if (std::holds_alternative<Call>(block.content)) {
      calls.push_back(&block);
    }
  }
  checkRunOfCalls(lesson, example, calls, maker, mistakes);
}

/// Takes out what differs from one machine to the next, but for the times.
std::string withoutOwnPaths(const std::string& recording, const std::string& folder) {
  const std::string text = text::replaceAll(recording, folder, kRecordedFolder);
  const size_t headEnd = text.find('\n') + 1;
  Json head = Json::parse(text.substr(0, headEnd));
  head["python"] = "python3";
  std::string result = text::jsonLine(head);
  // The messages of exceptions name the files of libraries.
  constexpr std::string_view kPackages = "/site-packages/";
  std::string_view rest = std::string_view(text).substr(headEnd);
  for (size_t at = rest.find(kPackages); at != std::string_view::npos; at = rest.find(kPackages)) {
    result.append(rest.substr(0, rest.find('/', rest.find_last_of("\"' ", at)))).append(kPackages);
    rest.remove_prefix(at + kPackages.size());
  }
  return result.append(rest);
}

}  // namespace

void checkCalls(const std::vector<Lesson>& lessons, const std::string& python,
                std::chrono::seconds limit) {
  CallMaker maker(python, limit);
  maker.start();
  std::vector<Diagnostic> all;
  for (const Lesson& lesson : lessons) {
    Mistakes mistakes(lesson.path);
    for (const Page& page : lesson.pages) checkCallsOfPage(lesson, page, maker, mistakes);
    all.insert(all.end(), mistakes.all().begin(), mistakes.all().end());
  }
  if (!all.empty()) throw LessonError(all);
}

std::string recordExample(const Lesson& lesson, const std::string& python) {
  const auto folder = support::TemporaryFolder::forWork();
  support::writeFileAtomically(folder.path() + '/' + lesson.exampleName(), lesson.example);
  std::string errors;
  const run::Recorded recorded = run::recordProgram(
      {.command = {lesson.exampleName()},
       .python = python,
       .folder = folder.path(),
       .compare = true},
      {.printed = [&](std::string_view text, bool isError) { errors += isError ? text : ""; }});
  if (recording::readRecording(recorded.path).traces.empty()) {
    const std::vector<std::string_view> lines = text::linesOf(errors);
    throw InputError(
        {recorded.status == 0 || lines.empty()
             ? "the example made no trace; end it with a call of a tf.function"
             : "the example failed before it made a trace: " + std::string(lines.back()),
         lesson.path,
         {lesson.exampleLine, 1}});
  }
  return withoutOwnPaths(support::readFile(recorded.path, support::kMaxNotebookBytes),
                         folder.path());
}

}  // namespace aglens::lessons
