#pragma once

#include "app/window/files/files.h"
#include "app/window/recording/open_recording.h"

namespace aglens::window {

/// Converts each file that opens with the features and versions of its pyproject.toml, so that the
/// steps on show are those that its findings name. Those that the user has chosen win.
void followProjectOptions(Document& document, const Files& files, const OpenRecording& recording);

}  // namespace aglens::window
