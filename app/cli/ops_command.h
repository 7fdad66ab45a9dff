#pragma once

#include "app/cli/command.h"

namespace aglens::cli {

Command opsCommand();

}  // namespace aglens::cli
