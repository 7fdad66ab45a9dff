#pragma once

#include "aglens/options.h"
#include "app/cli/command.h"

namespace aglens::cli {

/// `own`, followed by the flags that choose how to convert.
std::vector<Flag> withConversionFlags(std::vector<Flag> own);
/// Throws InputError.
Options conversionOptions(const Arguments& arguments);

Flag functionFlag(bool required);
Flag jobsFlag();
/// The value of --jobs, or the number of cores.
int jobCount(const Arguments& arguments);

}  // namespace aglens::cli
