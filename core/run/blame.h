#pragma once

#include "run/trials.h"

namespace aglens::run {

struct PassSearch {
  /// Nothing if the converted code, run eagerly, agrees with the original.
  std::optional<Blame> blame;
  /// Whether they differ while none of the user's functions is converted.
  bool inLibrary = false;
};

/// Runs the code of each stage eagerly, to find the pass that makes `converted` differ.
PassSearch searchPasses(Trials& trials, const Trial& eager, const Trial& converted);

}  // namespace aglens::run
