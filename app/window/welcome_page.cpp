#include <QBoxLayout>
#include <QCheckBox>
#include <QDir>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QShortcut>
#include <QUrl>

#include "app/window/command_list.h"
#include "app/window/features.h"
#include "app/window/files.h"
#include "app/window/lesson_guide.h"
#include "app/window/lesson_shelf.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "views/document.h"
#include "views/prose_label.h"
#include "views/prose_view.h"
#include "views/qt_text.h"
#include "views/theme.h"

namespace aglens {
namespace {

constexpr const char* kWelcomeSetting = "lessons/welcome";
constexpr const char* kFirstLessonLabel = "Start the first lesson";
constexpr int kWelcomeWidth = 980;
constexpr int kWelcomeRecentFiles = 6;

/// What a start without a file offers: a lesson, the examples and recent files.
class WelcomePage : public QScrollArea {
 public:
  explicit WelcomePage(MainWindow& window) : window_(window) {
    setAccessibleName("Welcome");
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setFocusProxy(begin_);
    layOut();
    connect(begin_, &QPushButton::clicked, this,
            [this] { LessonGuide::of(window_).start(nextLesson()); });
    connect(lessons_, &QLabel::linkActivated, this, [this](const QString& index) {
      LessonGuide::of(window_).start(builtInLessons()[index.toUInt()]);
    });
    connect(examples_, &QLabel::linkActivated, this, [this](const QString& name) {
      window_.files().openExample(QUrl::fromPercentEncoding(name.toUtf8()));
    });
    connect(recent_, &QLabel::linkActivated, this, [this](const QString& path) {
      window_.files().open(QUrl::fromPercentEncoding(path.toUtf8()));
    });
    connect(atStart_, &QCheckBox::clicked, this,
            [this](bool on) { window_.settings().setValue(kWelcomeSetting, on); });
    new QShortcut(
        Qt::Key_Escape, this, this, [this] { window_.workspace().showPanes(); },
        Qt::WidgetWithChildrenShortcut);
  }

  void present() {
    const bool isFirst = &nextLesson() == &builtInLessons().front();
    begin_->setText(isFirst ? kFirstLessonLabel
                            : "Next lesson: " + literalLabel(toQt(nextLesson().title)));
    lessons_->setProse(lessonsHtml());
    examples_->setProse(examplesHtml());
    recent_->setProse(recentHtml());
    atStart_->setChecked(window_.settings().value(kWelcomeSetting, true).toBool());
    window_.workspace().reveal(this);
  }

 private:
  QPushButton* commandButton(const QString& label, const QString& command) {
    auto* button = new QPushButton(label);
    button->setAutoDefault(true);
    connect(button, &QPushButton::clicked, this, [this, command] { runCommand(window_, command); });
    return button;
  }

  void layOut() {
    begin_->setObjectName("primary");
    begin_->setAutoDefault(true);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(8);
    buttons->addWidget(begin_);
    buttons->addWidget(commandButton("Open a file…", "File: Open…"));
    buttons->addWidget(commandButton("Paste code", "File: New from clipboard"));
    buttons->addStretch();
    buttons->addWidget(atStart_);
    for (QLabel* list : {lessons_, examples_, recent_}) list->setWordWrap(false);
    auto* files = new QVBoxLayout;
    files->addWidget(examples_);
    files->addWidget(recent_, 1);
    auto* lists = new QHBoxLayout;
    lists->addWidget(lessons_, 7);
    lists->addLayout(files, 3);

    auto* sheet = new QWidget;
    sheet->setMaximumWidth(theme().scaled(kWelcomeWidth));
    auto* column = new QVBoxLayout(sheet);
    column->setSpacing(20);
    column->addStretch(1);
    column->addWidget(new ProseLabel(
        "<h1>aglens</h1>See how TensorFlow's AutoGraph rewrites your Python, one step at a time, "
        "and why. <span class=muted>F1 lists its passes and operators.</span>"));
    column->addLayout(buttons);
    column->addLayout(lists);
    column->addStretch(2);
    auto* paper = new QWidget;
    paper->setObjectName("paper");
    (new QHBoxLayout(paper))->addWidget(sheet);
    setWidget(paper);
  }

  [[nodiscard]] const lessons::Lesson& nextLesson() const {
    for (const lessons::Lesson& lesson : builtInLessons()) {
      if (!isFinished(window_.settings(), lesson)) return lesson;
    }
    return builtInLessons().front();
  }

  [[nodiscard]] QString lessonsHtml() const {
    QList<QStringList> rows;
    for (const lessons::Lesson& lesson : builtInLessons()) {
      const QString index = QString::number(rows.size());
      rows.push_back({isFinished(window_.settings(), lesson)
                          ? "<b class=success>✓</b>"
                          : QString("<span class=muted>%1</span>").arg(rows.size() + 1),
                      htmlLink(index, toQt(lesson.title).toHtmlEscaped()),
                      "<span class=muted>" + toQt(lesson.summary).toHtmlEscaped() + "</span>"});
    }
    return "<h3>Lessons</h3>" + htmlTable({}, rows);
  }

  static QString examplesHtml() {
    QList<QStringList> rows;
    for (const QString& name : QDir(":/examples").entryList(QDir::Files)) {
      rows.push_back({htmlLink(name, name.toHtmlEscaped())});
    }
    return "<h3>Examples</h3>" + htmlTable({}, rows);
  }

  [[nodiscard]] QString recentHtml() const {
    QList<QStringList> rows;
    for (const QString& path : window_.files().recent().mid(0, kWelcomeRecentFiles)) {
      const QFileInfo file(path);
      rows.push_back({htmlLink(path, file.fileName().toHtmlEscaped()) + " <span class=muted>in " +
                      file.dir().dirName().toHtmlEscaped() + "</span>"});
    }
    return "<h3>Recent files</h3>" +
           (rows.empty() ? htmlHint("Files that you open are listed here.") : htmlTable({}, rows));
  }

  MainWindow& window_;
  QPushButton* begin_ = new QPushButton(kFirstLessonLabel);
  QCheckBox* atStart_ = new QCheckBox("Show this page at the start");
  ProseLabel* lessons_ = new ProseLabel;
  ProseLabel* examples_ = new ProseLabel;
  ProseLabel* recent_ = new ProseLabel;
};

}  // namespace

void installWelcome(MainWindow& window) {
  auto* page = new WelcomePage(window);
  window.workspace().addPage(page);
  window.addCommand(window.menu("Help"), "&Welcome", {}, [page] { page->present(); });
  QObject::connect(&window, &MainWindow::startedWithoutFile, page, [&window, page] {
    if (window.settings().value(kWelcomeSetting, true).toBool()) page->present();
  });
  // A command that steps must not do so out of sight.
  QObject::connect(&window.document(), &Document::changed, page, [&window, page](unsigned changes) {
    const bool stepped = (changes & Document::Moved) != 0 && (changes & Document::Result) == 0;
    if (stepped && page->isVisible()) window.workspace().showPanes();
  });
}

}  // namespace aglens
