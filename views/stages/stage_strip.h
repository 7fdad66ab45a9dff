#pragma once

#include <QWidget>

#include "views/stages/stage_button.h"

namespace aglens::views {

class Document;

/// A button for each stage, with its number of steps. Where they do not fit in a row, those that
/// change nothing share one button with a menu, and then the row wraps.
class StageStrip : public QWidget {
  Q_OBJECT

 public:
  /// One that follows the conversion, as tracing does.
  struct LaterStage {
    StageButton::Face face;
    QString summary;

    bool operator==(const LaterStage&) const = default;
  };

  explicit StageStrip(Document& document);

  /// `current` is an index into them, or -1 while the debugger is at a stage of the conversion.
  void setLaterStages(std::vector<LaterStage> stages, int current);

  /// The button that stands for a stage now, which may be the shared one.
  [[nodiscard]] QAbstractButton& buttonOf(int stage) const;

 signals:
  /// With -1, a stage of the conversion was chosen.
  void laterStageChosen(int index);

 private:
  /// The later stages count on from those of the conversion.
  void choose(int stage);
  [[nodiscard]] int stageCount() const;
  [[nodiscard]] bool isIdle(int stage) const;
  [[nodiscard]] StageButton::Face faceOf(int stage) const;
  [[nodiscard]] StageButton::Face sharedFace(int current) const;
  void refresh();
  void labelButtons();
  void labelSharedButton();
  void placeButtons();
  void showCurrent();
  void chooseIdleStage();
  void showStageMenu(int stage, QPoint where);

  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

  Document& document_;
  /// One for each stage, and one more if there is a refusal.
  std::vector<StageButton*> buttons_;
  StageButton* shared_;
  std::vector<LaterStage> laterStages_;
  std::vector<StageButton*> laterButtons_;
  int currentLater_ = -1;
  std::vector<int> idleStages_;
  bool sharesButton_ = false;
  /// Whether the counts are left out, to make room for the later stages.
  bool isTerse_ = false;
  int shownStage_ = -1;
};

}  // namespace aglens::views
