#include "lessons/attachments.h"

#include <array>
#include <filesystem>

#include <fmt/core.h>

#include "support/files.h"

namespace aglens::lessons {
namespace {

constexpr size_t kMaxAttachmentBytes = size_t{32} << 20U;

struct ImageFormat {
  std::string_view start;
  std::string_view type;
};

constexpr auto kImageFormats = std::to_array<ImageFormat>(
    {{"\x89PNG", "image/png"}, {"\xFF\xD8\xFF", "image/jpeg"}, {"GIF8", "image/gif"}});

}  // namespace

std::string attachmentPath(const std::string& lessonPath, const std::string& name) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path folder = fs::canonical(fs::absolute(lessonPath, error).parent_path(), error);
  const fs::path path = fs::weakly_canonical(folder / name, error);
  const fs::path relative = path.lexically_relative(folder);
  if (error || isWebAddress(name) || relative.empty() || *relative.begin() == "..") {
    throw InputError(
        {fmt::format("'{}' must be a file in the lesson's folder, or below it", name)});
  }
  return path;
}

AttachmentReader attachmentsBeside(const std::string& lessonPath) {
  return [lessonPath](const std::string& name) {
    const std::string path = attachmentPath(lessonPath, name);
    // Reading a pipe would never end.
    if (std::error_code error; !std::filesystem::is_regular_file(path, error))
      throw InputError({fmt::format("there is no file '{}' beside the lesson", name)});
    try {
      return support::readFile(path, kMaxAttachmentBytes);
    } catch (const InputError& error) {
      throw InputError({fmt::format("'{}': {}", name, error.diagnostic().message)});
    }
  };
}

Image readImage(const std::string& name, std::string description, const AttachmentReader& read) {
  std::string bytes = read(name);
  for (const ImageFormat& format : kImageFormats) {
    if (bytes.starts_with(format.start))
      return {std::move(description), std::string(format.type), std::move(bytes)};
  }
  throw InputError({fmt::format("'{}' is not a PNG, JPEG or GIF image", name)});
}

}  // namespace aglens::lessons
