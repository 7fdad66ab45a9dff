#include "recording/eager_steps.h"

#include <algorithm>

#include "recording/fields.h"

namespace aglens::recording {
namespace {

/// The two runs number their files apart, and the eager one may have met more.
class FileNumbers {
 public:
  FileNumbers(const Recording& run, std::vector<Json>& events) : events_(events) {
    for (const SourcePointer& file : run.files) paths_.push_back(file->path());
  }

  void add(Json event) { eager_.push_back(std::move(event)); }

  size_t numberOf(const Json& eagerNumber) {
    const Json& file = eager_[indexOf(eagerNumber, eager_)];
    const std::string path = textAt(file, "path");
    const auto number = static_cast<size_t>(std::ranges::find(paths_, path) - paths_.begin());
    if (number == paths_.size()) {
      paths_.push_back(path);
      events_.push_back(file);
    }
    return number;
  }

 private:
  std::vector<Json>& events_;
  std::vector<std::string> paths_;
  std::vector<Json> eager_;
};

}  // namespace

std::vector<EagerWish> wishesForTraces(const Recording& run) {
  std::vector<EagerWish> wishes;
  for (size_t index = 0; index < run.traces.size(); ++index) {
    const Trace& trace = run.traces[index];
    if (trace.steps && !trace.request.empty()) wishes.push_back({index, trace.request});
  }
  return wishes;
}

std::vector<EagerWish> wishesForCall(const Recording& run, const Result& call) {
  if (!call.trace) return {};
  const std::string& first = run.traces[*call.trace].request;
  if (first.empty() || first == call.request) return {};
  const int64_t number = std::count_if(run.results.data(), &call + 1, [&](const Result& other) {
    return other.function == call.function && other.site == call.site;
  });
  // The name of a call inside another begins with that one's.
  std::vector<EagerWish> wishes = wishesForTraces(run);
  std::erase_if(wishes, [&](const EagerWish& wish) { return !wish.request.starts_with(first); });
  for (EagerWish& wish : wishes) {
    wish.request.replace(0, first.size(), call.request);
    wish.call = number;
  }
  return wishes;
}

Json requestsOf(const std::vector<EagerWish>& wishes) {
  Json requests = Json::array();
  for (const EagerWish& wish : wishes) requests.push_back(wish.request);
  return requests;
}

std::vector<Json> eagerStepEvents(const Recording& run, const std::vector<EagerWish>& wishes,
                                  std::string_view eagerText) {
  std::vector<Json> events;
  FileNumbers files(run, events);
  for (size_t end = 0; (end = eagerText.find('\n')) != std::string_view::npos;
       eagerText.remove_prefix(end + 1)) {
    const std::string_view line = eagerText.substr(0, end);
    if (line.starts_with(R"({"event":"file",)")) files.add(Json::parse(line));
    if (line.starts_with(R"({"event":"limit","kind":"fault",)"))
      events.push_back(Json::parse(line));
    if (!line.starts_with(R"({"event":"eager_steps",)")) continue;
    Json event = Json::parse(line);
    for (Json& scope : event.at("scopes")) {
      scope.erase("conversion");
      if (scope.contains("site")) scope["site"][0] = files.numberOf(scope["site"][0]);
    }
    for (const EagerWish& wish : wishes) {
      if (wish.request != textAt(event, "request")) continue;
      events.emplace_back(event).update({{"trace", wish.trace}, {"call", wish.call}});
    }
  }
  return events;
}

}  // namespace aglens::recording
