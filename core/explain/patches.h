#pragma once

#include "pipeline/recording.h"
#include "trace/patches.h"

namespace aglens::explain {

/// Plays the journal from its start, and prints only the statements that hold an edited field.
void forEachPatchOf(pipeline::Recording& recording, const trace::PatchVisitor& visit);

}  // namespace aglens::explain
