#pragma once

#include "app/cli/command.h"

namespace aglens::cli {

Command listCommand();
Command convertCommand();
Command dumpCommand();
Command traceCommand();

}  // namespace aglens::cli
