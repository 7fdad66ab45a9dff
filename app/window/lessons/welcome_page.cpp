#include "app/window/lessons/welcome_page.h"

#include <QBoxLayout>
#include <QDir>
#include <QShortcut>
#include <QUrl>

#include "app/window/lessons/lesson_shelf.h"
#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kWelcomeWidth = 980;
constexpr int kWelcomeRecentFiles = 6;

QPushButton* commandButton(const QString& label, QAction* command) {
  auto* button = new QPushButton(label);
  button->setAutoDefault(true);
  QObject::connect(button, &QPushButton::clicked, command, &QAction::trigger);
  return button;
}

const lessons::Lesson& nextLesson(const Settings& settings) {
  for (const lessons::Lesson& lesson : builtInLessons()) {
    if (!isFinished(settings, lesson)) return lesson;
  }
  return builtInLessons().front();
}

QString lessonsHtml(const Settings& settings) {
  QList<QStringList> rows;
  for (const lessons::Lesson& lesson : builtInLessons()) {
    const QString index = QString::number(rows.size());
    rows.push_back({isFinished(settings, lesson)
                        ? "<b class=success>✓</b>"
                        : QString("<span class=muted>%1</span>").arg(rows.size() + 1),
                    htmlLink(index, toQt(lesson.title).toHtmlEscaped()),
                    "<span class=muted>" + toQt(lesson.summary).toHtmlEscaped() + "</span>"});
  }
  return "<h3>Lessons</h3>" + htmlTable({}, rows);
}

QString examplesHtml() {
  QList<QStringList> rows;
  for (const QString& name : QDir(":/examples").entryList(QDir::Files)) {
    rows.push_back({htmlLink(name, name.toHtmlEscaped())});
  }
  return "<h3>Examples</h3>" + htmlTable({}, rows);
}

QString recentHtml(const Settings& settings) {
  QList<QStringList> rows;
  for (const QString& path : settings.recentFiles.get().mid(0, kWelcomeRecentFiles)) {
    const QFileInfo file(path);
    rows.push_back({htmlLink(path, file.fileName().toHtmlEscaped()) + " <span class=muted>in " +
                    file.dir().dirName().toHtmlEscaped() + "</span>"});
  }
  return "<h3>Recent files</h3>" +
         (rows.empty() ? htmlHint("Files that you open are listed here.") : htmlTable({}, rows));
}

}  // namespace

WelcomePage::WelcomePage(Document& document, Files& files, LessonGuide& guide, Settings& settings,
                         Workspace& workspace, Commands& commands)
    : settings_(settings), workspace_(workspace) {
  setAccessibleName("Welcome");
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setFocusProxy(begin_);
  layOut(commands);
  connect(begin_, &QPushButton::clicked, this, [&] { guide.start(nextLesson(settings)); });
  connect(lessons_, &QLabel::linkActivated, this,
          [&](const QString& index) { guide.start(builtInLessons()[index.toUInt()]); });
  connect(examples_, &QLabel::linkActivated, this, [&](const QString& name) {
    files.openExample(QUrl::fromPercentEncoding(name.toUtf8()));
  });
  connect(recent_, &QLabel::linkActivated, this,
          [&](const QString& path) { files.open(QUrl::fromPercentEncoding(path.toUtf8())); });
  connect(atStart_, &QCheckBox::clicked, this, [&](bool on) { settings.welcomeAtStart.set(on); });
  new QShortcut(
      Qt::Key_Escape, this, this, [&] { workspace.showPanes(); }, Qt::WidgetWithChildrenShortcut);
  // A command that steps must not do so out of sight.
  connect(&document, &Document::changed, this, [this](Changes changes) {
    const bool stepped = changes.testFlag(Change::Moved) && !changes.testFlag(Change::Result);
    if (stepped && isVisible()) workspace_.showPanes();
  });
  workspace.addPage(this);
  commands.bind("help.welcome", [this] { present(); });
}

void WelcomePage::present() {
  const lessons::Lesson& next = nextLesson(settings_);
  begin_->setText(&next == &builtInLessons().front()
                      ? "Start the first lesson"
                      : "Next lesson: " + literalLabel(toQt(next.title)));
  lessons_->setProse(lessonsHtml(settings_));
  examples_->setProse(examplesHtml());
  recent_->setProse(recentHtml(settings_));
  atStart_->setChecked(settings_.welcomeAtStart.get());
  workspace_.reveal(this);
}

void WelcomePage::layOut(const Commands& commands) {
  begin_->setObjectName("primary");
  begin_->setAutoDefault(true);
  auto* buttons = new QHBoxLayout;
  buttons->setSpacing(8);
  buttons->addWidget(begin_);
  buttons->addWidget(commandButton("Open a file…", commands.action("file.open")));
  buttons->addWidget(commandButton("Paste code", commands.action("file.new-from-clipboard")));
  buttons->addStretch();
  buttons->addWidget(atStart_);
  for (QLabel* list : {examples_, recent_}) list->setWordWrap(false);
  auto* files = new QVBoxLayout;
  files->addWidget(examples_);
  files->addWidget(recent_, 1);
  auto* lists = new QHBoxLayout;
  lists->addWidget(lessons_, 3);
  lists->addLayout(files, 1);

  auto* sheet = new QWidget;
  sheet->setMaximumWidth(theme().scaled(kWelcomeWidth));
  auto* column = new QVBoxLayout(sheet);
  column->setSpacing(20);
  column->addStretch(1);
  column->addWidget(new ProseLabel(
      "<h1>aglens</h1>See how TensorFlow's AutoGraph rewrites your Python, and how tracing "
      "makes a graph of it. <span class=muted>F1 explains the words, passes and "
      "operators.</span>"));
  column->addLayout(buttons);
  column->addLayout(lists);
  column->addStretch(2);
  auto* paper = new QWidget;
  paper->setObjectName("paper");
  (new QHBoxLayout(paper))->addWidget(sheet);
  setWidget(paper);
}

}  // namespace aglens::window
