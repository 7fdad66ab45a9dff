#pragma once

#include "app/window/export/exporter.h"
#include "app/window/graph/graph_pane.h"
#include "app/window/shell/commands.h"

namespace aglens::window {

/// The commands of the Graph pane, its pictures, and the way from an op to its wrapper.
class GraphCommands : public QObject {
 public:
  GraphCommands(GraphPane& pane, OpenRecording& recording, Document& document, Files& files,
                Workspace& workspace, Settings& settings, Exporter& exporter, Commands& commands,
                Messages& messages);

 private:
  void bindView(Commands& commands);
  void bindExports(Commands& commands);
  [[nodiscard]] std::vector<ListItem> comparisonItems() const;
  /// The graph as it is on show, or as it would open.
  [[nodiscard]] ExportMaker pictureMaker(const QString& suffix) const;
  void exportPicture(const QString& suffix);
  void showWrapper(const QString& type);

  GraphPane& pane_;
  OpenRecording& recording_;
  Document& document_;
  Files& files_;
  Workspace& workspace_;
  Settings& settings_;
  Exporter& exporter_;
  Messages& messages_;
  /// That of TensorFlow's ops, so that Python is asked only once.
  std::optional<TabId> opsTab_;
};

}  // namespace aglens::window
