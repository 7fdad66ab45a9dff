#include "export/destination.h"

#include <algorithm>
#include <filesystem>

#include <unistd.h>

#include "text/diagnostic.h"
#include "text/files.h"

namespace aglens {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& path, const std::string& input) {
  std::error_code missing;
  return fs::equivalent(path, input == "-" ? "/dev/stdin" : input, missing);
}

void refuseToReplace(const fs::path& path, const std::string& input) {
  if (isSameFile(path, input)) {
    throw InputError({"an export cannot replace its own input; choose another name", path});
  }
}

[[noreturn]] void failToWrite(const fs::path& path, const std::string& cause) {
  throw InputError({"cannot write: " + cause, path});
}

/// A hidden folder in which files wait until all of them are whole.
class StagingFolder {
 public:
  explicit StagingFolder(const fs::path& parent) : path_(parent / ".aglens-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      failToWrite(parent, std::generic_category().message(errno));
    }
  }
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;
  ~StagingFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path placeOf(const NamedFile& file) const {
    return fs::path(path_) / file.name;
  }

 private:
  std::string path_;
};

void replaceTogether(const fs::path& folder, const std::vector<NamedFile>& files) {
  const StagingFolder staging(folder);
  for (const NamedFile& file : files) {
    try {
      writeFileAtomically(staging.placeOf(file), file.text);
    } catch (const InputError& error) {
      throw InputError({error.diagnostic().message, folder / file.name});
    }
  }
  for (const NamedFile& file : files) fs::rename(staging.placeOf(file), folder / file.name);
}

}  // namespace

void writeExport(const std::string& path, std::string_view bytes, const std::string& input) {
  refuseToReplace(path, input);
  writeFileAtomically(path, bytes);
}

void writeExportFolder(const std::string& folder, const std::vector<NamedFile>& files,
                       const std::string& input, bool (*isStale)(std::string_view name)) {
  try {
    refuseToReplace(folder, input);
    if (fs::exists(folder) && !fs::is_directory(folder)) {
      failToWrite(folder, "it is a file, and this format needs a folder");
    }
    for (const NamedFile& file : files) {
      const fs::path target = fs::path(folder) / file.name;
      refuseToReplace(target, input);
      if (fs::is_directory(target)) failToWrite(target, "it is a folder, not a file");
      if (fs::exists(target) && access(target.c_str(), W_OK) != 0) {
        failToWrite(target, std::generic_category().message(errno));
      }
    }
    fs::create_directories(folder);
    replaceTogether(folder, files);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      if (entry.is_regular_file() && isStale(name) && !isSameFile(entry.path(), input) &&
          std::ranges::count(files, name, &NamedFile::name) == 0) {
        fs::remove(entry.path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    failToWrite(folder, error.code().message());
  }
}

std::string baseName(const std::string& path) {
  return path == "-" ? "stdin.py" : fs::path(path).filename().string();
}

}  // namespace aglens
