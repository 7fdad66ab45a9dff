#pragma once

#include "app/window/export/exporter.h"
#include "app/window/lessons/lesson_guide.h"
#include "app/window/recording/open_recording.h"
#include "app/window/shell/commands.h"

namespace aglens::window {

/// Exports the open recording, the open lesson or the built-in course as a web page.
class PageCommands {
 public:
  PageCommands(OpenRecording& recording, LessonGuide& guide, Files& files, Exporter& exporter,
               Commands& commands, Messages& messages);

 private:
  void exportRecording();
  void exportLesson();
  void exportCourse();
  /// `input` is the file that the page is made from, if there is one.
  void askWhereToExport(const QString& input, const QString& stem, ExportMaker maker);

  OpenRecording& recording_;
  LessonGuide& guide_;
  Files& files_;
  Exporter& exporter_;
  Messages& messages_;
};

}  // namespace aglens::window
