#pragma once

#include <span>

#include "app/window/export/exporter.h"
#include "app/window/shell/command_table.h"
#include "overview/column_plan.h"
#include "views/document/document.h"

namespace aglens::window {

/// A copy of what the document shows, from which another thread can make an export.
struct ExportSubject {
  program::EntryRef entry;
  Options options;
  Stop stop;
  trace::Position treePosition;
  bool hidesBoilerplate = true;
  /// What the user has set for the columns of All stages.
  overview::ColumnChoices columns;
  /// Where the export goes; empty for the clipboard, or if the source is in no file.
  std::string path;
  /// The function that the control-flow graph shows.
  int graphFunction = 0;
  /// The style of a module, and the unsaved edits to its project.
  exporting::ModuleRequest modules;
  /// The name of the file that a module's source map is to describe; empty for no map.
  std::string mappedName;
};

struct ExportChoice {
  enum class Needs { Python, Function, Code, FunctionCode };

  CommandId toDisk;
  CommandId toClipboard;
  /// Ends the suggested name. Empty for the stages, which go into a folder.
  const char* suffix;
  Needs needs;
  /// Throws InputError.
  ExportProduct (*make)(const ExportSubject&, const Tasks::Progress&);

  [[nodiscard]] bool isPossibleFor(const Document& document) const;
};

std::span<const ExportChoice> exportChoices();

/// The folder `destination.input`, exported. Throws InputError.
ExportProduct packageProduct(const exporting::Destination& destination,
                             exporting::PackageRequest request, const Tasks::Progress& progress);

}  // namespace aglens::window
