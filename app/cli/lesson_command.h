#pragma once

#include "app/cli/command.h"

namespace aglens::cli {

Command lessonCommand();

}  // namespace aglens::cli
