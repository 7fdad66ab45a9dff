#pragma once

#include <functional>
#include <string>

#include "syntax/parsed_module.h"

namespace aglens::check {

struct CalleePlace {
  /// The file that defines it, which may be the caller's own.
  std::string path;
  /// The line of its `def`, or 0 if it is not found.
  int line = 0;
  /// Why not, as a sentence.
  std::string problem;
};

/// The function that the call at `offset` runs converted. An imported one is looked for below
/// `folder`. Use it under `withDeepStack`.
CalleePlace findCallee(const ModulePointer& module, uint32_t offset, const std::string& folder,
                       const std::function<bool()>& cancelled = {});

}  // namespace aglens::check
