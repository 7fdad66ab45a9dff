#pragma once

#include "app/cli/command.h"

namespace aglens::cli {

Command runCommand();
Command tracebackCommand();

}  // namespace aglens::cli
