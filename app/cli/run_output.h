#pragma once

#include <string>

#include "run/pasted_traceback.h"
#include "run/results.h"

namespace aglens::cli {

std::string comparisonAsText(const run::Comparison& comparison, const SourceFile& source);
std::string comparisonAsJson(const run::Comparison& comparison, const SourceFile& source);

std::string pastedFrameAsText(const run::PastedFrame& frame, const SourceFile& source);
std::string pastedFrameAsJson(const run::PastedFrame& frame, const SourceFile& source);

}  // namespace aglens::cli
