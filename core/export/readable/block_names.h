#pragma once

#include "export/exported_function.h"
#include "export/source_layout.h"

namespace aglens::exporting {

/// Names each helper after its statement and that statement's line, as in `if_12_body`, and gives
/// each block a heading that quotes its line.
void nameBlocks(ExportedFunction& function, const SourceLayout& layout);

}  // namespace aglens::exporting
