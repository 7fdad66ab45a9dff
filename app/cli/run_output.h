#pragma once

#include <string>

#include "run/comparison.h"
#include "run/pasted_traceback.h"

namespace aglens::cli {

std::string comparisonAsText(const run::Comparison& comparison, const SourceFile& source);
std::string comparisonAsJson(const run::Comparison& comparison, const SourceFile& source);
/// What follows the error's own line.
std::string runErrorAsText(const run::RunError::Details& details, const SourceFile& source);

std::string pastedFrameAsText(const run::PastedFrame& frame, const SourceFile& source);
std::string pastedFrameAsJson(const run::PastedFrame& frame, const SourceFile& source);

}  // namespace aglens::cli
