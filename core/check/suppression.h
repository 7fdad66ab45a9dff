#pragma once

#include "check/semantic_names.h"

namespace aglens::check {

/// Whether a context manager is known to swallow exceptions.
bool suppressesExceptions(const Model& model, const Node* context);

}  // namespace aglens::check
