#pragma once

#include <set>

#include "export/module_export.h"
#include "semantic/model.h"

namespace aglens::exporting {

/// The functions that a file uses as values, by where they go.
struct HandedOn {
  /// Given to `tf.autograph.to_graph` or `to_code`.
  std::set<const Node*> toAutoGraph;
  /// Given to, or decorated by, code that is neither exported nor of a well-known library.
  std::set<const Node*> toOtherFiles;
  /// Stored under the key "__call__", as for `type(name, bases, members)`.
  std::set<const Node*> toClassMembers;
  /// Given to Keras, or the `__call__` of a class that derives from one of its own; and those that
  /// these call.
  std::set<const Node*> toKeras;
  /// Special methods such as `__bool__`, which Python calls with no call in the code; and those
  /// that these call.
  std::set<const Node*> toPython;
  /// Stored, or given to anything but TensorFlow, or called by Keras, so that inference may miss
  /// a call; and those that these call.
  std::set<const Node*> outOfSight;
};

/// `isExported` is empty for a file that is exported alone. Use it under `withDeepStack`.
HandedOn findHandedOn(const semantic::Model& model, const ExportedPaths& isExported);

/// Whether the file names a way to run the Python function of a `tf.function` or a Keras step.
bool mayTurnGraphsOff(const syntax::ParsedModule& module);

}  // namespace aglens::exporting
