#pragma once

#include <QString>

#include "tests/support/needs.h"

namespace aglens::test {

/// CPython 3.12 with TensorFlow 2.19.1, or an empty string if there is none.
inline QString tensorFlowPython() {
  return qEnvironmentVariable("AGLENS_TEST_PYTHON");
}

/// The same for CPython 3.9 with TensorFlow 2.10.
inline QString oldestTensorFlowPython() {
  return qEnvironmentVariable("AGLENS_TEST_OLDEST_PYTHON");
}

}  // namespace aglens::test

/// Skips the current test unless there is a tensorFlowPython().
#define AGLENS_NEED_TENSORFLOW()                                                            \
  do {                                                                                      \
    if (aglens::test::tensorFlowPython().isEmpty()) {                                       \
      AGLENS_SKIP("needs $AGLENS_TEST_PYTHON to name CPython 3.12 with TensorFlow 2.19.1"); \
    }                                                                                       \
  } while (false)
