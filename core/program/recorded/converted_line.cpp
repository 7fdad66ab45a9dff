#include "program/recorded/converted_line.h"

#include <algorithm>

#include "text/words.h"

namespace aglens::program {

NodeId statementOfGeneratedLine(const recording::Conversion& conversion, int line,
                                const trace::FrameIndex& output) {
  // TensorFlow puts the function into two factories, so it is indented twice.
  constexpr std::string_view kIndentation = "        ";
  const std::vector<std::string_view> lines = text::split(conversion.generated, '\n');
  const auto first = std::ranges::find_if(
      lines, [&](std::string_view each) { return each.starts_with(kIndentation); });
  const auto own = static_cast<int>(line - (first - lines.begin()));
  if (line < 1 || line > std::ssize(lines) || own < 1 || own > output.lineCount())
    return NodeId::None;
  const bool isSame = output.code(own).of(output.text()) == text::trimmed(lines[line - 1]);
  return isSame ? output.owner(own) : NodeId::None;
}

}  // namespace aglens::program
