#include "export/module_preamble.h"

#include <fmt/core.h>

#include "pipeline/stages.h"
#include "syntax/version_table.h"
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

// All of this code adds only names that start as that of the operators to the user's globals, and
// uses none of those, since they may hide any builtin.

constexpr std::string_view kFromTensorFlow =
    R"(from tensorflow.python.autograph.impl import api as {0}
{0} = {0}.PyToTF().get_extra_locals()["ag__"]
)";
constexpr std::string_view kTestForGraphs =
    "{0}.executing_eagerly = __import__(\"tensorflow\").executing_eagerly\n";

// A function keeps the runtime's names apart from the user's.
constexpr std::string_view kPythonRuntime = R"(def {0}in_python():
{1}
    return types.SimpleNamespace(**locals())
)";

constexpr std::string_view kFromEndOfFile =
    R"(def {0}():  # The Python runtime ends this file. Its `def` is compiled, but has not run yet.
    import builtins, inspect, linecache, types
    code = inspect.currentframe().f_back.f_code
    if "{0}in_python" not in code.co_names:  # IPython compiles one statement at a time.
        code = builtins.compile("".join(linecache.getlines(code.co_filename)), "cell", "exec")
    functions = {{each.co_name: each for each in code.co_consts if inspect.iscode(each)}}
    return types.FunctionType(functions["{0}in_python"], builtins.globals())()
{0} = {0}()
)";

constexpr std::string_view kFromPackage = R"(try:
    from {1}{2} import ag__{3}
except ImportError:  # This file was not imported as a part of its package.
    {0} = __import__("os").path.realpath(__file__ + "{4}/{2}.py")
    {0} = __import__("runpy").run_path({0})["ag__"]
)";

std::string indented(std::string_view code) {
  std::string text;
  for (const std::string_view line : text::linesOf(code)) {
    if (line.empty() && text.ends_with("\n\n")) continue;
    text.append(line.empty() ? "" : "    ").append(line).append("\n");
  }
  return text;
}

/// `fromPython` is the code that binds the name without TensorFlow.
std::string bindingCode(const PreambleNeeds& needs, const std::string& fromPython) {
  if (needs.runtime == Runtime::Python) return fromPython;
  std::string code = fmt::format(kFromTensorFlow, needs.name);
  if (needs.runtime == Runtime::TensorFlow) return code;
  if (needs.testsForGraphs) code += fmt::format(kTestForGraphs, needs.name);
  return fmt::format("try:\n{}except ImportError:\n{}", indented(code), indented(fromPython));
}

std::string importOfSharedRuntime(std::string_view name, int foldersUp) {
  std::string way;
  for (int level = 0; level <= foldersUp; ++level) way += "/..";
  return fmt::format(kFromPackage, name, std::string(foldersUp + 1, '.'),
                     kSharedRuntimeFile.substr(0, kSharedRuntimeFile.rfind('.')),
                     name == "ag__" ? "" : fmt::format(" as {}", name), way);
}

std::string runtimeFunction(std::string_view name) {
  return fmt::format(kPythonRuntime, name, indented(pythonRuntime()));
}

}  // namespace

ModulePreamble modulePreamble(const PreambleNeeds& needs) {
  ModulePreamble code{std::string(kPreambleOpening)};
  code.opening +=
      fmt::format("# Each function marked `{}.autograph_artifact` is converted as in {}{}.\n",
                  needs.name, syntax::describeVersions(needs.versions),
                  needs.stage == pipeline::nameOf(pipeline::StageId::Output)
                      ? ""
                      : fmt::format(",\n# as far as the stage `{}`", needs.stage));
  code.opening += needs.foldersUp ? importOfSharedRuntime(needs.name, *needs.foldersUp)
                                  : bindingCode(needs, fmt::format(kFromEndOfFile, needs.name));
  if (needs.testsForGraphs) {
    code.opening +=
        needs.runtime == Runtime::TensorFlow
            ? fmt::format("from tensorflow import {1} as {0}{1}\n", needs.name, kEagerTestName)
            : fmt::format("{0}{1} = {0}.{1}\n", needs.name, kEagerTestName);
  }
  if (needs.namesUsualOptions) {
    code.opening += fmt::format("{0}{1} = {0}.ConversionOptions(\n    {2}\n)\n", needs.name,
                                kUsualOptionsName, kUsualOptions);
  }
  code.opening.append(kPreambleClosing).append("\n\n");
  if (!needs.foldersUp && needs.runtime != Runtime::TensorFlow) {
    code.ending =
        fmt::format("\n\n# ---- Added by aglens: the Python runtime ----\n{}\n\ndel {}in_python\n",
                    runtimeFunction(needs.name), needs.name);
  }
  return code;
}

std::string sharedRuntime(Runtime runtime) {
  return fmt::format(
      "{}# The converted modules of this package import `ag__` from here.\n\n\n{}\n\n{}",
      kPreambleOpening, runtimeFunction("ag__"),
      bindingCode({.name = "ag__", .runtime = runtime, .testsForGraphs = true},
                  "ag__ = ag__in_python()\n"));
}

bool hasModulePreamble(std::string_view text) {
  return text.find(kPreambleOpening) != std::string_view::npos;
}

}  // namespace aglens::exporting
