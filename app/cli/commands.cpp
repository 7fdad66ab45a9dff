#include "app/cli/check_command.h"
#include "app/cli/command.h"
#include "app/cli/conversion_commands.h"
#include "app/cli/export_command.h"
#include "app/cli/lesson_command.h"
#include "app/cli/ops_command.h"
#include "app/cli/run_command.h"

namespace aglens::cli {

std::vector<Command> commands() {
  // clang-format off
  return {
      listCommand(),
      convertCommand(),
      dumpCommand(),
      traceCommand(),
      exportCommand(),
      runCommand(),
      tracebackCommand(),
      checkCommand(),
      opsCommand(),
      lessonCommand(),
  };
  // clang-format on
}

}  // namespace aglens::cli
