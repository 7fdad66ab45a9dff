#pragma once

#include "opgen/wrapper.h"

namespace aglens::opgen {

void writeDocstring(Wrapper& out);

}  // namespace aglens::opgen
