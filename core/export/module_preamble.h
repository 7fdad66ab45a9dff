#pragma once

#include <optional>

#include "aglens/versions.h"
#include "export/module_export.h"

namespace aglens::exporting {

/// The file from which a package's modules import `ag__`, unless they import TensorFlow.
constexpr std::string_view kSharedRuntimeFile = "_aglens_runtime.py";

// These two follow the name of the operators, as in `ag__REQUESTED`. They are not its attributes,
// since in code that TensorFlow converts once more, `ag__` is TensorFlow's own.

/// `tf.executing_eagerly`.
constexpr std::string_view kEagerTestName = "executing_eagerly";
/// The readable style's name for the options that most functions have.
constexpr std::string_view kUsualOptionsName = "REQUESTED";
/// The arguments of that `ConversionOptions`, as AutoGraph writes them.
constexpr std::string_view kUsualOptions =
    "recursive=True, user_requested=True, optional_features=(), internal_convert_user_code=True";

struct PreambleNeeds {
  /// What the module calls AutoGraph's operators.
  std::string_view name;
  std::string_view stage;
  Runtime runtime = Runtime::Either;
  /// Whether any function asks for `executing_eagerly`.
  bool testsForGraphs = false;
  bool namesUsualOptions = false;
  /// How many folders up the shared runtime is. Unset if the module is to hold its own.
  std::optional<int> foldersUp;
  Versions versions{};
};

/// The top-level code that binds a name to AutoGraph's operators in an exported module.
struct ModulePreamble {
  /// It comes before the first converted function.
  std::string opening;
  /// The Python runtime, which is long and so ends the file. May be empty.
  std::string ending;
};

ModulePreamble modulePreamble(const PreambleNeeds& needs);

/// The text of `kSharedRuntimeFile`.
std::string sharedRuntime(Runtime runtime);

/// Whether `text` holds such a preamble.
bool hasModulePreamble(std::string_view text);

}  // namespace aglens::exporting
