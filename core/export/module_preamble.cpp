#include "export/module_preamble.h"

#include <fmt/core.h>

#include "pipeline/stages.h"
#include "text/words.h"

namespace aglens {

/// Embedded by the build: a module that serves as `ag__` without TensorFlow.
std::string_view pythonRuntime();

}  // namespace aglens

namespace aglens::exporting {
namespace {

constexpr std::string_view kPreambleOpening =
    "# ---- Added by aglens: AutoGraph's operators ----\n";
constexpr std::string_view kPreambleClosing = "# ---- End of AutoGraph's operators ----\n";

constexpr std::string_view kTensorFlowLoader = R"(def {0}from_tensorflow():
    from tensorflow.python.autograph.impl import api

    return api.PyToTF().get_extra_locals()["ag__"]


)";

// A function keeps the runtime's names apart from the user's.
constexpr std::string_view kPythonLoader = R"(def {0}in_python():
{1}
    return types.SimpleNamespace(**locals())


)";

constexpr std::string_view kEitherChoice = R"(try:
    {0} = {0}from_tensorflow()
except ImportError:
    {0} = {0}in_python()
del {0}from_tensorflow, {0}in_python
)";

constexpr std::string_view kOnlyChoice = "{0} = {0}{1}()\ndel {0}{1}\n";

std::string indentedRuntime() {
  std::string text;
  for (const std::string_view line : text::linesOf(pythonRuntime())) {
    if (line.empty() && text.ends_with("\n\n")) continue;
    text.append(line.empty() ? "" : "    ").append(line).append("\n");
  }
  return text;
}

}  // namespace

std::string modulePreamble(std::string_view name, std::string_view stage, Runtime runtime) {
  std::string text(kPreambleOpening);
  text += fmt::format(
      "# Each function marked `{}.autograph_artifact` is converted as in TensorFlow 2.19{}.\n\n\n",
      name,
      stage == pipeline::nameOf(pipeline::StageId::Output)
          ? ""
          : fmt::format(",\n# as far as the stage `{}`", stage));
  if (runtime != Runtime::Python) text += fmt::format(kTensorFlowLoader, name);
  if (runtime != Runtime::TensorFlow) text += fmt::format(kPythonLoader, name, indentedRuntime());
  text += runtime == Runtime::Either
              ? fmt::format(kEitherChoice, name)
              : fmt::format(kOnlyChoice, name,
                            runtime == Runtime::Python ? "in_python" : "from_tensorflow");
  return text.append(kPreambleClosing).append("\n\n");
}

bool hasModulePreamble(std::string_view text) {
  return text.find(kPreambleOpening) != std::string_view::npos;
}

}  // namespace aglens::exporting
