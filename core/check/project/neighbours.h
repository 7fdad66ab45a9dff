#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace aglens::check {

/// The nearest folder from this one up that has `.git`, `pyproject.toml`, `setup.py` or
/// `setup.cfg`. Empty if there is none.
std::filesystem::path projectRootOf(std::filesystem::path folder);

/// The Python files and notebooks that may import the given files: those of their projects.
/// Without a root, they are the file's package, and the files in the two folders above it. All
/// paths are absolute.
std::set<std::string> neighboursOf(const std::vector<std::string>& files,
                                   const std::function<bool()>& cancelled);

}  // namespace aglens::check
