#include "views/code/find_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "views/code/code_view.h"
#include "views/code/searchable.h"

namespace aglens::views {
namespace {

bool findInCode(CodeView& view, const QString& text, bool matchCase, bool forward,
                bool pastSelection) {
  int line = 0;
  int index = 0;
  const long from = view.SendScintilla(forward && pastSelection ? CodeView::SCI_GETSELECTIONEND
                                                                : CodeView::SCI_GETSELECTIONSTART);
  view.lineIndexFromPosition(static_cast<int>(from), &line, &index);
  return view.findFirst(text, false, matchCase, false, true, forward, line, index);
}

}  // namespace

FindBar::FindBar(CodeView* fallback)
    : fallback_(fallback), field_(new QLineEdit), outcome_(new QLabel) {
  setObjectName("bar");
  field_->setAccessibleName("Find");
  field_->setMaximumWidth(360);
  outcome_->setObjectName("muted");
  outcome_->setTextFormat(Qt::PlainText);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(10, 4, 10, 4);
  row->addWidget(field_, 1);
  const auto addButton = [&](const QString& text, auto action) {
    auto* button = new QToolButton;
    button->setText(text);
    connect(button, &QToolButton::clicked, this, action);
    row->addWidget(button);
  };
  addButton("Previous", [this] { findNext(false); });
  addButton("Next", [this] { findNext(true); });
  row->addWidget(outcome_, 1);
  addButton("Close", [this] { dismiss(); });
  hide();

  connect(field_, &QLineEdit::textEdited, this, [this] { find(true, false); });
  connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
    if (auto* view = qobject_cast<CodeView*>(now)) focused_ = view;
  });
}

QWidget& FindBar::target() const {
  if (focused_ && focused_->isVisible()) return *focused_;
  return standIn_ != nullptr && standIn_->isVisible() ? *standIn_ : *fallback_;
}

void FindBar::open() {
  emit searching(&target());
  const auto* code = qobject_cast<CodeView*>(&target());
  const QString selected = code != nullptr ? code->selectedText() : QString();
  if (!selected.isEmpty() && !selected.contains('\n')) field_->setText(selected);
  field_->setPlaceholderText("Find in " + target().accessibleName());
  outcome_->clear();
  show();
  activateWindow();  // A floating pane may have had the focus.
  field_->setFocus();
  field_->selectAll();
}

void FindBar::findNext(bool forward) {
  if (field_->text().isEmpty()) {
    open();
  } else {
    find(forward, true);
  }
}

void FindBar::find(bool forward, bool pastSelection) {
  QWidget& view = target();
  emit searching(&view);
  const QString text = field_->text();
  const bool matchCase = text != text.toLower();
  auto* code = qobject_cast<CodeView*>(&view);
  const bool found = code != nullptr ? findInCode(*code, text, matchCase, forward, pastSelection)
                                     : dynamic_cast<Searchable&>(view).findText(
                                           text, matchCase, forward, pastSelection);
  field_->setPlaceholderText("Find in " + view.accessibleName());
  const QString place = code != nullptr ? view.accessibleName() : "the open columns";
  outcome_->setText(found || text.isEmpty() ? QString() : "Not in " + place);
}

void FindBar::dismiss() {
  hide();
  if (auto* view = dynamic_cast<Searchable*>(standIn_)) view->findText({}, false, true, false);
  target().activateWindow();
  target().setFocus();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) {
    dismiss();
  } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    findNext(!event->modifiers().testFlag(Qt::ShiftModifier));
  } else {
    QFrame::keyPressEvent(event);
  }
}

}  // namespace aglens::views
