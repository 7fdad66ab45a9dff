#pragma once

#include <string>
#include <vector>

namespace aglens {

struct NamedFile {
  std::string name;
  std::string text;
};

/// Writes a file whole or not at all, unless it is `input` under any name. Throws InputError.
void writeExport(const std::string& path, std::string_view bytes, const std::string& input);

/// The same for several files in a folder, which is made if need be. No file is replaced until all
/// have been written. Then the other files whose names `isStale` accepts are removed.
void writeExportFolder(const std::string& folder, const std::vector<NamedFile>& files,
                       const std::string& input, bool (*isStale)(std::string_view name));

/// The last part of a path. Exports are shared, so they hold no more of it.
std::string baseName(const std::string& path);

}  // namespace aglens
