#include "app/cli/command.h"

namespace aglens::cli {

std::vector<Command> commands() {
  return {};
}

}  // namespace aglens::cli
