#pragma once

#include <string>
#include <string_view>

#include "recording/eager_steps.h"
#include "run/child_process.h"
#include "run/recorder.h"

// What aglens itself writes into a recording, before and after Python does.

namespace aglens::run {

/// As the header and the recorder take it.
Json detailAsJson(const recording::Detail& detail);
/// The first line of a recording.
std::string headerLine(const RecordRequest& request, const std::string& folder,
                       const std::string& python, std::string_view pythonVersion);
/// Two programs must not write to one recording. The lock lasts as long as the descriptor.
/// Throws InputError if another has it.
Descriptor lockRecording(const std::string& path);
/// Throws InputError if the file is there, and is no recording.
void requireReplaceable(const std::string& path);
void appendEvent(const std::string& path, const Json& event);
/// Copies the wished steps from the recording of an eager run.
void appendEagerSteps(const std::string& path, const std::vector<recording::EagerWish>& wishes,
                      const std::string& eagerPath);

}  // namespace aglens::run
