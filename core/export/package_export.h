#pragma once

#include <filesystem>

#include "export/destination.h"
#include "export/module_export.h"

namespace aglens::exporting {

/// One entry of an exported folder.
struct PackageFile {
  enum class Kind : uint8_t { Written, Copied, Link, Folder };

  Kind kind = Kind::Copied;
  /// From the top of the folder.
  std::filesystem::path name;
  /// The file whose permissions it gets, and if it is copied its bytes. May be empty.
  std::filesystem::path original;
  /// What is written, or where a link leads.
  std::string text;
};

struct PackageRequest {
  /// It names no function.
  ModuleRequest modules;
  bool withSourceMaps = false;
  /// Hears how many of the modules are done.
  std::function<void(int done, int total)> progressed;
};

struct ExportedPackage {
  /// Each folder comes before what it holds.
  std::vector<PackageFile> files;
  ModuleOutcome outcome;
};

/// What the folder `destination.input` becomes at `destination.path`: its Python files exported as
/// modules of one program, and its other files as they are. It writes nothing. Throws InputError.
ExportedPackage exportPackage(const Destination& destination, const PackageRequest& request);

}  // namespace aglens::exporting
