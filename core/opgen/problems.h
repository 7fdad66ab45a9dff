#pragma once

#include <vector>

#include "text/diagnostic.h"

namespace aglens::opgen {

/// An op with an error gets no wrapper. One with a warning gets what TensorFlow would write.
struct Problems {
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;

  Problems& operator+=(const Problems& more) {
    errors.insert(errors.end(), more.errors.begin(), more.errors.end());
    warnings.insert(warnings.end(), more.warnings.begin(), more.warnings.end());
    return *this;
  }
};

}  // namespace aglens::opgen
