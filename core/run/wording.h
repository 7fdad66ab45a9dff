#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "run/results.h"
#include "text/source_file.h"

// Puts results into words, for the window and the command line alike.

namespace aglens::run {

/// False for a place that is unknown, in another file, or in a call.
bool isInFile(const Site& site, const SourceFile& source);

/// "Python 3.12.1 (/usr/bin/python3) with TensorFlow 2.19.1".
std::string describe(const Environment& environment);
/// What the converted side is: "tf.function", or "converted" on the project's runtime.
std::string_view convertedSideName(const Environment& environment);
/// The verdict, with the stage and the place to blame.
RichText headline(const Comparison& comparison, const SourceFile& source);

/// "returns 3", "raises KeyError" or "did not finish in 30 s".
std::string briefly(const Outcome& outcome);
/// The same with the first line of an exception's message.
std::string inFull(const Outcome& outcome);
/// Says where two printed texts first differ; empty if they differ only in objects' addresses.
std::string outputDifference(std::string_view expected, std::string_view found);
/// The start of a long text, and the size of the rest.
std::string abridged(std::string_view text, size_t maxLines, size_t maxBytes);

/// "graph, tf.cond", or "Python, true 1 of 3 times".
std::string howItRan(const StatementRuns& runs);
/// "total: 0 → int32[]; n: 3".
std::string describeState(const StatementRuns& runs, const StatementRuns::Sample& sample);
/// Both in one line, to stand beside the source.
std::string marginNote(const StatementRuns& runs);

/// "line 7, in f", and the step that made the code, if one did.
RichText describe(const StackFrame& frame, const SourceFile& source);
/// Leaves out the frames of operators, which only lead to a line inside their own statement.
std::vector<StackFrame> withoutOperatorFrames(const std::vector<StackFrame>& frames);
RichText describe(const Drift& drift, const Environment& environment);

}  // namespace aglens::run
