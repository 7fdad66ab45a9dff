#include "views/document/observer.h"

#include <vector>

#include <QEvent>
#include <QWidget>

#include "views/theme/theme.h"

namespace aglens::views {
namespace {

/// The refreshes of one view, in the order in which it asked for them.
class RefreshList : public QObject {
 public:
  static RefreshList& of(QWidget* view) {
    for (QObject* child : view->children()) {
      if (auto* list = dynamic_cast<RefreshList*>(child)) return *list;
    }
    return *new RefreshList(view);
  }

  size_t add(std::function<void()> refresh) {
    entries_.push_back({std::move(refresh)});
    return entries_.size() - 1;
  }

  void request(size_t index) {
    entries_[index].due = true;
    if (view_->isVisible()) runDue();
  }

 private:
  struct Entry {
    std::function<void()> refresh;
    bool due = true;
  };

  explicit RefreshList(QWidget* view) : QObject(view), view_(view) {
    view->installEventFilter(this);
  }

  void runDue() {
    for (Entry& entry : entries_) {
      if (std::exchange(entry.due, false)) entry.refresh();
    }
  }

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Show) runDue();
    return false;
  }

  QWidget* view_;
  std::vector<Entry> entries_;
};

}  // namespace

void observe(QWidget* view, Document& document, Changes changes, std::function<void()> refresh) {
  RefreshList* list = &RefreshList::of(view);
  const size_t index = list->add(std::move(refresh));
  QObject::connect(&document, &Document::changed, list, [list, index, changes](Changes made) {
    if (made.testAnyFlags(changes)) list->request(index);
  });
  QObject::connect(&theme(), &Theme::changed, list, [list, index] { list->request(index); });
}

}  // namespace aglens::views
