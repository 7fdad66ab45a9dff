#include "views/stages/stage_strip.h"

#include <climits>

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

#include "text/words.h"
#include "views/document/document.h"
#include "views/document/observer.h"
#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr int kStripMargin = 8;
constexpr int kStripPadding = 2;
constexpr int kDividerRoom = 13;

QString spokenStage(const StageInfo& stage, bool idle, bool breaks) {
  QString name = toQt(stage.name);
  if (idle) name += ", changes nothing";
  if (stage.end > stage.begin) name += ", " + toQt(text::counted(stage.end - stage.begin, "step"));
  return breaks ? name + ", has a breakpoint" : name;
}

}  // namespace

StageStrip::StageStrip(Document& document) : document_(document), shared_(new StageButton(this)) {
  setAccessibleName("Stages");
  shared_->setAccessibleName("Stages that change nothing");
  shared_->hide();
  connect(shared_, &QAbstractButton::clicked, this, &StageStrip::chooseIdleStage);
  observe(this, document, Change::Result | Change::BreakpointsSet, [this] { refresh(); });
  observe(this, document, Change::Moved, [this] {
    if (shownStage_ == document_.stop().stage) return;
    if (isIdle(shownStage_) || isIdle(document_.stop().stage)) {
      labelSharedButton();
      placeButtons();
    }
    showCurrent();
  });
}

void StageStrip::setLaterStages(std::vector<LaterStage> stages, int current) {
  if (stages == laterStages_ && current == currentLater_) return;
  laterStages_ = std::move(stages);
  currentLater_ = current;
  for (size_t index = 0; index < laterStages_.size(); ++index) {
    if (index == laterButtons_.size()) {
      connect(laterButtons_.emplace_back(new StageButton(this)), &QAbstractButton::clicked, this,
              [this, index] { emit laterStageChosen(static_cast<int>(index)); });
      setTabOrder(shared_, laterButtons_.back());
    }
    const auto& [face, summary] = laterStages_[index];
    laterButtons_[index]->setFace(face);
    laterButtons_[index]->setAccessibleName(face.name + ", " + face.remark);
    laterButtons_[index]->setToolTip(literalTooltip(summary));
  }
  refresh();
}

void StageStrip::choose(int stage) {
  stage = std::max(0, std::min(stage, stageCount() + static_cast<int>(laterStages_.size()) - 1));
  emit laterStageChosen(std::max(-1, stage - stageCount()));
  if (stage < stageCount()) document_.goToStage(stage);
}

int StageStrip::stageCount() const {
  return document_.trace() ? static_cast<int>(document_.trace()->stages().size()) : 0;
}

bool StageStrip::isIdle(int stage) const {
  return std::ranges::binary_search(idleStages_, stage);
}

QAbstractButton& StageStrip::buttonOf(int stage) const {
  return sharesButton_ && isIdle(stage) ? *shared_ : *buttons_.at(stage);
}

StageButton::Face StageStrip::faceOf(int stage) const {
  const Trace& trace = *document_.trace();
  if (stage == stageCount()) {
    return {StageButton::Kind::Refused, toQt(trace.refusal()->stage), "refused"};
  }
  const StageInfo& info = trace.stages()[stage];
  return {isIdle(stage) ? StageButton::Kind::Idle : StageButton::Kind::Working, toQt(info.name),
          info.end > info.begin && !isTerse_ ? QString::number(info.end - info.begin) : QString(),
          document_.breakpoints().stages.contains(info.name)};
}

StageButton::Face StageStrip::sharedFace(int current) const {
  const bool breaks =
      std::ranges::any_of(idleStages_, [this](int stage) { return faceOf(stage).breaks; });
  if (isIdle(current)) {
    return {StageButton::Kind::Idle, faceOf(current).name, "▾", breaks};
  }
  const QString label = isTerse_ ? "%1 more" : "%1 stages change nothing";
  return {StageButton::Kind::Idle, label.arg(idleStages_.size()), "▾", breaks};
}

void StageStrip::refresh() {
  const bool isRefused = document_.trace() && document_.trace()->refusal();
  const size_t count = stageCount() + (isRefused ? 1 : 0);
  for (; buttons_.size() > count; buttons_.pop_back()) {
    buttons_.back()->hide();
    buttons_.back()->deleteLater();
  }
  while (buttons_.size() < count) {
    const auto stage = static_cast<int>(buttons_.size());
    connect(buttons_.emplace_back(new StageButton(this)), &QAbstractButton::clicked, this,
            [this, stage] { choose(std::min(stage, stageCount() - 1)); });
    // A new widget comes last in the window's order of tabs, unless it is given a place.
    setTabOrder(shared_, buttons_.back());
  }
  idleStages_.clear();
  for (int stage = 1; stage < stageCount(); ++stage) {
    const StageInfo& info = document_.trace()->stages()[stage];
    if (info.begin == info.end) idleStages_.push_back(stage);
  }
  // A second row would move the panes whenever the replay goes to another function.
  for (const bool isTerse : {false, true}) {
    isTerse_ = isTerse;
    labelButtons();
    labelSharedButton();
    placeButtons();
    if (laterStages_.empty() || laterButtons_.front()->y() == kStripPadding) break;
  }
  showCurrent();
}

void StageStrip::labelButtons() {
  for (int stage = 0; stage < static_cast<int>(buttons_.size()); ++stage) {
    const Trace& trace = *document_.trace();
    const StageButton::Face face = faceOf(stage);
    StageButton& button = *buttons_[stage];
    button.setFace(face);
    if (stage == stageCount()) {
      button.setAccessibleName(face.name + ", refused");
      button.setAccessibleDescription(toQt(trace.refusal()->message.toPlainText()));
      button.setToolTip(styledTooltip(toHtml(trace.refusal()->message)));
      continue;
    }
    const StageInfo& info = trace.stages()[stage];
    button.setAccessibleName(spokenStage(info, isIdle(stage), face.breaks));
    button.setAccessibleDescription(toQt(info.summary.toPlainText()));
    button.setToolTip(styledTooltip(toHtml(trace::Explanation{info.name, info.summary})));
  }
}

void StageStrip::labelSharedButton() {
  const int current = document_.stop().stage;
  const StageButton::Face face = sharedFace(current);
  shared_->setFace(face);
  shared_->setAccessibleName(isIdle(current) ? buttons_[current]->accessibleName() : face.name);
  QStringList names;
  for (const int stage : idleStages_) names << buttons_[stage]->text();
  const QString description = "These stages change nothing here: " + names.join(", ") + '.';
  shared_->setAccessibleDescription(description);
  shared_->setToolTip(literalTooltip(description));
}

void StageStrip::placeButtons() {
  const int right = width() - kStripMargin;
  int wanted = kStripMargin;
  for (const StageButton* button : buttons_) wanted += button->sizeHint().width();
  int laterWidth = laterStages_.empty() ? 0 : kDividerRoom;
  for (const LaterStage& later : laterStages_)
    laterWidth += StageButton::sizeOf(later.face).width();
  wanted += laterWidth;
  sharesButton_ = wanted > right && idleStages_.size() > 1;

  const int rowHeight = StageButton::sizeOf({}).height();
  QPoint corner(kStripMargin, kStripPadding);
  const auto place = [&](StageButton& button, int room) {
    if (corner.x() > kStripMargin && corner.x() + room > right) {
      corner = {kStripMargin, corner.y() + rowHeight};
    }
    button.setGeometry({corner, button.sizeHint()});
    corner.rx() += button.width();
  };
  for (int stage = 0; stage < static_cast<int>(buttons_.size()); ++stage) {
    const bool shown = !sharesButton_ || !isIdle(stage);
    if (shown) place(*buttons_[stage], buttons_[stage]->sizeHint().width());
    buttons_[stage]->setVisible(shown);
  }
  if (sharesButton_) {
    // It has room for its longest label, so that stepping never changes the height of the strip.
    int room = StageButton::sizeOf(sharedFace(-1)).width();
    for (const int stage : isTerse_ ? std::vector<int>() : idleStages_) {
      room = std::max(room, StageButton::sizeOf(sharedFace(stage)).width());
    }
    place(*shared_, room);
  }
  shared_->setVisible(sharesButton_);
  corner.rx() += kDividerRoom;
  for (size_t index = 0; index < laterButtons_.size(); ++index) {
    if (index < laterStages_.size())
      place(*laterButtons_[index], index == 0 ? laterWidth - kDividerRoom : 0);
    laterButtons_[index]->setVisible(index < laterStages_.size());
  }
  update();
  setFixedHeight(corner.y() + rowHeight + kStripPadding);
}

/// The strip is one stop for Tab, at the current stage, and the arrows move within it.
void StageStrip::showCurrent() {
  shownStage_ = document_.stop().stage;
  QAbstractButton* current = shownStage_ < stageCount() ? &buttonOf(shownStage_) : nullptr;
  if (current == nullptr && !buttons_.empty()) current = buttons_.front();
  if (currentLater_ >= 0) current = laterButtons_.at(currentLater_);
  for (StageButton* button : findChildren<StageButton*>()) {
    button->setCurrent(button == current && (stageCount() > 0 || currentLater_ >= 0));
    button->setFocusPolicy(button == current ? Qt::TabFocus : Qt::NoFocus);
  }
  if (current != nullptr && isAncestorOf(QApplication::focusWidget())) current->setFocus();
}

void StageStrip::chooseIdleStage() {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const int stage : idleStages_) {
    QAction* action = menu->addAction(literalLabel(buttons_[stage]->text()), this,
                                      [this, stage] { choose(std::min(stage, stageCount() - 1)); });
    action->setCheckable(true);
    action->setChecked(stage == document_.stop().stage);
  }
  menu->popup(shared_->mapToGlobal(shared_->rect().bottomLeft()));
}

void StageStrip::contextMenuEvent(QContextMenuEvent* event) {
  if (!document_.hasFrames()) return;
  const QWidget* child = childAt(event->pos());
  const auto index = static_cast<int>(std::ranges::find(buttons_, child) - buttons_.begin());
  const int current = document_.stop().stage;
  if (event->reason() == QContextMenuEvent::Keyboard || child == &buttonOf(current)) {
    showStageMenu(current, event->globalPos());
  } else if (index < stageCount()) {
    showStageMenu(index, event->globalPos());
  } else if (child == shared_) {
    chooseIdleStage();
  }
}

void StageStrip::showStageMenu(int stage, QPoint where) {
  const std::string name = document_.trace()->stages()[stage].name;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const bool pinned = std::ranges::count(document_.arrangement().pinned, name) > 0;
  menu->addAction(pinned ? "Unpin" : "Pin", this, [this, name] { document_.togglePin(name); });
  menu->addAction(document_.breakpoints().stages.contains(name) ? "Clear breakpoint" : "Break here",
                  this, [this, name] { document_.toggleBreakpoint(&Breakpoints::stages, name); });
  menu->addAction("Compare with the current stage", this, [this, name] {
    document_.arrange([&](Arrangement& arrangement) {
      arrangement.mode = Arrangement::Mode::TwoStages;
      arrangement.comparedStage = name;
    });
  });
  menu->popup(where);
}

void StageStrip::keyPressEvent(QKeyEvent* event) {
  const int current = currentLater_ >= 0 ? stageCount() + currentLater_ : document_.stop().stage;
  switch (event->key()) {
    case Qt::Key_Left: return choose(current - 1);
    case Qt::Key_Right: return choose(current + 1);
    case Qt::Key_Home: return choose(0);
    case Qt::Key_End: return choose(INT_MAX);
    default: QWidget::keyPressEvent(event);
  }
}

void StageStrip::paintEvent(QPaintEvent* /*event*/) {
  if (laterStages_.empty() || laterButtons_.front()->x() <= kStripMargin) return;
  const QRect first = laterButtons_.front()->geometry();
  QPainter(this).fillRect(first.left() - kDividerRoom / 2, first.top() + first.height() / 5, 1,
                          first.height() * 3 / 5, theme().color(Color::Faint));
}

void StageStrip::resizeEvent(QResizeEvent* event) {
  if (event->size().width() != event->oldSize().width()) refresh();
}

}  // namespace aglens::views
