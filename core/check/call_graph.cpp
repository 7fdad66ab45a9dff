#include "check/call_graph.h"

#include <algorithm>
#include <filesystem>

namespace aglens::check {
namespace {

/// "pkg.util" as "/pkg/util/"; or for a relative import, the whole path from `folder`.
std::string moduleAsPath(std::string module, std::string folder) {
  const size_t dots = std::min(module.find_first_not_of('.'), module.size());
  for (size_t level = 1; level < dots; ++level)
    folder.resize(std::min(folder.size(), folder.rfind('/')));
  module.erase(0, dots);
  std::ranges::replace(module, '.', '/');
  return (dots == 0 ? "" : folder) + "/" + module + (module.empty() ? "" : "/");
}

}  // namespace

void CallGraph::add(const std::string& path, CallOutline outline) {
  std::error_code ignored;
  std::filesystem::path file = std::filesystem::absolute(path, ignored).lexically_normal();
  const std::string folder = file.parent_path().generic_string();
  const bool isPackage = file.stem() == "__init__";
  for (size_t i = 0; i < outline.functions.size(); ++i) {
    byName_.emplace(outline.functions[i].name, Place(files_.size(), i));
  }
  files_.push_back({(isPackage ? folder : file.replace_extension().generic_string()) + "/", folder,
                    std::move(outline)});
}

std::optional<CallGraph::Place> CallGraph::find(const std::string& path, size_t from) const {
  std::optional<Place> best;
  int bestRank = 0;
  const size_t dots = std::min(path.find_first_not_of('.'), path.size());
  for (size_t cut = dots > 0 ? dots - 1 : path.find('.'); cut != std::string::npos;
       cut = path.find('.', cut + 1)) {
    const std::string module =
        moduleAsPath(path.substr(0, std::max(cut, dots)), files_[from].folder);
    const auto [first, last] = byName_.equal_range(path.substr(cut + 1));
    for (auto candidate = first; candidate != last; ++candidate) {
      const std::string& own = files_[candidate->second.first].module;
      // A sibling comes first, then the module itself, then one that a package may re-export.
      int rank = own.find(module) != std::string::npos ? 1 : 0;
      if (own.ends_with(module)) rank = own == files_[from].folder + module ? 3 : 2;
      if (rank > bestRank || (rank == bestRank && best && candidate->second < *best)) {
        best = candidate->second;
        bestRank = rank;
      }
    }
  }
  return best;
}

std::vector<CallGraph::Place> CallGraph::placesOf(const CallOutline::Targets& targets,
                                                  size_t from) const {
  std::vector<Place> places;
  places.reserve(targets.local.size() + targets.imported.size());
  for (const size_t function : targets.local) places.emplace_back(from, function);
  for (const std::string& path : targets.imported) {
    if (const std::optional<Place> place = find(path, from)) places.push_back(*place);
  }
  return places;
}

std::vector<ConvertedFunctions> CallGraph::convertedFunctions(bool recursive) const {
  std::vector<std::pair<Place, std::set<Feature>>> waiting;
  const auto reach = [&](const CallOutline::Targets& targets, size_t from,
                         const std::set<Feature>& features) {
    for (const Place& place : placesOf(targets, from)) waiting.emplace_back(place, features);
  };
  for (size_t file = 0; file < files_.size(); ++file) {
    for (const auto& [features, roots] : files_[file].outline.roots) reach(roots, file, features);
  }
  std::vector<ConvertedFunctions> converted(files_.size());
  while (!waiting.empty()) {
    auto [place, inherited] = std::move(waiting.back());
    waiting.pop_back();
    const auto [file, index] = place;
    const CallOutline::Function& function = files_[file].outline.functions[index];
    if (function.ownFeatures) inherited.clear();
    if (converted[file][index].insert(inherited).second && recursive) {
      reach(function.callees, file, function.ownFeatures.value_or(inherited));
    }
  }
  return converted;
}

}  // namespace aglens::check
