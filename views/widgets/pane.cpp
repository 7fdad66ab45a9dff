#include "views/widgets/pane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {

void ElidedLabel::setText(const QString& text) {
  const QString visible = visibleLine(text);
  if (visible == text_) return;
  text_ = visible;
  setAccessibleName(text_);
  update();
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setPen(theme().color(Color::Muted));
  painter.drawText(contentsRect(), Qt::AlignVCenter,
                   fontMetrics().elidedText(text_, Qt::ElideRight, contentsRect().width()));
}

Pane::Pane(const QString& title, QWidget* body)
    : body_(body), title_(new QLabel), subtitle_(new ElidedLabel) {
  auto* heading = new QFrame;
  heading->setObjectName("heading");
  title_->setObjectName("title");
  title_->setTextFormat(Qt::PlainText);
  heading_ = new QHBoxLayout(heading);
  heading_->setContentsMargins(10, 0, 4, 0);
  heading_->setSpacing(0);
  subtitle_->setObjectName("subtitle");
  subtitle_->setContentsMargins(10, 0, 4, 0);
  heading_->addWidget(title_);
  heading_->addWidget(subtitle_, 1);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(heading);
  column->addWidget(body, 1);
  setFocusProxy(body);
  setTitle(title);
}

void Pane::setTitle(const QString& title) {
  setShownTitle(title);
  body_->setAccessibleName(title);
}

void Pane::setShownTitle(const QString& title) {
  if (title == title_->text()) return;
  title_->setText(title);
  emit titleChanged(title);
}

void Pane::setSubtitle(const QString& subtitle) {
  subtitle_->setText(subtitle);
}

QString Pane::title() const {
  return title_->text();
}

QToolButton* Pane::addButton(const QString& text, const QString& tooltip) {
  auto* button = new QToolButton;
  button->setObjectName("quiet");
  button->setText(text);
  button->setToolTip(tooltip);
  button->setAccessibleName(tooltip);
  button->setFocusPolicy(Qt::TabFocus);
  heading_->insertWidget(heading_->indexOf(menuButton_), button);
  return button;
}

void Pane::replaceTitle(QWidget* widget) {
  isTitleReplaced_ = true;
  subtitle_->hide();
  heading_->insertWidget(heading_->indexOf(title_), widget, 1);
  arrangeHeading();
}

QWidget& Pane::heading() const {
  return *heading_->parentWidget();
}

QToolButton* Pane::joinDock(QWidget* tabs) {
  tabs_ = tabs;
  heading_->insertWidget(0, tabs);
  tabs->hide();
  menuButton_ = addButton("⋯", "Enlarge, float or close this pane");
  return menuButton_;
}

void Pane::showTabs(bool shown) {
  if (tabs_->isHidden() != shown) return;
  tabs_->setVisible(shown);
  arrangeHeading();
}

void Pane::arrangeHeading() {
  const bool hasTitle = !isTitleReplaced_ && (tabs_ == nullptr || tabs_->isHidden());
  title_->setVisible(hasTitle);
  heading_->setContentsMargins(hasTitle ? 10 : 3, 0, 4, 0);
}

void Pane::addHeader(QWidget* header) {
  auto* column = qobject_cast<QBoxLayout*>(layout());
  column->insertWidget(column->indexOf(body_), header);
}

void Pane::addFooter(QWidget* footer) {
  layout()->addWidget(footer);
}

void paintPlaceholder(QWidget* surface, const QString& text) {
  QPainter painter(surface);
  painter.setFont(theme().textFont());
  painter.setPen(theme().color(Color::Muted));
  painter.drawText(surface->rect().adjusted(10, 10, -10, 0), Qt::TextWordWrap, visibleText(text));
}

}  // namespace aglens::views
