#include "views/graph/canvas_accessibility.h"

#include <map>

#include <QAccessibleWidget>
#include <QPointer>

#include "views/graph/graph_canvas.h"

namespace aglens::views {
namespace {

class AccessibleCanvasBlock : public QAccessibleInterface, public QAccessibleActionInterface {
 public:
  AccessibleCanvasBlock(GraphCanvas* canvas, int index) : canvas_(canvas), index_(index) {}

  [[nodiscard]] int index() const { return index_; }

  [[nodiscard]] bool isValid() const override {
    return !canvas_.isNull() && index_ < canvas_->blockCount();
  }
  [[nodiscard]] QObject* object() const override { return nullptr; }
  [[nodiscard]] QWindow* window() const override {
    return isValid() ? parent()->window() : nullptr;
  }
  [[nodiscard]] QAccessibleInterface* parent() const override {
    return QAccessible::queryAccessibleInterface(canvas_);
  }
  [[nodiscard]] int childCount() const override { return 0; }
  [[nodiscard]] QAccessibleInterface* child(int /*index*/) const override { return nullptr; }
  [[nodiscard]] QAccessibleInterface* childAt(int /*x*/, int /*y*/) const override {
    return nullptr;
  }
  int indexOfChild(const QAccessibleInterface* /*child*/) const override { return -1; }
  [[nodiscard]] QAccessible::Role role() const override { return QAccessible::ListItem; }
  void setText(QAccessible::Text /*kind*/, const QString& /*text*/) override {}

  [[nodiscard]] QString text(QAccessible::Text kind) const override {
    if (!isValid()) return {};
    if (kind == QAccessible::Name) return canvas_->wordsOf(index_).name;
    return kind == QAccessible::Description ? canvas_->wordsOf(index_).description : QString();
  }

  [[nodiscard]] QRect rect() const override {
    if (!isValid()) return {};
    return canvas_->blockRect(index_).translated(canvas_->viewport()->mapToGlobal(QPoint()));
  }

  [[nodiscard]] QAccessible::State state() const override {
    QAccessible::State state;
    state.invalid = !isValid();
    if (!isValid()) return state;
    state.focusable = true;
    state.selectable = true;
    state.focused = canvas_->hasFocus() && canvas_->currentBlock() == index_;
    const GraphCanvas::BlockWords words = canvas_->wordsOf(index_);
    state.selected = words.isSelected;
    state.expandable = words.isOpen.has_value();
    state.expanded = words.isOpen == true;
    state.collapsed = words.isOpen == false;
    state.offscreen = !canvas_->viewport()->rect().intersects(canvas_->blockRect(index_));
    return state;
  }

  void* interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this)
                                                : nullptr;
  }
  [[nodiscard]] QStringList actionNames() const override {
    return {pressAction(), setFocusAction()};
  }
  [[nodiscard]] QStringList keyBindingsForAction(const QString& /*action*/) const override {
    return {};
  }
  void doAction(const QString& action) override {
    if (!isValid()) return;
    canvas_->setFocus();
    if (action == pressAction()) return canvas_->activate(index_);
    canvas_->choose(index_);
  }

 private:
  QPointer<GraphCanvas> canvas_;
  int index_;
};

class AccessibleCanvas : public QAccessibleWidget {
 public:
  explicit AccessibleCanvas(GraphCanvas* canvas) : QAccessibleWidget(canvas, QAccessible::List) {}
  Q_DISABLE_COPY_MOVE(AccessibleCanvas)
  ~AccessibleCanvas() override {
    for (const auto& [index, id] : children_) QAccessible::deleteAccessibleInterface(id);
  }

  [[nodiscard]] int childCount() const override {
    return canvas() == nullptr ? 0 : canvas()->blockCount();
  }

  [[nodiscard]] QAccessibleInterface* child(int index) const override {
    if (index < 0 || index >= childCount()) return nullptr;
    const auto [entry, isNew] = children_.try_emplace(index);
    if (isNew) {
      entry->second =
          QAccessible::registerAccessibleInterface(new AccessibleCanvasBlock(canvas(), index));
    }
    return QAccessible::accessibleInterface(entry->second);
  }

  int indexOfChild(const QAccessibleInterface* child) const override {
    const auto* block = dynamic_cast<const AccessibleCanvasBlock*>(child);
    return block != nullptr && block->parent() == this ? block->index() : -1;
  }

  [[nodiscard]] QAccessibleInterface* focusChild() const override {
    return canvas() != nullptr && canvas()->hasFocus() ? child(canvas()->currentBlock()) : nullptr;
  }

 private:
  [[nodiscard]] GraphCanvas* canvas() const { return qobject_cast<GraphCanvas*>(object()); }

  /// Qt's cache owns them.
  mutable std::map<int, QAccessible::Id> children_;
};

QAccessibleInterface* accessibleCanvas(const QString& /*className*/, QObject* object) {
  auto* canvas = qobject_cast<GraphCanvas*>(object);
  return canvas == nullptr ? nullptr : new AccessibleCanvas(canvas);
}

}  // namespace

void makeCanvasBlocksAccessible() {
  // Qt ignores a factory that it already has.
  QAccessible::installFactory(accessibleCanvas);
}

}  // namespace aglens::views
