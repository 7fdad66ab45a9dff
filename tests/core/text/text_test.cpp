#include <QTest>

#include "text/line_table.h"
#include "text/near_names.h"
#include "text/words.h"
#include "trace/rich_text.h"

using namespace aglens;

class TextTest : public QObject {
  Q_OBJECT

 private slots:
  void splittingKeepsEmptyPartsButNoLastLine() {
    using Parts = std::vector<std::string_view>;
    QCOMPARE(text::split(",a,,b,", ','), (Parts{"", "a", "", "b", ""}));
    QCOMPARE(text::split("", ','), Parts{""});
    QCOMPARE(text::linesOf(""), Parts{});
    QCOMPARE(text::withLinePrefix("> ", "a\n\nb\n"), "> a\n> \n> b\n");
  }

  void aReplacementIsNotSearchedAgain() {
    QCOMPARE(text::replaceAll("\na\n\n", "\n", "\r\n"), "\r\na\r\n\r\n");
  }

  void aNumberIsTheWholeWord() {
    QCOMPARE(text::numberIn("12", 12), std::optional(12));
    for (const char* word : {"", "-1", "3x", " 3", "99999999999"})
      QVERIFY(!text::numberIn(word, 0));
  }

  void columnsCountCharacters() {
    const text::LineTable lines("a\n\u00e9\u4e16 = 1\n");
    QCOMPARE(lines.locate(8), (text::Location{2, 4}));
    QCOMPARE(lines.line(1), (Span{0, 1}));
  }

  void offersNearNames() {
    QCOMPARE(text::unknownName("function", "cal", {"Model.call", "loss_of_batch"}),
             "no function named 'cal'; did you mean Model.call?");
  }

  void argumentsOfRichTextStayText() {
    const RichText text = RichText::format("**Reads** `{}`", {"<b>`{}**"});
    QCOMPARE(text.toHtml(), "<b>Reads</b> <code>&lt;b&gt;`{}**</code>");
  }
};

QTEST_APPLESS_MAIN(TextTest)
#include "text_test.moc"
