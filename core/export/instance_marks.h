#pragma once

#include <vector>

#include "export/function_body.h"
#include "syntax/parsed_module.h"

// To call an object, AutoGraph looks for the mark of converted code on the object, and not on its
// `__call__`. So a class whose `__call__` may be converted gains a property that passes the mark
// on.

namespace aglens::exporting {

/// `converted` holds the module's converted functions. `mayBeReplaced` says
/// whether to mark a class that may get a converted function as its `__call__` in any other way.
/// Use it under `withDeepStack`.
std::vector<SourceEdit> instanceMarks(const syntax::ParsedModule& module,
                                      const SourceLayout& layout,
                                      const std::vector<const Node*>& converted,
                                      bool mayBeReplaced);

}  // namespace aglens::exporting
