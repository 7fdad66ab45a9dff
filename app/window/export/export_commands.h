#pragma once

#include "app/window/export/export_choices.h"
#include "app/window/files/files.h"
#include "app/window/shell/commands.h"
#include "views/all_stages/all_stages_view.h"
#include "views/graph/flow_graph_view.h"

namespace aglens::window {

/// The Export menu, and opening an exported trace.
class ExportCommands : public QObject {
 public:
  ExportCommands(Document& document, Files& files, FlowGraphView& graph, AllStagesView& allStages,
                 Exporter& exporter, Settings& settings, Commands& commands, Messages& messages);

 private:
  /// What is exported is settled by the tab on show when the user asks, and where it goes by a
  /// dialog. Either can be known first.
  struct Request {
    const ExportChoice* choice = nullptr;
    TabId tab = 0;
    QString tabName;
    std::optional<ExportSubject> subject;
    QString failure;
    std::function<void(const ExportSubject&)> deliver;
  };
  using RequestPointer = std::shared_ptr<Request>;

  void exportToDisk(const ExportChoice& choice);
  void exportToClipboard(const ExportChoice& choice);
  void exportPackage();
  [[nodiscard]] exporting::ModuleRequest moduleSettings() const;
  RequestPointer beginRequest(const ExportChoice& choice);
  void awaitConversion(const RequestPointer& request);
  void followTab();
  void finishIfSettled(const Request& request);
  bool openTrace(const QString& path);

  Document& document_;
  Files& files_;
  FlowGraphView& graph_;
  AllStagesView& allStages_;
  Exporter& exporter_;
  Settings& settings_;
  Messages& messages_;
  std::vector<RequestPointer> awaitingConversion_;
  /// The traces that are open. Their sources are in no file, so that saving cannot replace them.
  QHash<TabId, QString> tracePaths_;
};

}  // namespace aglens::window
