#include <future>

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMetaEnum>
#include <QPaintEvent>
#include <QPainter>
#include <QScreen>
#include <QTest>
#include <QWidget>

#include "tests/support/contrast.h"
#include "views/document/worker.h"
#include "views/stages/outline_model.h"
#include "views/theme/theme.h"
#include "views/widgets/row_pictures.h"

using namespace aglens;
using namespace aglens::views;

namespace {

QStringList colorNames(const QString& theme) {
  QFile file(":/themes/" + theme + ".json");
  file.open(QIODevice::ReadOnly);
  return QJsonDocument::fromJson(file.readAll()).object().keys();
}

/// A row for each colour.
class Stripes : public QWidget {
 public:
  static QRect areaOf(int row) { return {0, 10 * row, 200, 10}; }

  QList<QColor> colors;
  QRegion paintedAfresh;
  RowPictures pictures{*this, [this] {
                         std::vector<RowPictures::Row> rows;
                         rows.reserve(colors.size());
                         for (int row = 0; row < colors.size(); ++row)
                           rows.push_back({areaOf(row), colors[row].name().toStdString()});
                         return rows;
                       }};

 private:
  void paintEvent(QPaintEvent* event) override {
    pictures.paint(event, [this](QPaintEvent* rest) {
      paintedAfresh += rest->region();
      QPainter painter(this);
      painter.setClipRegion(rest->region());
      for (int row = 0; row < colors.size(); ++row) painter.fillRect(areaOf(row), colors[row]);
    });
  }
};

}  // namespace

class ViewsTest : public QObject {
  Q_OBJECT

 private slots:
  void onlyTheLatestJobIsHeard() {
    QStringList heard;
    std::promise<void> delivered;
    std::promise<void> released;
    Worker worker;
    worker.start([&](const Worker::Job& job) {
      job.deliver([&] { heard << "delivered before it went stale"; });
      delivered.set_value();
      released.get_future().wait();
      job.deliver([&] { heard << "delivered after"; });
    });
    delivered.get_future().wait();
    worker.start([&](const Worker::Job& job) { job.deliver([&] { heard << "overtaken"; }); });
    worker.start([&](const Worker::Job& job) { job.deliver([&] { heard << "latest"; }); });
    released.set_value();
    QTRY_COMPARE(heard, QStringList{"latest"});
  }

  void theOutlineIsATree() {
    OutlineModel model;
    const QAbstractItemModelTester tester(&model);
    model.setRows({{.parent = -1, .kind = "If"},
                   {.parent = 0, .field = "test", .kind = "Name", .detail = "x"},
                   {.parent = 0, .kind = "Return", .badges = {{"reads y"}}},
                   {.parent = 2, .kind = "Name"}});
    const QModelIndex root = model.index(0, 0, {});
    QCOMPARE(model.rowCount(root), 2);
    QCOMPARE(model.index(0, 0, root).data().toString(), "test: Name x");
    QCOMPARE(model.indexOf(3).parent().data().toString(), "Return; reads y");
  }

  void onlyNewRowsArePaintedAfresh() {
    Stripes stripes;
    stripes.resize(200, 30);
    stripes.show();
    QVERIFY(QTest::qWaitForWindowExposed(&stripes));
    if (stripes.devicePixelRatioF() != 1) QSKIP("It reads an unscaled screen.");
    const auto paint = [&](const QList<QColor>& colors) {
      stripes.colors = colors;
      stripes.paintedAfresh = {};
      stripes.pictures.updateSurface();
      QApplication::processEvents();
      return stripes.paintedAfresh;
    };
    QCOMPARE(paint({Qt::red, Qt::green, Qt::blue}), QRegion(stripes.rect()));
    QCOMPARE(paint({Qt::green, Qt::yellow, Qt::red}), QRegion(Stripes::areaOf(1)));
    const QImage screen = stripes.screen()->grabWindow(stripes.winId()).toImage();
    for (int row = 0; row < 3; ++row)
      QCOMPARE(screen.pixelColor(Stripes::areaOf(row).center()), stripes.colors[row]);
    stripes.pictures.clear();
    QCOMPARE(paint(stripes.colors), QRegion(stripes.rect()));
  }

  void bothThemesAreWholeAndLegible() {
    QVERIFY(!colorNames("light").empty());
    QCOMPARE(colorNames("dark"), colorNames("light"));
    for (const bool dark : {false, true}) {
      theme().setLook({.dark = dark});
      const QMetaEnum names = QMetaEnum::fromType<Color>();
      QCOMPARE(names.keyCount(), colorNames("light").size());
      for (int index = 0; index < names.keyCount(); ++index) {
        QVERIFY2(theme().color(static_cast<Color>(index)).isValid(), names.key(index));
      }
      QVERIFY2(!(qApp->styleSheet() + theme().proseStyle()).contains('"'), "a colour is not known");
      using enum Theme::Color;
      using Colors = std::vector<Color>;
      const Colors anyInk{Text,    Detail,  Muted,  Link,   Error,   Warning,
                          Success, Keyword, String, Number, Comment, Operator};
      const Colors anyShade{
          Paper,     Window,        Header,    Button,     Hover,     Color::Selection,
          Highlight, SoftHighlight, Added,     AddedPart,  Removed,   RemovedPart,
          Moved,     Label,         BadgeRead, BadgeWrite, BadgeFlow, BadgeNote};
      // Faint is for lines and for what is disabled, of which WCAG asks nothing.
      const std::vector<std::pair<Colors, Colors>> inksOnShades{
          {anyInk, anyShade}, {{OnAccent}, {Accent, AccentHover}}};
      QStringList illegible;
      for (const auto& [inks, shades] : inksOnShades) {
        for (const Color ink : inks) {
          for (const Color shade : shades) {
            if (test::contrastOf(theme().color(ink), theme().color(shade)) >= 4.5) continue;
            illegible << QString("%1 on %2")
                             .arg(names.key(static_cast<int>(ink)),
                                  names.key(static_cast<int>(shade)));
          }
        }
      }
      QCOMPARE(illegible.join(", "), "");
    }
  }
};

QTEST_MAIN(ViewsTest)
#include "views_test.moc"
