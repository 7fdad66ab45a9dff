#pragma once

#include <cstdint>
#include <string_view>

#include "app/usage/usage.h"
#include "export/module_export.h"

namespace aglens::usage {

enum class CommandId : uint8_t {
  List,
  Convert,
  Dump,
  Trace,
  Export,
  Run,
  Traceback,
  Check,
  Record,
  Report,
  Graph,
  Replay,
  Ops,
  Lesson
};

struct Command {
  CommandId id;
  Usage usage;
};

/// The program `aglens-cli`, without its commands.
Usage cli();
/// In the order of the help.
std::vector<Command> cliCommands();

enum class ExportFormat : uint8_t {
  Module,
  Stages,
  Html,
  Trace,
  SourceMap,
  Tree,
  FlowGraph,
  BeforeAfter,
  AllStages
};

/// The value of `export --format`. Throws InputError, which offers the near names.
ExportFormat exportFormatNamed(std::string_view name);
/// The same for `export --runtime`.
exporting::Runtime runtimeNamed(std::string_view name);
/// The same for `export --style`.
exporting::Style styleNamed(std::string_view name);

}  // namespace aglens::usage
