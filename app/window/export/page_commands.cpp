#include "app/window/export/page_commands.h"

#include <QDir>
#include <QFileDialog>

#include "app/window/export/pictures.h"
#include "lessons/course.h"
#include "pages/course_page.h"
#include "pages/recording_page.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

ExportProduct productOfPage(std::string page) {
  return {exporting::withChecksum(std::move(page), exporting::FileSyntax::Markup)};
}

}  // namespace

PageCommands::PageCommands(OpenRecording& recording, LessonGuide& guide, Files& files,
                           Exporter& exporter, Commands& commands, Messages& messages)
    : recording_(recording),
      guide_(guide),
      files_(files),
      exporter_(exporter),
      messages_(messages) {
  commands.bind("export.pages.recording", {[this] { exportRecording(); },
                                           [this] { return recording_.recorded() != nullptr; }});
  commands.bind("export.pages.lesson",
                {[this] { exportLesson(); }, [this] { return guide_.lesson() != nullptr; }});
  commands.bind("export.pages.course", [this] { exportCourse(); });
  QObject::connect(&guide, &LessonGuide::turned, &commands, &Commands::refresh);
  QObject::connect(&recording, &OpenRecording::replaced, &commands, &Commands::refresh);
}

void PageCommands::exportRecording() {
  const program::RecordedRunPointer recorded = recording_.recorded();
  const QString path = toQt(recorded->path);
  askWhereToExport(path, QFileInfo(path).completeBaseName(),
                   [recorded](const Tasks::Progress& progress) {
                     ExportProduct product =
                         productOfPage(pages::recordingPage(*recorded, pageProgress(progress)));
                     product.remark = toQt(pages::kRecordingPageAdvice);
                     return product;
                   });
}

void PageCommands::exportLesson() {
  const lessons::Lesson lesson = *guide_.lesson();
  const QString path = toQt(lesson.path);
  askWhereToExport(lesson.isBuiltIn ? QString() : path, QFileInfo(path).completeBaseName(),
                   [lesson](const Tasks::Progress& /*progress*/) {
                     return productOfPage(pages::coursePage({&lesson, 1}, lesson.title));
                   });
}

void PageCommands::exportCourse() {
  askWhereToExport({}, "course", [](const Tasks::Progress& progress) {
    return productOfPage(pages::coursePage(lessons::builtInLessons(),
                                           std::string(pages::kBuiltInCourseTitle),
                                           pageProgress(progress)));
  });
}

void PageCommands::askWhereToExport(const QString& input, const QString& stem, ExportMaker maker) {
  const QFileInfo file(input);
  const QDir folder = file.isFile() ? file.dir() : QDir(files_.folder());
  const QString path = QFileDialog::getSaveFileName(messages_.dialogParent(), "Export a web page",
                                                    folder.filePath(stem + ".html"));
  if (!path.isEmpty())
    exporter_.toDisk(std::move(maker), {path.toStdString(), input.toStdString()});
}

}  // namespace aglens::window
