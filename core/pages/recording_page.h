#pragma once

#include "pages/conversion_data.h"
#include "program/recorded/recorded_run.h"

namespace aglens::pages {

/// One page for a bug report: how the program ended, the findings, each conversion step by step,
/// and the graphs. It lists what it holds of the user's, and has none of the replay's variables.
std::string recordingPage(const program::RecordedRun& recorded, const Progress& progress = {});

/// A sentence for whoever has just exported one.
constexpr std::string_view kRecordingPageAdvice =
    "The page holds parts of your code and some of your values. Read its tab \"What it holds\" "
    "before you share it.";

}  // namespace aglens::pages
