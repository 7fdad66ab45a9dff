#pragma once

#include "recording/recording.h"
#include "run/comparison.h"

namespace aglens::run {

/// Makes the calls under `tf.function` and then eagerly, and saves a recording of both for the
/// replay. Only another recording is replaced, and only once the new one is whole. Throws as
/// `compare` does.
void recordCalls(Interpreter& interpreter, const Request& request, const recording::Detail& detail,
                 const std::string& path, const std::stop_token& stop = {});

}  // namespace aglens::run
