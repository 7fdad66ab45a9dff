#pragma once

#include <string_view>

namespace aglens {

/// The size, without its last line end, of the IPython magic, shell command or help request that
/// stands where a statement would start at `at`. It is 0 for Python.
size_t magicSize(std::string_view text, size_t at);

}  // namespace aglens
