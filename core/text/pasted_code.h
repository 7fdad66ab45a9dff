#pragma once

#include <string>
#include <string_view>

namespace aglens {

/// Makes a module of code that was copied from inside a class, a session or a web page. It drops
/// the first line's indentation from all lines, `>>>` and `In [1]:` prompts, and Markdown fences;
/// a session's output becomes comments. Each line keeps its number. Other text is left as it is.
std::string tidyPastedCode(std::string_view text);

}  // namespace aglens
