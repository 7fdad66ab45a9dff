#pragma once

#include <string>
#include <string_view>

namespace aglens {

constexpr size_t kMaxFileBytes = size_t{32} << 20U;
/// A notebook's outputs may be far larger than its code.
constexpr size_t kMaxNotebookBytes = size_t{512} << 20U;

/// The bytes of a file, or of standard input for "-". Throws InputError.
std::string readFile(const std::string& path);

/// Replaces a file whole or not at all, keeping its permissions and any symbolic link to it.
/// Throws InputError.
void writeFileAtomically(const std::string& path, std::string_view bytes);

}  // namespace aglens
