#pragma once

#include "graph/boxes.h"

namespace aglens::graph {

/// Gives each box its title and its subtitle, which are short and on one line.
void labelBoxes(Boxes& boxes, const recording::Recording& run, CodeOutline& code);

/// "line 7" in the file of the traced function, and "engine.py:20" in another.
std::string nameOfLine(const recording::Recording& run, size_t trace, Site site);

}  // namespace aglens::graph
