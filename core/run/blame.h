#pragma once

#include "run/trials.h"

namespace aglens::run {

struct PassSearch {
  /// Nothing if the converted code, run eagerly, agrees with the original.
  std::optional<Blame> blame;
  /// Whether they differ while none of the user's functions is converted.
  bool inLibrary = false;
  /// The call that the blame is for.
  size_t call = 0;
};

/// Runs the code of each stage eagerly, to find the pass that makes `converted` differ.
PassSearch searchPasses(Trials& trials, const Trial& eager, const Trial& converted);

}  // namespace aglens::run
