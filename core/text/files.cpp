#include "text/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text/diagnostic.h"

namespace aglens {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void failOnFile(const std::string& path, std::string_view action, int error) {
  const std::string cause =
      error == EISDIR ? "it is a folder, not a file" : std::generic_category().message(error);
  throw InputError({fmt::format("cannot {}: {}", action, cause), path});
}

bool writeAll(std::FILE* file, std::string_view bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
         std::fflush(file) == 0;
}

}  // namespace

std::string readFile(const std::string& path) {
  const OpenFile opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rbe"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) failOnFile(path, "read", errno);
  const size_t limit = path.ends_with(".ipynb") ? kMaxNotebookBytes : kMaxFileBytes;
  std::string bytes;
  std::array<char, 65536> buffer;
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
    bytes.append(buffer.data(), count);
    if (bytes.size() > limit) {
      throw InputError({fmt::format("the file is over the limit of {} MiB", limit >> 20U), path});
    }
  }
  if (std::ferror(file) != 0) failOnFile(path, "read", errno);
  return bytes;
}

void writeFileAtomically(const std::string& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // A device or a pipe must not be replaced by a file.
    const OpenFile file(std::fopen(path.c_str(), "wbe"));
    if (!file || !writeAll(file.get(), bytes)) failOnFile(path, "write", errno);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) failOnFile(path, "write", errno);

  std::error_code unresolved;
  std::filesystem::path target = std::filesystem::canonical(path, unresolved);
  if (unresolved) target = path;
  const auto temporary =
      target.parent_path() / fmt::format(".aglens-{:08x}", std::random_device()());
  const OpenFile file(std::fopen(temporary.c_str(), "wbxe"));
  if (!file) failOnFile(path, "write", errno);
  const int descriptor = fileno(file.get());
  if ((exists && fchmod(descriptor, old.st_mode) != 0) || !writeAll(file.get(), bytes) ||
      fsync(descriptor) != 0 || std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(temporary.c_str());
    failOnFile(path, "write", error);
  }
}

}  // namespace aglens
