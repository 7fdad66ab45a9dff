#pragma once

#include "app/cli/command.h"

namespace aglens::cli {

Command checkCommand();

}  // namespace aglens::cli
