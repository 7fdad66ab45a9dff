// What the window says of a user's file: its name, its text and its decorators.

#include <QLabel>
#include <QStatusBar>
#include <QTest>
#include <QTextBrowser>
#include <QTreeView>

#include "app/window/files/files.h"
#include "app/window/findings/folder_pane.h"
#include "tests/app/window/notebook_text.h"
#include "tests/app/window/window_driver.h"

using namespace aglens;
using namespace aglens::window;
using namespace aglens::test;

namespace {

const QString kControls = QString("\x1b") + QChar(0x202E);
const QString kEscapes = R"(\x1b\u202e)";

QStringList textsOfRows(const QAbstractItemModel& model, const QModelIndex& parent) {
  QStringList texts;
  for (int row = 0; row < model.rowCount(parent); ++row) {
    for (int column = 0; column < model.columnCount(parent); ++column) {
      const QModelIndex index = model.index(row, column, parent);
      texts << index.data().toString() << index.data(Qt::ToolTipRole).toString();
    }
    texts << textsOfRows(model, model.index(row, 0, parent));
  }
  return texts;
}

QString textsOfLabels(const QWidget& window) {
  QStringList texts{window.windowTitle()};
  for (QWidget* widget : window.findChildren<QWidget*>()) {
    texts << widget->accessibleName() << widget->toolTip();
    if (const auto* label = qobject_cast<QLabel*>(widget)) texts << label->text();
    if (const auto* prose = qobject_cast<QTextBrowser*>(widget)) texts << prose->toPlainText();
    if (const auto* bar = qobject_cast<QStatusBar*>(widget)) texts << bar->currentMessage();
    if (const auto* view = qobject_cast<QAbstractItemView*>(widget))
      texts << textsOfRows(*view->model(), {});
  }
  return texts.join('\n');
}

}  // namespace

class WindowLabelsTest : public QObject {
  Q_OBJECT

 private slots:
  void controlCharactersAreEscaped() {
    WindowDriver driver;
    const QString name = "a" + kControls + ".py";
    driver.folder().write(name, "");
    QVERIFY(driver.window().files().open(driver.folder().path()));
    QTRY_VERIFY(textsOfLabels(driver.window()).contains("a" + kEscapes + ".py"));
    driver.open(name, ("def f(x):\n    print(x * len('" + kControls + "'))\n").toUtf8());
    driver.command("Conditional notes");
    driver.command("Next finding");
    QTRY_VERIFY(textsOfLabels(driver.window()).contains("len('" + kEscapes));
    driver.press("Ctrl+S");
    QVERIFY(driver.window().statusBar()->currentMessage().contains(kEscapes));
    QVERIFY(driver.window().windowTitle().contains(kEscapes));
    // All stages has no cells until it has been shown.
    driver.press("Ctrl+L", 2);
    for (const QChar control : kControls)
      QVERIFY(!textsOfLabels(driver.window()).contains(control));

    driver.document().edit("x = 1\n");
    driver.press("Ctrl+W");
    QVERIFY(driver.messages().join("").contains(kEscapes));
  }

  void aSkippedCellIsNotTakenForACleanOne() {
    WindowDriver driver;
    driver.folder().write(
        "a.ipynb",
        notebookWith("Prose", {{"a", "def broken(x:"}, {"b", "@tf.function\ndef f(x): return x"}}));
    QVERIFY(driver.window().files().open(driver.folder().path()));
    const auto* files = driver.view<FolderPane>().findChild<QTreeView*>()->model();
    QTRY_COMPARE(files->rowCount(), 1);
    QVERIFY(files->index(0, 1).data().toString().contains('1'));
    QVERIFY(files->index(0, 0).data(Qt::ToolTipRole).toString().contains("skips this cell"));
    QVERIFY(driver.window().files().open(driver.folder().path("a.ipynb")));
    driver.press("Ctrl+2");
    QTRY_VERIFY(driver.findings().contains("not checked: see cell 2, line 1"));
  }

  void theDecoratorsOptionsCount() {
    WindowDriver driver;
    driver.open(
        "a.py",
        "import tensorflow as tf\n"
        "@tf.function(experimental_autograph_options=tf.autograph.experimental.Feature.LISTS)\n"
        "def f(xs):\n    xs.append(1)\n"
        "@tf.function(autograph=False)\ndef g(xs):\n    yield xs\n");
    QVERIFY(trace::stageNamed(*driver.document().trace(), "lists"));
    QVERIFY(textsOfLabels(driver.window()).contains("LISTS from the decorator"));
    QTRY_COMPARE(driver.document().statuses().at(1).summary, "not converted");
    driver.document().chooseEntry(1);
    driver.settle();
    QVERIFY(textsOfLabels(driver.window()).contains("the decorator turns AutoGraph off"));
  }
};

QTEST_MAIN(WindowLabelsTest)
#include "window_labels_test.moc"
