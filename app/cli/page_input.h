#pragma once

#include "app/cli/command.h"
#include "app/cli/report.h"

namespace aglens::cli {

/// If the input of `export` is a recording, a lesson or a course, it writes its page and gives
/// true. Throws InputError, also if the flags ask for anything else of such an input.
bool exportPageOfInput(const Arguments& arguments, Report& report);

}  // namespace aglens::cli
