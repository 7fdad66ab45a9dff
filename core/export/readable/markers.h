#pragma once

#include <unordered_set>

#include "export/exported_function.h"

namespace aglens::exporting {

/// Where converted code may meet `ag__.Undefined`, the marker that `ag__.ld` looks for.
struct Markers {
  /// The Names that may hold it when they are read.
  std::unordered_set<const Node*> reads;
  /// Whether one may get past `ag__.ld`, into a call or an outer variable, and so anywhere.
  bool escape = false;
};

/// It follows the converted code, and not the user's, since AutoGraph may lose an assignment. The
/// result holds whether the conditions and the loops are Python's or a graph's.
Markers findMarkers(ExportedFunction& function);

}  // namespace aglens::exporting
