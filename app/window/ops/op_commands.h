#pragma once

#include "app/window/export/exporter.h"
#include "app/window/stepping/comparisons.h"
#include "program/op_program.h"

namespace aglens::window {

/// Opening op lists, the settings of their wrappers, and exporting those.
class OpCommands {
 public:
  OpCommands(Document& document, Files& files, Comparisons& comparisons, Exporter& exporter,
             Commands& commands, Messages& messages);

 private:
  void bindOptions(Commands& commands);
  void change(const std::function<void(opgen::Settings&)>& edit);
  void addApiDefs();
  void exportModule();
  [[nodiscard]] std::string shownOp() const;
  /// It comes from the document, since a file that is read is not always opened.
  [[nodiscard]] opgen::OpFilePointer file() const { return program::opFileOf(document_.kind()); }

  Document& document_;
  Files& files_;
  Exporter& exporter_;
  Messages& messages_;
  opgen::Settings settings_;
};

/// Asks the interpreter's TensorFlow for its ops, and opens them. It tells whether it did.
bool openInstalledOps(const QString& python, Files& files, Messages& messages);

}  // namespace aglens::window
