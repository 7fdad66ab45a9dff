#pragma once

#include "app/window/recording/open_recording.h"
#include "app/window/replay/replay_cursor.h"
#include "app/window/shell/workspace.h"
#include "views/widgets/prose_label.h"

namespace aglens::window {

/// Puts a recording's labels and findings into the source. Below it, it says which trace and which
/// version of the file are on show.
class SourceAnnotations : public QWidget {
  Q_OBJECT

 public:
  /// `generatedCode` is the view that shows how TensorFlow's code differs.
  SourceAnnotations(Document& document, OpenRecording& recording, ReplayCursor& cursor,
                    Workspace& workspace, QWidget& generatedCode);

 private:
  void refresh();
  [[nodiscard]] std::vector<LineNote> notes(const OpenRecording::ShownFile& file) const;
  [[nodiscard]] std::vector<SourceProblem> problems(const OpenRecording::ShownFile& file) const;
  [[nodiscard]] QString versionNotice(const OpenRecording::ShownFile& file) const;
  [[nodiscard]] QString conversionNotice() const;

  Document& document_;
  OpenRecording& recording_;
  ReplayCursor& cursor_;
  SourceEditor& source_;
  ProseLabel* notice_;
};

}  // namespace aglens::window
