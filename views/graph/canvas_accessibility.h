#pragma once

namespace aglens::views {

/// From now on, a screen reader finds each block of a GraphCanvas as a child of it.
void makeCanvasBlocksAccessible();

}  // namespace aglens::views
