#include "recording/reader.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "recording/comparison.h"
#include "recording/fields.h"
#include "recording/op_graph.h"
#include "recording/steps.h"
#include "semantic/features.h"
#include "support/files.h"

namespace aglens::recording {
namespace {

Unconverted unconvertedNamed(std::string_view word) {
  // In the order of Unconverted.
  static constexpr auto kWords =
      std::to_array<std::string_view>({"", "refused", "generator", "constructor", "implicit call",
                                       "unconverted caller", "turned off", "exempt", "library"});
  const auto* found = std::ranges::find(kWords, word);
  return found == kWords.end() ? Unconverted::Exempt
                               : static_cast<Unconverted>(found - kWords.begin());
}

class Reader {
 public:
  void addHeader(const Json& header) {
    for (const Json& word : listAt(header, "command")) run_.command.push_back(textOf(word));
    if (run_.command.empty()) throw Damage("it names no program");
    for (const Json& call : listAt(header, "calls")) run_.calls.push_back(textOf(call));
    if (const Json& detail = member(header, "detail"); !detail.is_null()) {
      const auto limit = [&](std::string_view key) {
        return static_cast<int>(integerOf(member(detail, key), 0, INT32_MAX));
      };
      run_.detail = {limit("traces"), limit("iterations"), limit("steps")};
    }
    run_.python = textAt(header, "python");
    run_.folder = textAt(header, "folder");
    run_.pythonVersion = textAt(header, "python_version");
  }

  void add(const Json& event) {
    static const std::map<std::string, void (Reader::*)(const Json&)> kHandlers{
        {"block_end", &Reader::addBlockEnd},
        {"comparison", &Reader::addComparison},
        {"conversion", &Reader::addConversion},
        {"eager", &Reader::addEagerCalls},
        {"eager_steps", &Reader::addEagerSteps},
        {"end", &Reader::addEnd},
        {"exception", &Reader::addException},
        {"exit", &Reader::addExit},
        {"file", &Reader::addFile},
        {"function", &Reader::addFunction},
        {"graph", &Reader::addGraph},
        {"limit", &Reader::addLimit},
        {"result", &Reader::addResult},
        {"runs", &Reader::addRuns},
        {"stale", &Reader::addStale},
        {"statement", &Reader::addStatement},
        {"steps", &Reader::addSteps},
        {"tensorflow", &Reader::addTensorFlow},
        {"trace", &Reader::addTrace},
        {"traced", &Reader::endTrace},
        {"uncaught", &Reader::addUncaught}};
    const std::string kind = textAt(event, "event");
    if (kind.empty()) throw Damage("it is not an event");
    // A later release may add events without a new version.
    if (const auto handler = kHandlers.find(kind); handler != kHandlers.end())
      (this->*handler->second)(event);
  }

  Recording finish() {
    for (Trace& trace : run_.traces) trace.runs = trace.callCount;
    // A graph is finished before any that calls it, so this visits the callers first.
    for (auto edge = edges_.rbegin(); edge != edges_.rend(); ++edge) {
      Trace& callee = run_.traces[edge->callee];
      const double more =
          static_cast<double>(run_.traces[edge->caller].runs) * static_cast<double>(edge->count);
      callee.runs = static_cast<int64_t>(
          std::min(static_cast<double>(callee.runs) + more, static_cast<double>(kMaxCount)));
      callee.callCount = std::min(callee.callCount + edge->count, kMaxCount);
    }
    return std::move(run_);
  }

 private:
  struct Edge {
    size_t caller;
    size_t callee;
    int64_t count;
  };

  [[nodiscard]] Site siteAt(const Json& object, std::string_view key) const {
    return siteOf(member(object, key), run_.files);
  }

  [[nodiscard]] Site requiredSite(const Json& pair) const {
    if (pair.is_null()) throw Damage("a location is missing");
    return siteOf(pair, run_.files);
  }

  [[nodiscard]] Site ownSite(const Json& object) const {
    return requiredSite(member(object, "site"));
  }

  [[nodiscard]] size_t functionAt(const Json& object) const {
    return indexOf(member(object, "function"), run_.functions);
  }

  void addTensorFlow(const Json& event) { run_.tensorFlowVersion = textAt(event, "version"); }

  void addFile(const Json& event) {
    std::string text = textAt(event, "text");
    if (text.size() > text::kMaxFileBytes) throw Damage("a source file is too large");
    run_.files.push_back(SourceFile::fromText(textAt(event, "path"), std::move(text)));
  }

  void addFunction(const Json& event) {
    run_.functions.push_back(
        {siteAt(event, "site"), textAt(event, "name"), textAt(event, "package")});
  }

  void addEagerCalls(const Json& event) {
    for (const Json& index : listAt(event, "functions"))
      run_.functions[indexOf(index, run_.functions)].ranEagerly = true;
  }

  void addConversion(const Json& event) {
    Conversion conversion{
        .function = functionAt(event),
        .options = {.recursive = flagAt(event, "recursive"), .versions = run_.versions()},
        .generated = textAt(event, "generated"),
        .failure = textAt(event, "failure")};
    if (!run_.functions[conversion.function].site) throw Damage("a location is missing");
    for (const Json& name : listAt(event, "features")) {
      for (const Feature feature : semantic::kFeatures) {
        if (semantic::nameOf(feature) == textOf(name)) conversion.options.features.insert(feature);
      }
    }
    for (const auto& [name, kind] : entriesAt(event, "namespace"))
      conversion.names[name] = textOf(kind);
    run_.conversions.push_back(std::move(conversion));
  }

  void addTrace(const Json& event) {
    Trace trace{.function = functionAt(event),
                .instance = integerOf(member(event, "instance"), 0, INT64_MAX),
                .madeAt = siteAt(event, "made_at"),
                .owner = valueOf(member(event, "owner")),
                .parent = optionalIndexOf(member(event, "parent"), run_.traces),
                .transformation = textAt(event, "transformation"),
                .detailed = flagAt(event, "detailed"),
                .request = textAt(event, "request")};
    for (const Json& site : listAt(event, "stack")) trace.stack.push_back(requiredSite(site));
    for (const Json& argument : listAt(event, "arguments")) {
      trace.arguments.push_back({textAt(argument, "name"), textAt(argument, "argument"),
                                 valueOf(member(argument, "value"))});
    }
    for (const Json& option : listAt(event, "options")) trace.options.insert(textOf(option));
    run_.traces.push_back(std::move(trace));
  }

  void endTrace(const Json& event) {
    const size_t index = indexOf(member(event, "trace"), run_.traces);
    Trace& trace = run_.traces[index];
    if (trace.state != Trace::State::Unfinished) throw Damage("a trace ends twice");
    for (const Json& edge : listAt(event, "callees")) {
      const size_t callee = indexOf(edge.at(0), run_.traces);
      if (run_.traces[callee].state == Trace::State::Unfinished)
        throw Damage("an unfinished trace is called");
      edges_.push_back({index, callee, integerOf(edge.at(1), 0, kMaxCount)});
    }
    trace.state = flagAt(event, "failed") ? Trace::State::Failed : Trace::State::Finished;
    trace.exception = optionalIndexOf(member(event, "exception"), run_.exceptions);
    trace.seconds = secondsAt(event);
    trace.ops = countAt(event, "ops");
    for (const Json& call : listAt(event, "calls")) addCall(call, trace.calls);
    for (const Json& each : listAt(event, "statements"))
      trace.statements[ownSite(each)] = statementOf(each);
    for (const Json& line : listAt(event, "lines")) trace.lines[ownSite(line)] = lineOf(line);
    for (const Json& change : listAt(event, "changes")) trace.changes.push_back(changeOf(change));
    for (const Json& site : listAt(event, "variables"))
      trace.variables.push_back(requiredSite(site));
  }

  void addGraph(const Json& event) {
    run_.traces[indexOf(member(event, "trace"), run_.traces)].graph =
        std::make_shared<OpGraph>(readOpGraph(event, run_));
  }

  void addCall(const Json& call, std::vector<Call>& calls) const {
    const int deepest = calls.empty() ? 0 : calls.back().depth + 1;
    calls.push_back(
        {.function = functionAt(call),
         .depth = static_cast<int>(integerOf(member(call, "depth"), 0, std::min(deepest, 100))),
         .unconverted = unconvertedNamed(textAt(call, "unconverted")),
         .library = textAt(call, "library"),
         .site = siteAt(call, "site"),
         .count = countAt(call, "count"),
         .ops = countAt(call, "ops")});
  }

  [[nodiscard]] Statement statementOf(const Json& fields) const {
    return {.site = ownSite(fields),
            .graph = countAt(fields, "graph"),
            .python = countAt(fields, "python"),
            .iterations = countAt(fields, "iterations"),
            .ops = countAt(fields, "ops"),
            .seconds = secondsAt(fields),
            .overData = flagAt(fields, "over_data")};
  }

  [[nodiscard]] Line lineOf(const Json& fields) const {
    Line line{countAt(fields, "runs"), countAt(fields, "ops"), secondsAt(fields)};
    for (const auto& [text, value] : entriesAt(fields, "tensors"))
      line.tensors[text] = valueOf(value);
    for (const auto& [text, kind] : entriesAt(fields, "containers"))
      line.containers[text] = kindNamed(textOf(kind));
    for (const auto& [text, call] : entriesAt(fields, "calls")) {
      line.calls[text] = {textAt(call, "name"), kindNamed(textAt(call, "subject")),
                          flagAt(call, "outer"), siteAt(call, "within")};
    }
    return line;
  }

  [[nodiscard]] Change changeOf(const Json& fields) const {
    return {.place = textAt(fields, "place"),
            .site = ownSite(fields),
            .readAt = siteAt(fields, "read_at"),
            .within = siteAt(fields, "within"),
            .before = valueOf(member(fields, "before")),
            .after = valueOf(member(fields, "after")),
            .lastItem = valueOf(member(fields, "last_item")),
            .isOuter = flagAt(fields, "outer"),
            .isInPlace = flagAt(fields, "in_place"),
            .holdsSymbolic = flagAt(fields, "holds_symbolic")};
  }

  void addStatement(const Json& event) {
    const Statement statement = statementOf(event);
    if (const std::optional<size_t> trace = optionalIndexOf(member(event, "trace"), run_.traces)) {
      run_.traces[*trace].statements[statement.site] = statement;
    } else {
      run_.otherStatements.push_back(statement);
    }
  }

  void addSteps(const Json& event) {
    const size_t trace = indexOf(member(event, "trace"), run_.traces);
    run_.traces[trace].steps = std::make_shared<Steps>(readSteps(event, run_, trace));
  }

  void addEagerSteps(const Json& event) {
    // In the eager run's own recording, they belong to no trace yet.
    if (const std::optional<size_t> trace = optionalIndexOf(member(event, "trace"), run_.traces))
      run_.traces[*trace].eagerSteps.push_back(
          std::make_shared<Steps>(readSteps(event, run_, *trace)));
  }

  void addRuns(const Json& event) {
    for (const Json& pair : listAt(event, "counts")) {
      int64_t& count = run_.traces[indexOf(pair.at(0), run_.traces)].callCount;
      count = std::max(count, integerOf(pair.at(1), 0, kMaxCount));
    }
  }

  void addStale(const Json& event) {
    run_.staleValues.push_back({.trace = indexOf(member(event, "trace"), run_.traces),
                                .running = indexOf(member(event, "running"), run_.traces),
                                .place = textAt(event, "place"),
                                .site = ownSite(event),
                                .before = valueOf(member(event, "before")),
                                .after = valueOf(member(event, "after")),
                                .call = siteAt(event, "call")});
  }

  [[nodiscard]] Origin originOf(const Json& fields) const {
    const Json& stored = member(fields, "stored");
    return {.site = siteAt(fields, "site"),
            .argument = textAt(fields, "argument"),
            .isArgument = flagAt(fields, "is_argument"),
            .storedIn = textAt(stored, "place"),
            .storedAt = siteAt(stored, "site"),
            .storedWithin = siteAt(stored, "within"),
            .storedBy = optionalIndexOf(member(stored, "trace"), run_.traces)};
  }

  [[nodiscard]] std::vector<Exception::Frame> framesAt(const Json& event,
                                                       std::string_view key) const {
    std::vector<Exception::Frame> frames;
    for (const Json& frame : listAt(event, key))
      frames.push_back({ownSite(frame), textAt(frame, "name"), flagAt(frame, "converted")});
    return frames;
  }

  void addException(const Json& event) {
    Exception exception{.trace = optionalIndexOf(member(event, "trace"), run_.traces),
                        .type = textAt(event, "type"),
                        .message = textAt(event, "message"),
                        .frames = framesAt(event, "frames"),
                        .fromGraph = event.contains("op_frames"),
                        .opFrames = framesAt(event, "op_frames")};
    exception.framesInside =
        std::min(static_cast<size_t>(countAt(event, "frames_inside")), exception.frames.size());
    for (const auto& [text, value] : entriesAt(event, "values")) {
      exception.values[text] = valueOf(value);
      if (const Json& origin = member(value, "origin"); !origin.is_null())
        exception.origins[text] = originOf(origin);
    }
    if (const Json& named = member(event, "named"); !named.is_null())
      exception.named = originOf(named);
    run_.exceptions.push_back(std::move(exception));
  }

  void addUncaught(const Json& event) {
    run_.uncaught = optionalIndexOf(member(event, "exception"), run_.exceptions);
  }

  void addLimit(const Json& event) {
    run_.limits.push_back({textAt(event, "kind"), textAt(event, "detail")});
  }

  void addResult(const Json& event) {
    Result result{functionAt(event),
                  siteAt(event, "site"),
                  {},
                  flagAt(event, "random"),
                  optionalIndexOf(member(event, "trace"), run_.traces),
                  textAt(event, "request")};
    for (const Json& part : listAt(event, "parts")) {
      result.parts.push_back({textAt(part, "path"), part.contains("shape"),
                              shapeOf(listAt(part, "shape")), textAt(part, "exact"),
                              numbersAt(part, "first"), numbersAt(part, "sums"),
                              flagAt(part, "coarse")});
    }
    run_.results.push_back(std::move(result));
  }

  void addComparison(const Json& event) {
    run_.comparison = {.verdict = verdictNamed(textAt(event, "verdict")),
                       .agreeing = countAt(event, "agreeing"),
                       .uncompared = countAt(event, "uncompared"),
                       .eagerStatus = statusAt(event, "eager_status"),
                       .eagerError = textAt(event, "eager_error"),
                       .function = optionalIndexOf(member(event, "function"), run_.functions),
                       .site = siteAt(event, "site"),
                       .call = countAt(event, "call"),
                       .path = textAt(event, "path"),
                       .eager = textAt(event, "eager"),
                       .converted = textAt(event, "converted")};
  }

  void addEnd(const Json& event) {
    run_.ended = true;
    run_.kerasVersion = textAt(event, "keras");
    run_.sawEagerCalls = flagAt(event, "saw_eager_calls");
  }

  void addBlockEnd(const Json& event) { run_.seconds = secondsAt(event); }

  void addExit(const Json& event) {
    run_.exitStatus = statusAt(event, "status");
    run_.seconds = secondsAt(event);
  }

  Recording run_;
  /// In the order in which the callers ended.
  std::vector<Edge> edges_;
};

Json headerOf(const std::string& path, std::string_view line) {
  Json header = Json::parse(line, nullptr, false);
  if (!header.is_object() || member(header, "format") != kFormatName) {
    throw InputError({"this is not a recording; `aglens-cli record` makes one", path});
  }
  if (const Json& version = member(header, "version"); version != kFormatVersion) {
    const bool isLater = version.is_number_integer() && version > kFormatVersion;
    throw InputError({isLater ? fmt::format("this recording has version {} of the format, and this "
                                            "aglens reads version {}; install a later aglens",
                                            version.get<uint64_t>(), kFormatVersion)
                              : "the recording is damaged: it has no valid version",
                      path,
                      {1}});
  }
  return header;
}

}  // namespace

Recording parseRecording(const std::string& path, std::string_view text) {
  Reader reader;
  for (int number = 1; number == 1 || !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const bool isWhole = line.size() < text.size();
    text.remove_prefix(line.size() + (isWhole ? 1 : 0));
    const auto damaged = [&](std::string_view cause) {
      return InputError({fmt::format("the recording is damaged: {}", cause), path, {number}});
    };
    try {
      if (number == 1) {
        reader.addHeader(headerOf(path, line));
      } else if (const Json event = Json::parse(line, nullptr, false); !event.is_discarded()) {
        reader.add(event);
      } else if (isWhole && line.find_first_not_of(" \r") != std::string_view::npos) {
        throw Damage("this line is not JSON");
      }
    } catch (const Damage& damage) {
      throw damaged(damage.what());
    } catch (const Json::exception&) {
      throw damaged("a value has the wrong form");
    }
  }
  return reader.finish();
}

Recording readRecording(const std::string& path) {
  return parseRecording(path, support::readFile(path, support::kMaxNotebookBytes));
}

bool isRecording(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(64, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find(fmt::format(R"({{"format":"{}")", kFormatName)) != std::string::npos;
}

OnDisk compareWithDisk(const SourceFile& recorded) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(recorded.path(), ignored)) return OnDisk::Missing;
  try {
    // Python ends the last line as it reads a file.
    const auto body = [](std::string_view text) {
      return text.substr(0, text.find_last_not_of('\n') + 1);
    };
    const SourcePointer current = support::readSource(recorded.path());
    return body(current->text()) == body(recorded.text()) ? OnDisk::Same : OnDisk::Changed;
  } catch (const InputError&) {
    return OnDisk::Changed;
  }
}

}  // namespace aglens::recording
