#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "text/diagnostic.h"

namespace aglens::exporting {

[[noreturn]] inline void failToWrite(const std::filesystem::path& path, const std::string& cause) {
  throw InputError({"cannot write: " + cause, path});
}

/// A hidden folder in which files wait until all of them are whole.
class StagingFolder {
 public:
  explicit StagingFolder(const std::filesystem::path& parent) : path_(parent / ".aglens-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      failToWrite(parent, std::generic_category().message(errno));
    }
  }
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;
  ~StagingFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::filesystem::path placeOf(const std::string& name) const {
    return std::filesystem::path(path_) / name;
  }

 private:
  std::string path_;
};

}  // namespace aglens::exporting
