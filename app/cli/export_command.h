#pragma once

#include "app/cli/command.h"

namespace aglens::cli {

Command exportCommand();

}  // namespace aglens::cli
