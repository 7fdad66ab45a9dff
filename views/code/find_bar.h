#pragma once

#include <QFrame>
#include <QPointer>

class QLabel;
class QLineEdit;

namespace aglens::views {

class CodeView;

/// Searches the code pane that last had the focus, if it is in sight, or else one that is.
class FindBar : public QFrame {
  Q_OBJECT

 public:
  /// `fallback` is searched until another pane gets the focus.
  explicit FindBar(CodeView* fallback);

  /// A view that is `Searchable`, and takes the place of `fallback` while it is in sight.
  void setStandIn(QWidget* view) { standIn_ = view; }
  void open();
  void findNext(bool forward);

 signals:
  /// It must be in sight.
  void searching(QWidget* view);

 private:
  [[nodiscard]] QWidget& target() const;
  void find(bool forward, bool pastSelection);
  void dismiss();
  void keyPressEvent(QKeyEvent* event) override;

  CodeView* fallback_;
  QWidget* standIn_ = nullptr;
  QPointer<CodeView> focused_;
  QLineEdit* field_;
  QLabel* outcome_;
};

}  // namespace aglens::views
