#pragma once

#include "export/package_export.h"

namespace aglens::exporting {

/// The list of checksums in an exported folder.
constexpr std::string_view kPackageListName = ".aglens-package";

/// Writes the files into a folder, which is made if need be, with a list of their checksums. No
/// file is replaced until all have been written. Then the unchanged files of an earlier export are
/// removed; the result names the changed ones, which stay. Throws InputError.
std::vector<Diagnostic> writePackageFolder(const Destination& destination,
                                           const std::vector<PackageFile>& files);

}  // namespace aglens::exporting
