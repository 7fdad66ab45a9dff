#pragma once

#include <cstdint>

namespace aglens {

/// The identity of a node. It lasts from the step that makes the node to the end of the trace.
enum class NodeId : uint32_t { None = 0 };

}  // namespace aglens
