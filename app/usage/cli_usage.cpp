#include "app/usage/cli_usage.h"

#include <array>

#include <fmt/core.h>

#include "check/rule.h"
#include "opgen/settings.h"
#include "recording/recording.h"
#include "text/near_names.h"

namespace aglens::usage {
namespace {

template <typename Meaning>
struct Choice {
  std::string_view name;
  Meaning meaning;
};

constexpr auto kExportFormats = std::to_array<Choice<ExportFormat>>({
    {"module", ExportFormat::Module},
    {"stages", ExportFormat::Stages},
    {"html", ExportFormat::Html},
    {"trace", ExportFormat::Trace},
    {"source-map", ExportFormat::SourceMap},
    {"tree", ExportFormat::Tree},
    {"flow-graph", ExportFormat::FlowGraph},
    {"before-after", ExportFormat::BeforeAfter},
    {"all-stages", ExportFormat::AllStages},
});

constexpr auto kRuntimes = std::to_array<Choice<exporting::Runtime>>({
    {"either", exporting::Runtime::Either},
    {"tensorflow", exporting::Runtime::TensorFlow},
    {"python", exporting::Runtime::Python},
});

constexpr auto kStyles = std::to_array<Choice<exporting::Style>>({
    {"exact", exporting::Style::Exact},
    {"readable", exporting::Style::Readable},
});

std::vector<std::string> namesOf(const auto& choices) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.emplace_back(choice.name);
  return names;
}

Value pythonPath(std::string name = "FILE") {
  return path(std::move(name), {".py", ".ipynb"});
}

Operand pythonFiles() {
  return {pythonPath(), "Python files or notebooks; - is standard input", true};
}

Flag functionFlag(const std::string& help) {
  return {{"--function"},
          freeText("NAME"),
          help + ": NAME, NAME:LINE or 'NAME:cell N', as `list` shows"};
}

Flag jobsFlag() {
  return {{"-j", "--jobs"},
          freeText("N"),
          "Use N threads (default: one for each core); the output does not change"};
}

Flag jsonFlag(std::string help) {
  return {{"--json"}, {}, std::move(help)};
}

Flag required(Flag flag) {
  flag.required = true;
  return flag;
}

Flag repeatable(Flag flag) {
  flag.repeatable = true;
  return flag;
}

Usage listUsage() {
  return {"list", "List the functions of each file, and whether AutoGraph converts them",
          pythonFiles(), withConversionFlags({jobsFlag()})};
}

Usage convertUsage() {
  return {
      "convert", "Print the code that AutoGraph generates", pythonFiles(),
      withConversionFlags(
          {functionFlag("Convert only this function"),
           stageFlag("Print the code at this stage, which is named after the pass that made it"),
           {{"--step"},
            freeText("N"),
            "Print the code after this conversion step, as `trace` numbers them; 0 is the start"},
           jobsFlag()})};
}

Usage dumpUsage() {
  return {"dump", "Print every stage and the results of AutoGraph's analyses, as JSON",
          pythonFiles(), withConversionFlags({jobsFlag()})};
}

Usage traceUsage() {
  return {"trace",
          "Print the conversion steps of one function, each with its reason",
          {pythonPath(), "A Python file or a notebook; - is standard input"},
          withConversionFlags({required(functionFlag("The function")),
                               jsonFlag("Print one JSON object for each step")})};
}

Usage exportUsage() {
  return {
      "export",
      "Write a conversion as a runnable module, a web page, a diagram or data",
      {path("FILE", {".py", ".ipynb", ".json", ".aglens", ".lesson"}),
       "A Python file, a notebook, an exported trace file, or for `module` a folder; for `html` "
       "also a recording, a lesson, a folder of lessons or `builtin:course`; - is standard input"},
      withConversionFlags(
          {required({{"--format"},
                     oneOf("NAME", namesOf(kExportFormats)),
                     "What to write (pictures are SVG, but a control-flow graph is DOT)"}),
           required({{"-o", "--output"},
                     path("PATH"),
                     "The file to write, or the folder for `stages` or a package; - is standard "
                     "output"}),
           repeatable(functionFlag("The function (only a module may have several)")),
           stageFlag("The stage to export, or the one at which a page or a trace file opens"),
           {{"--step"},
            freeText("N"),
            "The conversion step to export, or the one at which a page or a trace file opens"},
           {{"--force"}, {}, "Replace files even if you wrote or edited them"},
           {{"--runtime"},
            oneOf("NAME", namesOf(kRuntimes)),
            "Where a module gets AutoGraph's operators, `ag__` (default: either)"},
           {{"--as-tensorflow"},
            {},
            "Convert exactly the functions of a module that TensorFlow would convert"},
           {{"--style"},
            oneOf("NAME", namesOf(kStyles)),
            "How a module's converted code is written (default: exact)"},
           {{"--source-map"}, {}, "Write a source map beside each module, as NAME.py.map"},
           {{"--boilerplate"}, {}, "Keep the boilerplate in `before-after` and `all-stages`"},
           {{"--expressions"}, {}, "Draw the tree's expressions as well as its statements"}})};
}

Flag pythonFlag() {
  return {{"--python"},
          path("EXE"),
          "The interpreter (default: $AGLENS_PYTHON, the active environment's, or python3)"};
}

std::vector<Flag> withDetailFlags(std::vector<Flag> flags) {
  const recording::Detail usual;
  const auto add = [&](const char* name, std::string_view help, int standard) {
    flags.push_back({{name}, freeText("N"), fmt::format("{} (default: {})", help, standard)});
  };
  add("--detail-traces", "Record the steps and the ops of each function's first N traces",
      usual.traces);
  add("--detail-iterations", "Record the first N and the last N iterations of a loop",
      usual.iterations);
  add("--detail-steps", "Record the first N steps of a trace, and its last ones", usual.steps);
  return flags;
}

Usage runUsage() {
  return {
      "run",
      "Make calls eagerly and under tf.function, and find where they differ",
      {pythonPath(), "The Python file or notebook to run; - is standard input"},
      withDetailFlags(withConversionFlags(
          {required(repeatable({{"--call"},
                                freeText("EXPR"),
                                "A call, such as 'f(tf.constant(3))'; several are made in order"})),
           repeatable({{"--setup"},
                       freeText("CODE"),
                       "Python statements to run in the file's namespace before the calls"}),
           {{"--args"},
            freeText("TEXT"),
            "Command-line arguments for the file itself, such as '--size 8'"},
           {{"--function"},
            freeText("NAME"),
            "Which definition to call if a notebook has several, such as 'f:cell 3' (default: the "
            "last)"},
           pythonFlag(),
           {{"--no-tensorflow"}, {}, "Use aglens's own runtime, even if TensorFlow is installed"},
           {{"--timeout"}, freeText("SECONDS"), "The time limit for each call (default: 30)"},
           {{"--record"},
            path("FILE", {".aglens"}),
            "Make the calls again both ways, and save a recording for `replay` and `graph`"},
           jsonFlag("Print one JSON object")}))};
}

Usage tracebackUsage() {
  return {"traceback",
          "Find the source line and the pass behind each generated line of a traceback",
          {pythonPath(), "The Python file or notebook that the traceback came from; it is not run"},
          withConversionFlags({{{"--from"},
                                path("PATH"),
                                "The file that holds the traceback (default: standard input)"},
                               jsonFlag("Print one JSON object for each frame")})};
}

/// `own`, followed by the flags that choose the findings and their format.
std::vector<Flag> withFindingFlags(std::vector<Flag> own) {
  Value codes = freeText("CODES");
  for (const check::CheckRule& rule : check::checkRules()) codes.choices.emplace_back(rule.code);
  Value severities = freeText("SEVERITY");
  for (const auto severity :
       {check::Severity::Error, check::Severity::Warning, check::Severity::Note}) {
    codes.choices.emplace_back(nameOf(severity));
    severities.choices.emplace_back(nameOf(severity));
  }
  own.insert(own.end(),
             {{{"--sarif"}, {}, "Print a SARIF 2.1.0 log"},
              repeatable({{"--select"},
                          codes,
                          "Report only these codes or severities, such as lost-write,error"}),
              repeatable({{"--ignore"}, codes, "Leave out these codes or severities"}),
              {{"--fail-on"},
               severities,
               "Exit with 1 for a finding of this severity or a higher one (default: warning)"},
              {{"--isolated"}, {}, "Ignore the settings in pyproject.toml"}});
  return own;
}

Usage checkUsage() {
  return {"check",
          "Find where AutoGraph will change a program's meaning",
          {pythonPath("PATH"), "Python files, notebooks or folders; - is standard input", true},
          withConversionFlags(withFindingFlags(
              {{{"--all"}, {}, "Check every function, not only those that AutoGraph would convert"},
               {{"--recording"},
                path("FILE", {".aglens"}),
                "Replace what is inferred by what this recorded run did"},
               {{"--fix"}, {}, "Apply the safe fixes to the files, and report what remains"},
               {{"--diff"}, {}, "Print the edits that --fix would make, and change no file"},
               {{"--unsafe-fixes"}, {}, "Include the fixes that may change the eager result"},
               {{"--no-unsafe-fixes"}, {}, "Leave those out, whatever pyproject.toml says"},
               {{"--force-exclude"},
                {},
                "Skip the files that pyproject.toml excludes, even if they are named"},
               jobsFlag(),
               jsonFlag("Print one JSON object for each finding")}))};
}

Usage recordUsage() {
  return {"record",
          "Run a program once, record its tracing, and say what went wrong",
          {pythonPath("PROGRAM"),
           "A script, a notebook, or -m and a module; then its own arguments", true, true},
          withDetailFlags(
              {{{"-o", "--output"},
                path("FILE", {".aglens"}),
                "Where to save the recording (default: the program's name, with .aglens)"},
               pythonFlag(),
               {{"--compare"},
                {},
                "Run it again eagerly, seeded alike, and name the first call whose result differs"},
               {{"--block"},
                {},
                "Run nothing, and serve `with aglens.record` in a program that is running"}})};
}

Usage reportUsage() {
  return {"report",
          "Print the traces and the findings of a recording",
          {path("RECORDING", {".aglens"}), "A file that `record` made"},
          withFindingFlags({jsonFlag("Print one JSON object")})};
}

Usage graphUsage() {
  return {"graph",
          "Print the graph of a recorded trace, as DOT or JSON",
          {path("RECORDING", {".aglens"}), "A file that `record` made"},
          {required({{"--function"},
                     freeText("NAME"),
                     "The traced function: NAME, NAME:LINE or FILE:LINE, as `report` shows"}),
           {{"--trace"}, freeText("N"), "Which of the function's traces (default: 1)"},
           {{"--compare"}, freeText("N"), "Mark what differs from this trace of the function"},
           {{"--open"}, {}, "Draw every group open"},
           {{"--unfold"}, {}, "Also draw constants, Identity and the bookkeeping of loops"},
           jsonFlag("Print one JSON object with every op")}};
}

Usage replayUsage() {
  return {"replay",
          "List the steps of a recorded trace, or show one with its variables",
          {path("RECORDING", {".aglens"}), "A file that `record` or `run --record` made"},
          {required(
               {{"--function"}, freeText("NAME"), "A function that was traced, or ran in a trace"}),
           {{"--trace"}, freeText("N"), "Which of its traces (default: 1)"},
           {{"--step"}, freeText("N"), "Show that step, with its call stack and its variables"},
           {{"--line"}, freeText("N"), "Show each step on that line of the function's file"},
           jsonFlag("Print one JSON object")}};
}

Usage opsUsage() {
  Value dialects = freeText("NAME");
  for (const opgen::Dialect dialect : opgen::kDialects)
    dialects.choices.emplace_back(dialectName(dialect));
  return {
      "ops",
      "Print the Python wrappers that TensorFlow generates for ops",
      {path("OPLIST", {".pbtxt", ".pb"}),
       "An OpList as text or binary protobuf; - is standard input"},
      {{{"--dialect"}, dialects, "Which of TensorFlow's generators to follow (default: 2.19)"},
       repeatable({{"--api-def"},
                   path("FILE", {".pbtxt"}),
                   "Apply an ApiDef file; later ones override earlier ones"}),
       repeatable({{"--hidden"}, freeText("OP"), "Give this op's function a leading underscore"}),
       repeatable({{"--op"}, freeText("NAME"), "Put only this op into the module"}),
       {{"--source-file"}, freeText("NAME"), "Name this C++ file in the module's docstring"},
       {{"--require-shapes"}, {}, "Leave out the RegisterShape lines of eager-2018"}}};
}

Usage lessonUsage() {
  return {"lesson",
          "Check a lesson's links, edits and questions, and print it with the answers",
          {path("FILE", {".lesson"}), "Lesson files; - is standard input", true},
          {{{"--run"}, {}, "Make each run: call under TensorFlow, and check its results"},
           {{"--record"}, {}, "Run the example, and save the recording that the lesson names"},
           pythonFlag()}};
}

}  // namespace

Usage cli() {
  return {.name = "aglens-cli",
          .summary = "Shows how TensorFlow's AutoGraph rewrites Python",
          .flags = {helpFlag(), {{"--version"}, {}, "Print the version"}}};
}

std::vector<Command> cliCommands() {
  std::vector<Command> commands{
      {CommandId::List, listUsage()},
      {CommandId::Convert, convertUsage()},
      {CommandId::Dump, dumpUsage()},
      {CommandId::Trace, traceUsage()},
      {CommandId::Export, exportUsage()},
      {CommandId::Run, runUsage()},
      {CommandId::Traceback, tracebackUsage()},
      {CommandId::Check, checkUsage()},
      {CommandId::Record, recordUsage()},
      {CommandId::Report, reportUsage()},
      {CommandId::Replay, replayUsage()},
      {CommandId::Graph, graphUsage()},
      {CommandId::Ops, opsUsage()},
      {CommandId::Lesson, lessonUsage()},
  };
  for (Command& command : commands) command.usage.flags.push_back(helpFlag());
  return commands;
}

ExportFormat exportFormatNamed(std::string_view name) {
  return text::itemNamed("format", name, kExportFormats, &Choice<ExportFormat>::name).meaning;
}

exporting::Runtime runtimeNamed(std::string_view name) {
  return text::itemNamed("runtime", name, kRuntimes, &Choice<exporting::Runtime>::name).meaning;
}

exporting::Style styleNamed(std::string_view name) {
  return text::itemNamed("style", name, kStyles, &Choice<exporting::Style>::name).meaning;
}

}  // namespace aglens::usage
