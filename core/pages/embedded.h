#pragma once

#include <string_view>

// Files of resources/, which the build embeds. The colours are the window's.

namespace aglens {

std::string_view pageMarkup();
std::string_view pageLightColors();
std::string_view pageDarkColors();
std::string_view pageStageColors();

std::string_view steppingPageBody();
std::string_view steppingPageStyle();
std::string_view steppingPageScript();

std::string_view recordingPageBody();
std::string_view recordingPageStyle();
std::string_view recordingPageScript();

std::string_view coursePageBody();
std::string_view coursePageStyle();
std::string_view coursePageScript();

}  // namespace aglens
