#pragma once

#include <string>
#include <vector>

#include "recording/retraces.h"
#include "recording/totals.h"
#include "trace/rich_text.h"

// A recording's facts in words, for the findings, the command line and the window.

namespace aglens::recording {

/// "0.25 s", "12 s".
std::string secondsText(double seconds);
/// "python train.py --steps 30", quoted for a shell.
std::string commandLine(const Recording& run);
/// "It exited with status 1 after 3.2 s."
std::string describeEnding(const Recording& run);
/// "train.py:12", or "train.ipynb:cell 3:2". The path is relative to the program's folder if it
/// lies there.
std::string describeSite(const Recording& run, Site site);

/// `file`, `line` and in a notebook `cell`. The first two are null if there is no site.
Json locationAsJson(const Recording& run, Site site);

/// "`0.25`", "a `float32[16, 8]` tensor", "a list of 3 items".
RichText describeValue(const Value& value);
/// "`step` changed from `0` to `1`".
RichText describeChange(const ArgumentChange& change);
/// A few words for a list, such as "first call" or "step: 0 → 1".
std::string labelOf(const TraceReason& reason);
/// A sentence.
RichText explainReason(const TraceReason& reason);

/// "tf.cond", "Python, 6 iterations".
std::string labelOf(const Statement& statement, bool isLoop);
/// "converted", "runs eagerly".
std::string_view labelOf(Fate::Kind kind);
/// Why it was not converted, as a clause: "Keras calls it, and Keras does not convert it".
RichText explainUnconverted(const Recording& run, const Call& call);

/// A sentence on each thing that the recording lacks, and on each file that has changed since.
std::vector<RichText> caveatsOf(const Recording& run);
/// What the eager run showed. The recording must have a comparison.
RichText describeComparison(const Recording& run);

}  // namespace aglens::recording
