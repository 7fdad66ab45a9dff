#pragma once

#include "export/plain_calls.h"

// TensorFlow keeps a function as it was written beside its converted form, and an eager call runs
// the first. Converted code would turn `float(x)` into a tensor, and trace a loop over a dataset.
// So an exported function that may be called eagerly holds both.

namespace aglens::exporting {

/// False if the converted code is certain to do what the written code does.
bool conversionMatters(ExportedFunction& function, const PlainCalls& calls);

/// The `global` and `nonlocal` statements of a `def`'s own scope.
std::vector<const Node*> declarationsOf(const Node* definition);

/// Puts the converted code under `if not ag__executing_eagerly()`, so that the written body of a
/// `def` can follow it. The declarations of both move above that. A lambda gets both bodies at
/// once.
void guardConvertedBody(ExportedFunction& function, std::string_view operators);

}  // namespace aglens::exporting
