#include "app/cli/command.h"
#include "app/cli/ops_command.h"

namespace aglens::cli {

std::vector<Command> commands() {
  return {opsCommand()};
}

}  // namespace aglens::cli
