#pragma once

#include "app/cli/command.h"
#include "recording/recording.h"

namespace aglens::cli {

/// Throws InputError.
inline recording::Detail detailFrom(const Arguments& arguments) {
  const recording::Detail usual;
  return {arguments.number("--detail-traces", 0).value_or(usual.traces),
          arguments.number("--detail-iterations", 1).value_or(usual.iterations),
          arguments.number("--detail-steps", 1).value_or(usual.steps)};
}

}  // namespace aglens::cli
