#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace aglens::opgen {

/// Which of TensorFlow's generators to follow.
enum class Dialect { Tf219, Eager2018 };

inline constexpr std::array kDialects = {Dialect::Tf219, Dialect::Eager2018};

/// "2.19" or "eager-2018".
std::string_view dialectName(Dialect dialect);
/// Throws InputError for any other name.
Dialect dialectNamed(std::string_view name);

struct ApiDefFile {
  std::string path;
  std::string text;
};

/// What shapes the wrappers besides the ops' definitions.
struct Settings {
  Dialect dialect = Dialect::Tf219;
  /// Later files override earlier ones.
  std::vector<ApiDefFile> apiDefs;
  /// The ops whose functions get a leading underscore.
  std::vector<std::string> hidden;
  /// The C++ file that the module's docstring names, if any.
  std::string sourceFile;
  /// Leaves out the `RegisterShape` lines of eager-2018.
  bool requireShapes = false;
  /// The ops that the module holds; all of them if it is empty.
  std::vector<std::string> only;
};

}  // namespace aglens::opgen
