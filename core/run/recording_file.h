#pragma once

#include <string>

#include "recording/eager_steps.h"

// What aglens itself writes into a recording, before and after Python does.

namespace aglens::run {

/// As the header and the recorder take it.
Json detailAsJson(const recording::Detail& detail);
/// Throws InputError if the file is there, and is no recording.
void requireReplaceable(const std::string& path);
void appendEvent(const std::string& path, const Json& event);
/// Copies the wished steps from the recording of an eager run.
void appendEagerSteps(const std::string& path, const std::vector<recording::EagerWish>& wishes,
                      const std::string& eagerPath);

}  // namespace aglens::run
