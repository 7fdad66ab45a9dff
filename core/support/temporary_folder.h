#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace aglens::support {

/// A new folder that only we can read, and that is removed with this object, whatever it holds.
/// Making one may throw InputError.
class TemporaryFolder {
 public:
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  /// One in the system's place for them. Its path goes through no link.
  static TemporaryFolder forWork();
  /// A hidden one in which the files for `folder` wait until all of them are whole.
  static TemporaryFolder forStaging(const std::filesystem::path& folder);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::filesystem::path placeOf(const std::string& name) const {
    return std::filesystem::path(path_) / name;
  }

 private:
  TemporaryFolder(const std::filesystem::path& parent, std::string_view prefix);

  std::string path_;
};

}  // namespace aglens::support
