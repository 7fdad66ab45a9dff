#pragma once

#include <deque>

#include "export/plain_calls.h"
#include "export/source_layout.h"

namespace aglens::exporting {

/// Changes the trees of a module's converted functions so that they are easier to read, and do
/// the same. Lines are wrapped later, as they are written.
void makeReadable(std::deque<ExportedFunction>& functions, const PlainCalls& calls,
                  const SourceLayout& layout);

}  // namespace aglens::exporting
