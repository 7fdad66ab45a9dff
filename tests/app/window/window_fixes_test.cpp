#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStatusBar>
#include <QTest>
#include <QTextBlock>

#include "app/window/findings/fix_preview.h"
#include "app/window/findings/folder_pane.h"
#include "support/files.h"
#include "tests/app/window/window_driver.h"
#include "views/theme/theme.h"

using namespace aglens;
using namespace aglens::window;
using namespace aglens::test;

namespace {

const QByteArray kSafe = "def f(xs):\n    return list(enumerate(iterable=xs))\n";
const QByteArray kUnsafe = "def g(tuple):\n    return max(*tuple)  # <b>\n";

QByteArray withSafeFixes(QByteArray code) {
  return code.replace("iterable=", "");
}

QByteArray textOf(const WindowDriver& driver) {
  return driver.source().text().toUtf8();
}

void waitForFindings(WindowDriver& driver) {
  driver.settle();
  processEventsUntil([&] { return !driver.view<FindingsPane>().model().isChecking(); });
  driver.settle();
}

void openChecked(WindowDriver& driver, const QByteArray& code) {
  driver.open("a.py", code);
  driver.press("Ctrl+2");
  waitForFindings(driver);
}

FixPreview* previewOf(WindowDriver& driver) {
  return driver.window().findChild<FixPreview*>();
}

QString wordsOf(const FixPreview& preview) {
  QTextDocument heading;
  heading.setHtml(preview.findChild<QLabel*>()->text());
  return heading.toPlainText() + '\n' + preview.findChild<QPlainTextEdit*>()->toPlainText();
}

void answer(WindowDriver& driver, Qt::Key key) {
  QTest::keyClick(previewOf(driver)->focusWidget(), key);
  waitForFindings(driver);
}

/// Lays the message out as the table does, and clicks on the link that starts with `text`.
void clickLink(WindowDriver& driver, int row, const QString& text) {
  auto& table = driver.view<RichTable>();
  table.goToRow(row);
  const QModelIndex index = table.model()->index(row, FindingsModel::kMessageColumn);
  const QRect cell = table.visualRect(index);
  QTextDocument message;
  message.setDocumentMargin(0);
  message.setDefaultFont(theme().textFont());
  message.setDefaultStyleSheet(theme().proseStyle());
  message.setHtml(index.data(RichTable::kHtmlRole).toString());
  message.setTextWidth(cell.width() - 20);
  static_cast<void>(message.size());
  const int position = static_cast<int>(message.toPlainText().indexOf(text)) + 1;
  QVERIFY2(position > 0, qPrintable(message.toPlainText()));
  const QTextLine line = message.begin().layout()->lineForTextPosition(position);
  const QPointF inText(line.cursorToX(position), line.rect().center().y());
  driver.clickAt(table.viewport(), cell.topLeft() + QPoint(10, 4) + inText.toPoint());
}

}  // namespace

class WindowFixesTest : public QObject {
  Q_OBJECT

 private slots:
  void aLinkPreviewsItsOwnFixAndUndoTakesItBack() {
    WindowDriver driver;
    const QByteArray code = kSafe + kSafe + kUnsafe;
    openChecked(driver, code);
    clickLink(driver, 1, "Apply safe fix");
    QVERIFY(previewOf(driver) != nullptr);
    const QString words = wordsOf(*previewOf(driver));
    QVERIFY2(words.contains("Safe.") && words.contains("\n+     return list(enumerate(xs))\n") &&
                 words.contains("# <b>"),
             qPrintable(words));
    QCOMPARE(textOf(driver), code);
    QPushButton* apply = qobject_cast<QPushButton*>(previewOf(driver)->focusWidget());
    QTest::mouseClick(apply, Qt::LeftButton);
    waitForFindings(driver);
    QCOMPARE(textOf(driver), kSafe + withSafeFixes(kSafe) + kUnsafe);
    QCOMPARE(driver.findings().count("builtin-keyword"), 1);
    QCOMPARE(driver.folder().read("a.py"), code);
    driver.press("Ctrl+Z");
    QCOMPARE(textOf(driver), code);
    QVERIFY(!driver.window().isWindowModified());
  }

  void aKeyFixesTheLineOfTheCaret() {
    WindowDriver driver;
    openChecked(driver, kSafe + kUnsafe);
    driver.clickOn(driver.source(), "def f");
    driver.press("Alt+Return");
    QVERIFY(previewOf(driver) == nullptr);
    QCOMPARE(driver.window().statusBar()->currentMessage(), "No finding on this line has a fix.");
    driver.clickOn(driver.source(), "max");
    driver.press("Alt+Return");
    QVERIFY(previewOf(driver) != nullptr && wordsOf(*previewOf(driver)).contains("Unsafe."));
    answer(driver, Qt::Key_Escape);
    QCOMPARE(textOf(driver), kSafe + kUnsafe);
    driver.press("Alt+Return");
    answer(driver, Qt::Key_Return);
    QCOMPARE(textOf(driver), kSafe + QByteArray(kUnsafe).replace("tuple", "tuple_"));
  }

  void allSafeFixesAreOneStepOfUndo() {
    WindowDriver driver;
    const QByteArray code = kSafe + kUnsafe + "def broken():\n    x = = 1\n" + kSafe;
    openChecked(driver, code);
    // The check of this edit is still under way when the key is pressed.
    driver.typeAtEnd("#");
    driver.press("Alt+Shift+Return");
    QTRY_VERIFY(previewOf(driver) != nullptr);
    QVERIFY(wordsOf(*previewOf(driver)).startsWith("Fix 2 findings"));
    answer(driver, Qt::Key_Return);
    QCOMPARE(textOf(driver), withSafeFixes(code) + '#');
    driver.press("Alt+Shift+Return");
    QVERIFY(driver.window().statusBar()->currentMessage().contains("are unsafe"));
    driver.press("Ctrl+Z");
    QCOMPARE(textOf(driver), code + '#');
  }

  void aFixIsNotAppliedToOtherText() {
    WindowDriver driver;
    openChecked(driver, kSafe);
    driver.press("Alt+Shift+Return");
    QVERIFY(previewOf(driver) != nullptr);
    driver.document().edit(kUnsafe.toStdString());
    answer(driver, Qt::Key_Return);
    QCOMPARE(textOf(driver), kUnsafe);
  }

  void saysWhyAFixIsDropped() {
    WindowDriver driver;
    openChecked(driver, QByteArray(kUnsafe).replace("return", "return (n := 1) +"));
    clickLink(driver, 0, "Apply safe fix");
    QTRY_COMPARE(driver.messages().size(), 1);
    QVERIFY(driver.messages().front().contains("new finding, `name-clash`"));
    QVERIFY(!driver.window().isWindowModified());
  }

  void aHelperIsFixedWithItsCallerAsContext() {
    WindowDriver driver;
    const QByteArray helper = "import numpy as np\n\ndef wave(x):\n    return np.cos(x)\n";
    const QString caller = driver.folder().write(
        "main.py", "import tensorflow as tf\nimport a\n\ntf.function(a.wave)(tf.ones([]))\n");
    openChecked(driver, helper);
    clickLink(driver, 0, "Apply unsafe fix");
    QVERIFY(previewOf(driver) != nullptr);
    answer(driver, Qt::Key_Return);
    QVERIFY2(textOf(driver).contains("import tensorflow as tf\n") &&
                 textOf(driver).endsWith("return tf.cos(x)\n"),
             textOf(driver));
    QVERIFY(driver.findings().startsWith("No findings"));
    driver.press("Ctrl+Z");
    waitForFindings(driver);
    QCOMPARE(textOf(driver), helper);
    clickLink(driver, 0, "main.py:4");
    QCOMPARE(driver.window().files().path(), caller);
    QCOMPARE(driver.source().caretLine(), 4);
  }

  void aNotebookIsFixedInItsCell() {
    WindowDriver driver;
    QByteArray notebook =
        R"json({"nbformat": 4, "cells": [
{"cell_type": "code", "source": ["import numpy as np, tensorflow as tf"]},
{"cell_type": "code", "source": ["wave = tf.function(lambda x: np.cos(x))"]},
{"cell_type": "code", "source": ["wave(tf.ones([]))"]}]})json";
    driver.open("a.ipynb", notebook);
    driver.clickOn(driver.source(), "np.cos");
    driver.press("Alt+Return");
    waitForFindings(driver);
    QVERIFY(previewOf(driver) != nullptr);
    answer(driver, Qt::Key_Return);
    driver.press("Ctrl+S");
    QCOMPARE(driver.folder().read("a.ipynb"), notebook.replace("np.cos", "tf.cos"));
  }

  void evidenceLeadsToItsLineInAnyFile() {
    WindowDriver driver;
    const QString otherPath = driver.folder().write("other.py", "import a\n\nx = ones()\n");
    const SourcePointer other = support::readSource(otherPath.toStdString());
    openChecked(driver, kSafe + kUnsafe);
    auto& model = driver.view<FindingsModel>();
    check::Finding finding = model.findings().front();
    const auto max = static_cast<uint32_t>((kSafe + kUnsafe).indexOf("max"));
    finding.blame = {};
    finding.evidence = {{driver.document().source(), {max, max + 3}, "It is <i>here</i>."},
                        {other, {14, 18}, "It is a tensor."}};
    model.adopt({{{finding}}});
    clickLink(driver, 0, "line 4: It is <i>here</i>.");
    QCOMPARE(driver.source().caretLine(), 4);
    // The line is found even though the file has changed since it was checked.
    driver.folder().write("other.py", "# New.\nimport a\n\nx = ones()\n");
    clickLink(driver, 0, "other.py");
    QCOMPARE(driver.window().files().path(), otherPath);
    QCOMPARE(driver.source().caretLine(), 4);
  }

  void followsTheProjectsSettings() {
    WindowDriver driver;
    const QByteArray code = kSafe + kUnsafe + "def h():\n    xs = []\n    return xs\n";
    driver.folder().write("project/pyproject.toml",
                          "[tool.aglens]\nignore = ['name-clash']\nfeatures = ['LISTS']\n"
                          "all = true\nexclude = ['old']");
    driver.folder().write("project/old/b.py", code);
    driver.open("project/a.py", code);
    waitForFindings(driver);
    QVERIFY(driver.findings().contains("tensor-list") && !driver.findings().contains("name-clash"));
    QVERIFY(driver.document().options().uses(Feature::Lists));

    QVERIFY(driver.window().files().open(driver.folder().path("project")));
    QTRY_COMPARE(driver.view<FolderPane>().findChild<QLabel*>("folderSummary")->text(),
                 "Checked 3 functions in 1 file: 1 warning, 1 note.");

    openChecked(driver, code);
    QVERIFY(!driver.findings().contains("tensor-list") && driver.findings().contains("name-clash"));

    driver.folder().write("pyproject.toml", "[tool.aglens]\nignor = []");
    driver.typeAtEnd("#");
    waitForFindings(driver);
    QVERIFY2(driver.findings().contains("pyproject.toml:2:1: error: no setting named 'ignor'"),
             qPrintable(driver.findings()));
    QVERIFY(driver.findings().contains("name-clash"));
  }

  void followsTheProjectsVersionsUntilOthersAreChosen() {
    WindowDriver driver;
    const auto versions = [&] { return driver.document().options().versions; };
    driver.folder().write("old/pyproject.toml",
                          "[tool.aglens]\ntensorflow-version = '2.15'\npython-version = '3.9'");
    const QByteArray match = "match x:\n    case 1: pass\n";
    for (const QByteArray& code :
         {match, QByteArray("def f(x):\n  match x:\n    case 1: pass\n")}) {
      driver.open(code == match ? "old/a.py" : "old/b.py", code);
      QCOMPARE(versions(), Versions({2, 15}, {3, 9}));
      QTRY_VERIFY(!driver.document().isBusy());
      const std::string error = driver.document().problems().at(0).message;
      QVERIFY2(error.find("choose Options ▸ Python version ▸ 3.10") != std::string::npos,
               error.c_str());
    }
    driver.command("Python version: 3.10");
    driver.open("c.py", match);
    QCOMPARE(versions(), Versions({2, 19}, {3, 10}));
  }
};

QTEST_MAIN(WindowFixesTest)
#include "window_fixes_test.moc"
