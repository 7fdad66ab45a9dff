#pragma once

#include <string_view>
#include <utility>

namespace aglens::semantic {

/// The first name of a dotted path, and the rest.
std::pair<std::string_view, std::string_view> splitFirst(std::string_view path);

/// Whether a dotted path starts with a module of Python's own, or one that comes with TensorFlow or
/// is commonly used beside it.
bool isInLibrary(std::string_view path);

/// Whether a dotted path goes through a module called `tensorflow`, as a package's back end for it
/// does. Among alternative imports, that is the one that counts where AutoGraph runs.
bool goesThroughTensorFlow(std::string_view path);

}  // namespace aglens::semantic
