#pragma once

#include <string>

#include "app/window/shell/tasks.h"
#include "pages/conversion_data.h"

namespace aglens::window {

/// With a rule that makes a browser draw `->` as the two characters.
std::string withoutLigatures(std::string svg);

/// At twice the picture's size, for slides, unless that would be huge. Throws InputError.
std::string svgAsPng(const std::string& svg);

/// Shows how far a page has come, and stops it when the user cancels.
pages::Progress pageProgress(const Tasks::Progress& progress);

}  // namespace aglens::window
