#include "syntax/function_reader.h"

namespace aglens {

Node* readAsAutoGraphDoes(const ParsedModule& /*module*/, const FunctionEntry& function,
                          Tree& tree) {
  return tree.copy(function.node);
}

}  // namespace aglens
