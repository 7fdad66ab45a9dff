#pragma once

#include <memory>

#include "opgen/definitions.h"
#include "opgen/settings.h"
#include "trace/trace.h"

namespace aglens::opgen {

std::unique_ptr<Trace> traceOp(std::shared_ptr<const Definitions> definitions, size_t op,
                               const Settings& settings);

}  // namespace aglens::opgen
