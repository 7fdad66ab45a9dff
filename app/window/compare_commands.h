#pragma once

#include <string>

#include "views/program.h"

namespace aglens {

class MainWindow;

/// Puts the current entry, as another text, kind or options give it, beside the document's own run.
void compareWithRun(MainWindow& window, const std::string& name, const SourcePointer& source,
                    const DocumentKind& kind, const Options& options);

}  // namespace aglens
