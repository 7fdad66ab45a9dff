#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace aglens::views {

/// One line of plain text that asks for no width, so that a new text moves nothing else.
class ElidedLabel : public QFrame {
  Q_OBJECT

 public:
  using QFrame::QFrame;

  void setText(const QString& text);
  [[nodiscard]] const QString& text() const { return text_; }
  [[nodiscard]] QSize sizeHint() const override { return {0, fontMetrics().height()}; }

 private:
  void paintEvent(QPaintEvent* event) override;

  QString text_;
};

/// A view under a heading.
class Pane : public QFrame {
  Q_OBJECT

 public:
  Pane(const QString& title, QWidget* body);

  void setTitle(const QString& title);
  /// Leaves the name that a screen reader gives the view as it is.
  void setShownTitle(const QString& title);
  void setSubtitle(const QString& subtitle);
  [[nodiscard]] QString title() const;
  [[nodiscard]] QString subtitle() const { return subtitle_->text(); }
  /// A quiet button at the end of the heading.
  QToolButton* addButton(const QString& text, const QString& tooltip);
  /// Puts a widget, such as a row of tabs, in place of the title and the subtitle.
  void replaceTitle(QWidget* widget);
  /// These stand above and below the view.
  void addHeader(QWidget* header);
  void addFooter(QWidget* footer);

  [[nodiscard]] QWidget& heading() const;
  /// Adds the tabs of a dock to the heading, and the button for its menu, which stays last.
  QToolButton* joinDock(QWidget* tabs);
  /// The dock's tabs take the place of the title.
  void showTabs(bool shown);

 signals:
  void titleChanged(const QString& title);

 private:
  void arrangeHeading();

  QWidget* body_;
  QLabel* title_;
  ElidedLabel* subtitle_;
  QBoxLayout* heading_;
  QWidget* tabs_ = nullptr;
  QToolButton* menuButton_ = nullptr;
  bool isTitleReplaced_ = false;
};

/// Paints what an empty view says in place of its contents.
void paintPlaceholder(QWidget* surface, const QString& text);

}  // namespace aglens::views
