#pragma once

#include <string>
#include <unordered_map>

#include <nlohmann/json.hpp>

#include "text/vocabulary.h"

namespace aglens::pages {

/// A list in a page's data that holds each of its items once.
class Pool {
 public:
  /// The index of the item with that key. If there is none yet, `make` gives it.
  template <typename Make>
  int indexOf(const std::string& key, const Make& make) {
    const auto [entry, isNew] = indices_.try_emplace(key, static_cast<int>(items_.size()));
    if (isNew) items_.push_back(make());
    return entry->second;
  }

  Json take() { return std::move(items_); }

 private:
  std::unordered_map<std::string, int> indices_;
  Json items_ = Json::array();
};

}  // namespace aglens::pages
