#include "export/trace_file.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "export/destination.h"
#include "pipeline/stages.h"
#include "semantic/features.h"
#include "text/escaping.h"
#include "text/json_line.h"

namespace aglens::exporting {
namespace {

constexpr std::string_view kTraceFormatName = "aglens-trace";
/// A trace is far shallower, and the library copies nested values by recursion.
constexpr int kMaxTraceNesting = 32;

/// When the trace is opened, only the name says that its text is a notebook's.
std::string savedName(const SourceFile& source) {
  const std::string name = baseName(source.path());
  const bool nameTells = SourceFile::fromText(name, "")->isNotebook();
  return source.isNotebook() && !nameTells ? name.substr(0, name.rfind('.')) + ".ipynb" : name;
}

Json savedOptions(const Options& options) {
  Json features = Json::array();
  for (const Feature feature : options.features) features.push_back(semantic::nameOf(feature));
  return {{"features", features},
          {"recursive", options.recursive},
          {"guard_side_effects", options.guardSideEffects},
          {"default_to_null_return", options.defaultToNullReturn},
          {"tensorflow_version", syntax::spellingOf(options.versions.tensorFlow)},
          {"python_version", syntax::spellingOf(options.versions.python)}};
}

Json savedPosition(const trace::Trace& trace, trace::Stop stop) {
  if (trace.stages().empty())
    return {
        {"stage", pipeline::nameOf(pipeline::StageId::Parse)}, {"from", 0}, {"to", 0}, {"step", 0}};
  const trace::StageInfo& stage = trace.stages()[stop.stage];
  return {{"stage", stage.name},
          {"from", stop.from - stage.begin},
          {"to", stop.step - stage.begin},
          {"step", stop.step}};
}

Json savedStages(const trace::Trace& trace) {
  Json stages = Json::array();
  for (const trace::StageInfo& stage : trace.stages()) {
    stages.push_back({{"name", stage.name}, {"code", trace.frame(stage.end).text}});
  }
  return stages;
}

Json savedSteps(const trace::Trace& trace, const SourceFile& source) {
  Json steps = Json::array();
  for (const trace::StepInfo& step : trace.steps()) {
    const int number = static_cast<int>(steps.size()) + 1;
    const trace::Explanation reason = trace.reason(number);
    const text::Location location = source.lines().locate(step.origin.begin);
    steps.push_back({{"step", number},
                     {"stage", trace.stages()[step.stage].name},
                     {"rule", step.rule},
                     {"line", location.line},
                     {"column", location.column},
                     {"why", reason.title.toPlainText() + ' ' + reason.body.toPlainText()}});
  }
  return steps;
}

class TraceFileReader {
 public:
  TraceFileReader(const std::string& path, std::string_view bytes) : path_(path) { parse(bytes); }

  [[nodiscard]] SavedTrace read() const {
    checkVersion();
    SavedTrace saved{SourceFile::fromText(baseName(text("/source/name")), text("/source/text")),
                     text("/function"),
                     options(),
                     text("/position/stage"),
                     count("/position/from"),
                     count("/position/to")};
    try {
      static_cast<void>(syntax::ParsedModule::parseEdited(saved.source)->function(saved.function));
    } catch (const InputError& error) {
      fail("in its source, " + error.diagnostic().message);
    }
    return saved;
  }

 private:
  [[noreturn]] void fail(const std::string& cause, text::Location location = {}) const {
    throw InputError({"this trace file is damaged: " + cause, path_, location});
  }

  void parse(std::string_view bytes) {
    try {
      root_ = Json::parse(bytes, [this](int depth, auto /*event*/, Json& /*value*/) {
        if (depth > kMaxTraceNesting) fail("it is nested too deeply");
        return true;
      });
    } catch (const Json::parse_error& error) {
      const size_t offset = std::min(error.byte - 1, bytes.size());
      fail(offset == bytes.size() ? "it ends too early" : "it is not valid JSON",
           text::LineTable(bytes).locate(static_cast<uint32_t>(offset)));
    } catch (const Json::exception&) {
      fail("it holds a number that is out of range");
    }
  }

  void checkVersion() const {
    if (!root_.is_object() || root_.value("format", Json()) != kTraceFormatName) {
      throw InputError({"this JSON file is not a trace file that aglens exported", path_});
    }
    const int version = count("/version");
    if (version == 0) fail("there is no version 0");
    if (version > kTraceFileVersion) {
      throw InputError({fmt::format("this trace file has version {}, and this aglens reads up to "
                                    "version {}; open it with a newer aglens",
                                    version, kTraceFileVersion),
                        path_});
    }
  }

  [[nodiscard]] const Json& field(const std::string& pointer, Json::value_t type,
                                  std::string_view expected) const {
    const Json::json_pointer key(pointer);
    if (!root_.contains(key)) fail(fmt::format("it lacks '{}'", pointer.substr(1)));
    const Json& value = root_.at(key);
    if (value.type() != type) fail(fmt::format("'{}' is not {}", pointer.substr(1), expected));
    return value;
  }

  [[nodiscard]] std::string text(const std::string& pointer) const {
    return field(pointer, Json::value_t::string, "a string").get<std::string>();
  }

  [[nodiscard]] bool truth(const std::string& pointer) const {
    return field(pointer, Json::value_t::boolean, "true or false").get<bool>();
  }

  [[nodiscard]] int count(const std::string& pointer) const {
    const Json& number = field(pointer, Json::value_t::number_unsigned, "a whole number");
    return static_cast<int>(std::min<uint64_t>(number.get<uint64_t>(), INT_MAX));
  }

  /// The first release wrote none.
  [[nodiscard]] Version version(const std::string& pointer, Version otherwise) const {
    if (!root_.contains(Json::json_pointer(pointer))) return otherwise;
    const std::optional<Version> read = syntax::readVersion(text(pointer));
    if (!read) fail(fmt::format("'{}' is not a version", pointer.substr(1)));
    return *read;
  }

  [[nodiscard]] Options options() const {
    Options options{.recursive = truth("/options/recursive"),
                    .guardSideEffects = truth("/options/guard_side_effects"),
                    .defaultToNullReturn = truth("/options/default_to_null_return"),
                    .versions = {version("/options/tensorflow_version", Versions().tensorFlow),
                                 version("/options/python_version", Versions().python)}};
    const size_t features = field("/options/features", Json::value_t::array, "a list").size();
    for (size_t index = 0; index < features; ++index) {
      const std::string name = text(fmt::format("/options/features/{}", index));
      try {
        options.features.insert(semantic::featureNamed(name));
      } catch (const InputError& error) {
        fail(error.diagnostic().message);
      }
    }
    return options;
  }

  const std::string& path_;
  Json root_;
};

}  // namespace

trace::Stop SavedTrace::stopIn(const trace::Trace& trace) const {
  const std::optional<int> index = trace::stageNamed(trace, stage);
  if (!index) return {};
  const trace::StageInfo& info = trace.stages()[*index];
  const int done = std::min(to, info.end - info.begin);
  return {*index, info.begin + std::min(from, done), info.begin + done};
}

std::string writeTraceFile(const SourceFile& source, const syntax::FunctionEntry& function,
                           const Options& options, const trace::Trace& trace, trace::Stop stop) {
  Json refusal;
  if (const std::optional<trace::Refusal>& refused = trace.refusal()) {
    refusal = {{"stage", refused->stage}, {"message", refused->message.toPlainText()}};
  }
  const Json file{{"format", kTraceFormatName},
                  {"version", kTraceFileVersion},
                  {"source", {{"name", savedName(source)}, {"text", source.text()}}},
                  {"function", fmt::format("{}:{}", function.name, function.line)},
                  {"options", savedOptions(options)},
                  {"position", savedPosition(trace, stop)},
                  {"stages", savedStages(trace)},
                  {"steps", savedSteps(trace, source)},
                  {"error", refusal}};
  return text::escapeControlsInJson(file.dump(1, ' ', false, Json::error_handler_t::replace)) +
         '\n';
}

bool isTraceFile(const std::string& path, std::string_view bytes) {
  if (path.ends_with(".py") || path.ends_with(".ipynb")) return false;
  return path.ends_with(".json") || path.ends_with(".trace") ||
         (bytes.starts_with('{') && bytes.find(kTraceFormatName) != std::string_view::npos);
}

SavedTrace readTraceFile(const std::string& path, std::string_view bytes) {
  return TraceFileReader(path, bytes).read();
}

}  // namespace aglens::exporting
