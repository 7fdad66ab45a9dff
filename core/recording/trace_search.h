#pragma once

#include "recording/recording.h"

namespace aglens::recording {

struct FoundTrace {
  size_t function = 0;
  size_t trace = 0;
};

/// The `number`-th trace, from 1, of the function that is called `name` or whose dotted name ends
/// in it. For a function that was not traced itself, it counts the traces in which that ran.
/// "NAME:LINE" tells apart two of one name. Throws InputError.
FoundTrace findTrace(const Recording& run, const std::string& name, int number);

}  // namespace aglens::recording
