#pragma once

#include "recording/recording.h"
#include "run/trial.h"

// The recording of the converted side, and the findings in it.

namespace aglens::run {

/// Writes the header, to which the harness appends.
void beginRecording(const std::string& path, const Request& request, const Environment& environment,
                    const recording::Detail& detail);

/// Its files are those of `functions`, so that its locations are the comparison's. It is null if
/// the user's code has removed or damaged the file.
std::shared_ptr<const recording::Recording> readTrialRecording(const std::string& path,
                                                               ReachedFunctions& functions,
                                                               const Trial& eager,
                                                               const Trial& converted);

std::vector<RunFinding> findingsOf(const Trial& converted);

/// The finding on the exception that ended a call, if the recording has one.
std::optional<RunFinding> findingOnException(const Trial& converted, size_t call);

/// Lists `cause` among the findings as such, and gives its line, its message and its remedy.
Blame blameFinding(RunFinding cause, std::vector<RunFinding>& findings);

}  // namespace aglens::run
