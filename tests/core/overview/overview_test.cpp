#include <QTest>

#include "explain/conversion_trace.h"
#include "overview/column_plan.h"
#include "overview/highlights.h"
#include "overview/sheet.h"
#include "syntax/parsed_module.h"
#include "tests/core/passes/random_function.h"
#include "tests/support/snapshot.h"
#include "text/unicode.h"
#include "trace/linking.h"

using namespace aglens;
using namespace aglens::overview;

namespace {

const std::string kClippedSum = R"(def clipped_sum(values, limit):
    total = 0.0
    for v in values:
        if v > limit:
            break
        total += tf.abs(v)
    return total
)";

const std::string kUntidy = R"(class Model:
	@tf.function(
		reduce_retracing=True)
	def call(self, x, *rest):
		"""Runs the model.

		A long story.
		"""
		# Scale first.
		y = scale(x,  # the input
		          axis=-1)
		if y: a = 1; b = 2
		elif x \
				or rest:
			a = f(*rest)
		# Neither.
		else:
			# Give up.
			return None
		try:
			größe = g((1, 2), (i for i in x), **a)
		except (KeyError, OSError) as error:
			raise
		finally:
			while a:
				a -= 1
		return a
)";

double characters(std::string_view text, Face face) {
  const auto count =
      std::ranges::count_if(text, [](char byte) { return !text::continuesCharacter(byte); });
  return static_cast<double>(count) + (face == Face::Label ? 2 : 0);
}

Sheet sheetOf(const std::string& text, std::string_view function, double width,
              const Options& options = {}) {
  const auto module = syntax::ParsedModule::parse(SourceFile::fromText("a.py", text));
  const auto& functions = module->functions();
  const auto entry = function.empty()
                         ? functions.begin()
                         : std::ranges::find(functions, function, &syntax::FunctionEntry::name);
  Sheet sheet(alignStages(explain::traceFunction(module, *entry, options),
                          SourceFile::fromText("a.py", text), entry->span),
              characters);
  for (size_t column = 0; column < sheet.table().columns.size(); ++column)
    sheet.setWidth(static_cast<int>(column), width);
  return sheet;
}

int columnNamed(const StageTable& table, const std::string& name) {
  for (int column = 0; column < static_cast<int>(table.columns.size()); ++column) {
    if (nameOf(table, column) == name) return column;
  }
  throw std::runtime_error("no column " + name);
}

/// The lines of a cell, with labels in angle brackets.
QStringList linesOf(const Sheet& sheet, int row, int column) {
  QStringList lines;
  for (const Piece& piece : sheet.pieces(row, column)) {
    lines.resize(piece.line + 1);
    const QString text = QString::fromStdString(piece.text);
    QString& line = lines.back();
    if (line.isEmpty())
      line.fill(' ', qRound(piece.x));
    else if (piece.gap == Piece::Gap::Space)
      line += ' ';
    line += piece.face == Face::Label ? "‹" + text + "›" : text;
  }
  return lines;
}

/// Closes the other columns.
QString pictureOf(Sheet& sheet, const QStringList& names, int width) {
  std::vector<int> columns;
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    const bool isShown =
        names.contains(QString::fromStdString(nameOf(sheet.table(), static_cast<int>(column))));
    sheet.setWidth(static_cast<int>(column), isShown ? width : 0);
    if (isShown) columns.push_back(static_cast<int>(column));
  }
  QString picture;
  for (const QString& name : names) picture += name.leftJustified(width) + '|';
  for (int row = 0; row < sheet.table().rowCount; ++row) {
    for (int line = 0; line < sheet.lineCount(row); ++line) {
      picture += '\n';
      for (const int column : columns)
        picture += linesOf(sheet, row, column).value(line).leftJustified(width) + '|';
    }
  }
  return picture + "\n\n";
}

int rowWith(const Sheet& sheet, int column, std::string_view start) {
  const Column& shown = sheet.table().columns[column];
  for (size_t cell = 0;; ++cell) {
    const int row = shown.rowOfCell.at(cell);
    if (shown.text->codeOf(static_cast<int>(cell)).starts_with(start)) return row;
  }
}

std::string withoutSpaces(std::string_view text) {
  std::string kept;
  std::ranges::copy_if(text, std::back_inserter(kept),
                       [](char byte) { return byte != ' ' && byte != '\n' && byte != '\t'; });
  return kept;
}

QStringList openColumns(const StageTable& table, const std::vector<double>& widths) {
  QStringList names;
  for (int column = 0; column < static_cast<int>(widths.size()); ++column) {
    if (widths[column] > 0) names << QString::fromStdString(nameOf(table, column));
  }
  return names;
}

}  // namespace

class OverviewTest : public QObject {
  Q_OBJECT

 private slots:
  void linesUpAndFolds() {
    Sheet sum = sheetOf(kClippedSum, "", 0);
    Sheet untidy = sheetOf(kUntidy, "", 0);
    Sheet lambda = sheetOf("f = lambda x: (\n    g(x) if x else 0)\n", "", 0);
    const QString pictures =
        pictureOf(
            sum, {"Source", "Syntax tree", "break_statements", "return_statements", "control_flow"},
            40) +
        pictureOf(sum, {"Source", "call_trees", "variables", "output"}, 44) +
        pictureOf(untidy, {"Source", "Syntax tree", "return_statements", "control_flow"}, 46) +
        pictureOf(lambda, {"Source", "Syntax tree", "output"}, 40);
    AGLENS_COMPARE_SNAPSHOT("tests/core/overview/golden/sheets.txt", pictures.toUtf8());
  }

  void everyLineIsShownOnceInOrderAndUnclipped() {
    for (unsigned seed = 1; seed <= 25; ++seed) {
      const double width = 12 + 3.0 * seed;
      Sheet sheet =
          sheetOf(seed == 1 ? kUntidy : test::randomFunction(seed), seed == 1 ? "" : "f", width);
      sheet.setHidesBoilerplate(false);
      for (int column = 0; column < static_cast<int>(sheet.table().columns.size()); ++column) {
        const Column& shown = sheet.table().columns[column];
        QVERIFY(std::ranges::adjacent_find(shown.rowOfCell, std::greater_equal()) ==
                shown.rowOfCell.end());
        std::string code;
        for (int row = 0; row < sheet.table().rowCount; ++row) {
          for (const Piece& piece : sheet.pieces(row, column)) {
            QVERIFY(piece.x >= 0 && piece.x + piece.width <= width + 1e-9 &&
                    piece.line < sheet.lineCount(row));
            if (piece.face == Face::Code) code += piece.text;
          }
        }
        if (shown.kind != Column::Kind::Tree)
          QCOMPARE(withoutSpaces(code), withoutSpaces(shown.text->frame->text()));
      }
    }
  }

  void aRowHoldsOnlyWhatComesFromOneStatement() {
    int followed = 0;
    for (unsigned seed = 1; seed <= 40; ++seed) {
      const Sheet sheet = sheetOf(test::randomFunction(seed), "f", 0);
      const StageTable& table = sheet.table();
      for (int row = 0; row < table.rowCount; ++row) {
        std::set<uint32_t> origins;
        for (const Column& column : table.columns) {
          if (column.cellOfRow[row] >= 0)
            origins.insert(
                table.trace->lineage(column.text->cells[column.cellOfRow[row]].owner).origin.begin);
        }
        QCOMPARE(origins.size(), 1);
        // An `else` that holds only an `if` is printed as `elif`.
        const int written = table.columns[0].cellOfRow[row];
        if (written >= 0 && table.columns[1].cellOfRow[row] < 0)
          QVERIFY(table.columns[0].text->codeOf(written) == "else:");
        if (table.columns[0].cellOfRow[row] >= 0 && table.columns.back().cellOfRow[row] >= 0)
          ++followed;
      }
    }
    QVERIFY(followed > 400);
  }

  void splitsOnlyAWordThatIsWiderThanItsColumn() {
    const std::string code =
        "def f(a):\n    if a:\n        if a:\n            a_rather_long_name = 1234567.125e-3 + "
        "another_long_name.attribute\n";
    for (int width = 18; width < 70; ++width) {
      const Sheet sheet = sheetOf(code, "", width);
      const QString lines = linesOf(sheet, rowWith(sheet, 0, "a_rather"), 0).join('\n');
      for (const char* word :
           {"a_rather_long_name", "1234567.125e-3", "another_long_name", "attribute"})
        QVERIFY2(lines.contains(word), qPrintable(lines));
    }
    const Sheet narrow = sheetOf(code, "", 10);
    QCOMPARE(linesOf(narrow, rowWith(narrow, 0, "a_rather"), 0).front(), "a_rather_l");
  }

  void keepsTheSpacesOfAString() {
    const Sheet sheet = sheetOf("def f():\n    x = 'a    b\tc' + '   '\n", "", 80);
    QCOMPARE(linesOf(sheet, rowWith(sheet, 0, "x ="), 0).join(""), "  x = 'a    b\tc' + '   '");
  }

  void aStatementHasItsOwnRowWhateverStandsBeforeIt() {
    const std::string nested = R"py(f"{N.split("(")[0]}")py";
    const Sheet sheet = sheetOf("@mark(" + nested + ")\ndef f(x):\n    z = " + nested +
                                    "\n    if x:\n        y = 1\n\f    return y\n",
                                "", 80);
    const int tree = columnNamed(sheet.table(), "Syntax tree");
    for (const char* start : {"def f", "z =", "if x", "y = 1", "return y"})
      QCOMPARE(rowWith(sheet, 0, start), rowWith(sheet, tree, start));
    QCOMPARE(linesOf(sheet, rowWith(sheet, 0, "y = 1"), 0).join(""), "    y = 1");
    QCOMPARE(linesOf(sheet, rowWith(sheet, 0, "return y"), 0).join(""), "  return y");
  }

  void aLabelOfTheTreeKeepsTheFunctionsOwnVariables() {
    const std::string code = "def f():\n    tf.start()\n    count = 1\n    tf.stop(count, LIMIT)\n";
    const auto shown = [&](int width) {
      const Sheet sheet = sheetOf(code, "", width);
      return linesOf(sheet, rowWith(sheet, 0, "tf.stop"), 1).join('/').trimmed();
    };
    QCOMPARE(shown(60), "▸ Expr ‹reads count, tf, LIMIT›");
    QCOMPARE(shown(26), "▸ Expr ‹reads count, …›");
  }

  void aFoldOpensInPlaceInEveryStage() {
    Sheet sheet = sheetOf(kClippedSum, "", 80);
    const int flow = columnNamed(sheet.table(), "control_flow");
    const int row = rowWith(sheet, flow, "def get_state_2");
    QCOMPARE(linesOf(sheet, row, flow).join("").trimmed(), "‹▸ loop variables: total, break_›");
    QCOMPARE(sheet.lineCount(row + 1), 0);
    const std::string hidden(sheet.code(flow, row, row));
    QVERIFY(hidden.starts_with("        def get_state_2():\n") && hidden.ends_with("= vars_"));

    const NodeId fold = sheet.pieces(row, flow).front().fold;
    sheet.toggle(flow, fold);
    QCOMPARE(linesOf(sheet, row, flow + 1).join("").trimmed(), "def get_state_2():‹▾›");
    QCOMPARE(linesOf(sheet, row + 1, flow).join("").trimmed(), "return (total, break_)");
    QVERIFY(sheet.isShown(rowWith(sheet, flow, "def loop_body") + 1, flow));
    sheet.toggle(flow, fold);
    QCOMPARE(sheet.lineCount(row + 1), 0);
  }

  void theSelectionIsFollowedThroughEveryColumn() {
    const Sheet sheet = sheetOf(kClippedSum, "", 80);
    const StageTable& table = sheet.table();
    const auto highlighted = [&](std::string_view written, const std::string& name) {
      const auto at = static_cast<uint32_t>(kClippedSum.find(written));
      const NodeId node =
          trace::nodeAtSource(*table.trace, {at, at + static_cast<uint32_t>(written.size())});
      const int column = columnNamed(table, name);
      const Highlight highlight = highlightsOf(table, node)[column];
      std::string found;
      for (const int cell : highlight.cells)
        found.append(table.columns[column].text->codeOf(cell)) += ';';
      for (const Span part : highlight.parts)
        found.append(part.of(table.columns[column].text->frame->text())) += '|';
      return QString::fromStdString(found);
    };
    QCOMPARE(highlighted("break", "Source"), "break;");
    QCOMPARE(highlighted("break", "break_statements"),
             "break_ = False;(break_,);break_ = True;continue;");
    QCOMPARE(highlighted("if v > limit", "Source"), "if v > limit:;");
    QCOMPARE(highlighted("tf.abs(v)", "Source"), "tf.abs(v)|");
    QCOMPARE(highlighted("tf.abs(v)", "call_trees"),
             "ag__.converted_call(tf.abs, (v,), None, fscope)|");
  }

  void opensTheStagesThatMatterWhileTheyFit() {
    const Sheet sheet = sheetOf(kClippedSum, "", 0);
    const StageTable& table = sheet.table();
    const auto open = [&](double room, const ColumnChoices& choices = {},
                          const std::string& current = "Syntax tree") {
      return openColumns(table,
                         planColumns(table, choices,
                                     table.columns[columnNamed(table, current)].stage, room, 3))
          .join(' ');
    };
    QCOMPARE(open(170), "Source Syntax tree break_statements control_flow");
    QCOMPARE(open(130), "Source break_statements control_flow");
    QCOMPARE(open(40), "Source control_flow");
    QCOMPARE(
        open(244),
        "Source Syntax tree break_statements continue_statements return_statements control_flow");
    QCOMPARE(open(130, {}, "variables"), "Source control_flow variables");
    QCOMPARE(open(100, {}, "directives"), "Source control_flow");
    QCOMPARE(open(130, {{"directives", {true}}}), "Source directives control_flow");

    const std::vector<double> widths = planColumns(table, {{"Source", {true, 50}}}, 0, 200, 3);
    QCOMPARE(widths.front(), 50);
    double total = 0;
    for (const double width : widths) total += width > 0 ? width : 3;
    QCOMPARE(total, 200);

    const Sheet straight = sheetOf("def f(x):\n    y = g(x)\n", "", 0);
    QCOMPARE(openColumns(straight.table(), planColumns(straight.table(), {}, 0, 220, 3)).join(' '),
             "Source Syntax tree output");
  }
};

QTEST_APPLESS_MAIN(OverviewTest)
#include "overview_test.moc"
