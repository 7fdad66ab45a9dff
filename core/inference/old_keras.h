#pragma once

#include <vector>

#include "syntax/parsed_module.h"

namespace aglens::inference {

/// Whether a program that runs these modules must use what is not there beside Keras 3.
bool needsOldKeras(const std::vector<syntax::ModulePointer>& modules);

}  // namespace aglens::inference
