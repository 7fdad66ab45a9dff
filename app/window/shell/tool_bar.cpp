#include <QEvent>
#include <QLayout>
#include <QToolBar>
#include <QToolButton>

#include "app/window/replay/replay_cursor.h"
#include "app/window/shell/shell_commands.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// In characters. Buttons give way to a name of up to the first length. With none left to do so, it
/// is cut, but never to less than the second.
constexpr int kWholeEntryLength = 44;
constexpr int kLeastEntryLength = 12;
constexpr int kToolBarSlack = 16;
constexpr int kProgressWidth = 130;

QToolButton* addToolButton(QToolBar& bar, QAction* action, const QString& label) {
  if (!action->shortcut().isEmpty()) {
    action->setToolTip(action->toolTip() + " (" +
                       action->shortcut().toString(QKeySequence::NativeText) + ')');
  }
  action->setIconText(label);
  // A button of its own can be left out while its command stays in the menus.
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  bar.addWidget(button);
  button->setAccessibleName(action->text().remove('&'));
  button->setFocusPolicy(Qt::TabFocus);
  if (action->menu() != nullptr) button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

/// Leaves out the buttons that matter least while the bar is too narrow. The menus have them all.
/// The name on the chooser takes the room that is left.
class ToolBarFitter : public QObject {
 public:
  /// The first of `spare` is the first to go.
  ToolBarFitter(QToolBar& bar, QToolButton& chooser, const Document& document,
                const QList<QWidget*>& spare)
      : QObject(&bar), bar_(bar), chooser_(chooser) {
    for (const QWidget* widget : spare) {
      const QList<QAction*> places = bar.actions();
      spare_ << *std::ranges::find(places, widget,
                                   [&](QAction* place) { return bar.widgetForAction(place); });
    }
    bar.installEventFilter(this);
    document.follow(this, Change::Result, [this, &document] {
      const Entry* entry = document.shown().get();
      const QString name = entry == nullptr ? "none" : visibleLine(toQt(entry->name));
      if (std::exchange(name_, name) != name) fit();
    });
  }

 private:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    // These can come while the bar is being laid out, which would then undo the change.
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
      QMetaObject::invokeMethod(this, &ToolBarFitter::fit, Qt::QueuedConnection);
    return false;
  }

  [[nodiscard]] int widthOf(QAction* place) const {
    const QWidget* widget = bar_.widgetForAction(place);
    return std::max(widget->sizeHint().width(), widget->minimumWidth()) + bar_.layout()->spacing();
  }

  void fit() {
    chooser_.ensurePolished();
    const QFontMetrics metrics = chooser_.fontMetrics();
    const auto labelWidth = [&](const QString& label) {
      return metrics.size(Qt::TextShowMnemonic, label).width();
    };
    const auto labelIn = [&](int room) {
      return metrics.elidedText(name_, Qt::ElideLeft, room) + " ▾";
    };
    const int character = metrics.horizontalAdvance('m');
    const int wanted =
        std::min(metrics.horizontalAdvance(name_) + 1, kWholeEntryLength * character);
    int excess = bar_.sizeHint().width() - bar_.width() - labelWidth(chooser_.text()) +
                 labelWidth(labelIn(wanted));
    for (QAction* place : std::as_const(spare_)) excess += place->isVisible() ? 0 : widthOf(place);
    for (QAction* place : std::as_const(spare_)) {
      place->setVisible(excess <= 0);
      if (excess > 0) excess -= widthOf(place);
    }
    const int free = excess > 0 ? -excess - kToolBarSlack : std::max(0, -excess - kToolBarSlack);
    chooser_.defaultAction()->setIconText(
        labelIn(std::max(kLeastEntryLength * character, wanted + free)));
  }

  QToolBar& bar_;
  QToolButton& chooser_;
  QString name_;
  QList<QAction*> spare_;
};

void addToolBarGap(QToolBar& bar) {
  auto* gap = new QWidget;
  gap->setFixedWidth(6);
  bar.addWidget(gap);
}

QString progressText(const Document& document, const ReplayCursor& cursor) {
  if (cursor.isActive()) {
    if (cursor.replay() == nullptr) return "no steps";
    return QString("step %1 of %2").arg(cursor.position() + 1).arg(cursor.replay()->size());
  }
  if (!document.hasFrames()) return {};
  const Stop stop = document.stop();
  const QString steps = stop.step - stop.from > 1
                            ? QString("steps %1–%2").arg(stop.from + 1).arg(stop.step)
                            : QString("step %1").arg(stop.step);
  return QString("%1 of %2").arg(steps).arg(trace::stepCount(*document.trace()));
}

}  // namespace

void fillToolBar(QToolBar& bar, const Commands& commands, const Document& document,
                 const ReplayCursor& replay) {
  const auto add = [&](CommandId id, const QString& label) {
    return addToolButton(bar, commands.action(id), label);
  };
  QWidget* open = add("file.open", "Open…");
  commands.action("program.record")->setToolTip("Run a program, and record its tracing");
  QWidget* record = add("program.record", "Record…");
  QToolButton* chooser = add("edit.go-to-function", {});
  chooser->setObjectName("code");
  QWidget* options = add("options", "Options ▾");
  addToolBarGap(bar);

  QWidget* start = add("step.first-stage", "⇤ Start");
  const QWidget* stageBack = add("step.previous-stage", "« Stage");
  add("step.back", "‹ Step");
  add("step.forward", "Step ›")->setObjectName("primary");
  const QWidget* stageOn = add("step.next-stage", "Stage »");
  const QWidget* over = add("step.over", "Over ↷");
  const QWidget* out = add("step.out", "Out ↑");
  const auto offerMoves = [=, &bar, &replay] {
    for (QAction* place : bar.actions()) {
      const QWidget* button = bar.widgetForAction(place);
      if (button == stageBack || button == stageOn) place->setVisible(!replay.isActive());
      if (button == over || button == out) place->setVisible(replay.isActive());
    }
  };
  offerMoves();
  QObject::connect(&replay, &ReplayCursor::replaced, &bar, offerMoves);
  commands.action("step.continue")
      ->setToolTip("Continue to the next breakpoint, or to the last stage");
  QWidget* onwards = add("step.continue", "Continue ⇥");
  auto* progress = new ElidedLabel;
  progress->setMinimumWidth(kProgressWidth);
  progress->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar.addWidget(progress);
  const auto tell = [&, progress] { progress->setText(progressText(document, replay)); };
  document.follow(progress, Change::Moved, tell);
  QObject::connect(&replay, &ReplayCursor::moved, progress, tell);

  QWidget* boilerplate = add("view.hide-boilerplate", "Hide boilerplate");
  QWidget* run = add("run.edit", "Run…");
  addToolBarGap(bar);
  add("view.convert", "Convert");
  add("view.all-stages", "All stages");
  add("view.tracing", "Tracing");
  addToolBarGap(bar);
  QWidget* exports = add("export", "Export ▾");
  new ToolBarFitter(bar, *chooser, document,
                    {exports, options, run, record, open, boilerplate, start, onwards});
}

}  // namespace aglens::window
