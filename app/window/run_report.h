#pragma once

#include <QString>

#include "run/pasted_traceback.h"
#include "run/results.h"
#include "views/source_editor.h"

namespace aglens {

/// Results as rich text. Its "site:N" links are indexes into `sites`.
struct RunReport {
  QString html;
  std::vector<run::Site> sites;
  std::vector<LineNote> notes;
  std::optional<run::Site> blamed;
};

RunReport reportComparison(const run::Comparison& comparison, const SourceFile& source);
RunReport reportTraceback(const std::vector<run::PastedFrame>& frames, const SourceFile& source);
RunReport reportProblem(const Diagnostic& problem);

}  // namespace aglens
