#pragma once

#include "app/window/shell/tasks.h"
#include "export/destination.h"
#include "export/package_export.h"
#include "export/stage_files.h"

namespace aglens::window {

/// What an export makes.
struct ExportProduct {
  std::string bytes;
  /// Set for an export into a folder, of which `bytes` is then the form for the clipboard.
  std::vector<exporting::NamedFile> files;
  /// What the user should know of it: in the status bar, and in a dialog. Either may be empty.
  QString remark;
  QString warning;
  /// A module's source map, to be written beside it; or empty.
  std::string map;
  /// Set for the export of a folder.
  std::vector<exporting::PackageFile> package;
};

using ExportMaker = std::function<ExportProduct(const Tasks::Progress&)>;

/// Makes exports off the GUI thread, and delivers them.
class Exporter {
 public:
  Exporter(Tasks& tasks, Messages& messages) : tasks_(tasks), messages_(messages) {}

  /// It asks before it replaces anything that may be the user's work.
  void toDisk(ExportMaker maker, const exporting::Destination& destination);
  /// `suffix` tells the product's type, as in ".svg".
  void toClipboard(ExportMaker maker, const QString& suffix);

 private:
  void make(ExportMaker maker, std::function<void(const ExportProduct&)> deliver);
  void write(const ExportProduct& product, const exporting::Destination& destination);
  void askToReplace(const Diagnostic& risk, const ExportProduct& product,
                    exporting::Destination destination);

  Tasks& tasks_;
  Messages& messages_;
};

}  // namespace aglens::window
