#pragma once

#include "recording/recording.h"

namespace aglens::recording {

/// In order, so that the first is "trace 1".
std::vector<size_t> tracesOf(const Recording& run, size_t function);
/// Its place among those, from 1.
size_t numberOfTrace(const Recording& run, size_t trace);

struct FoundTrace {
  size_t function = 0;
  size_t trace = 0;
};

/// The `number`-th trace, from 1, of the function NAME, NAME:LINE or FILE:LINE. A method needs no
/// class if its own name is enough. For a function that was not traced itself, it counts the traces
/// in which that ran. Throws InputError.
FoundTrace findTrace(const Recording& run, std::string_view name, int number);

}  // namespace aglens::recording
