#include "support/temporary_folder.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "text/diagnostic.h"

namespace aglens::support {

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent, std::string_view prefix)
    : path_(parent / (std::string(prefix) + "XXXXXX")) {
  if (mkdtemp(path_.data()) == nullptr)
    throw InputError({"cannot write: " + std::generic_category().message(errno), parent});
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

TemporaryFolder TemporaryFolder::forWork() {
  std::error_code error;
  std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  if (!error) parent = std::filesystem::canonical(parent, error);
  if (error) throw InputError({"cannot make a temporary folder: " + error.message()});
  return {parent, "aglens-"};
}

TemporaryFolder TemporaryFolder::forStaging(const std::filesystem::path& folder) {
  return {folder, ".aglens-"};
}

}  // namespace aglens::support
