#pragma once

#include <set>

#include <QTimer>

#include "app/window/files/files.h"
#include "app/window/lessons/lesson_file.h"
#include "lessons/example.h"

namespace aglens::window {

/// The open lesson and its page. It moves the document, and makes the lesson's edits in it.
class LessonGuide : public QObject {
  Q_OBJECT

 public:
  LessonGuide(Document& document, Files& files, Settings& settings, Messages& messages);

  /// Opens the example. The lesson lasts as long as its tab, and waits while another is on show.
  void start(lessons::Lesson lesson) { open({.lesson = std::move(lesson)}); }

  /// Null while there is none. The next five need one.
  [[nodiscard]] const lessons::Lesson* lesson() const { return open_ ? &open_->lesson : nullptr; }
  [[nodiscard]] int pageNumber() const { return open_->page; }
  [[nodiscard]] const lessons::Page& page() const { return open_->lesson.pages[open_->page]; }
  /// The first earlier page whose question or edit was passed over.
  [[nodiscard]] std::optional<int> skippedPage() const;
  /// What keeps the lesson's file from being read again, if anything does.
  [[nodiscard]] const QString& mistakes() const { return open_->mistakes; }
  [[nodiscard]] bool isOnLastPage() const;
  /// The last version that could be converted, if the document shows the lesson's function.
  [[nodiscard]] std::optional<lessons::Example> example() const;
  /// Whether the text and the options are the lesson's own, with or without the page's edit.
  [[nodiscard]] bool isAsWritten() const;

  /// From the last page, `next` goes on to the next lesson.
  void next();
  void back();
  void goToPage(int page);
  /// The learner has uncovered all of the page. A lesson is finished once each page has been.
  void completePage();
  void follow(const lessons::Anchor& anchor);
  void goTo(Stop stop);
  void toggleEdit();
  /// Brings back the text, the options and the function that the lesson started with.
  void restore();

 signals:
  /// Another page or lesson is open, or none.
  void turned();
  /// It follows `turned`, unless that was only for a return to the lesson's tab.
  void pageOpened();
  void mistakesChanged();
  void editMade();
  /// The debugger is to go into the recording, or back to the conversion.
  void sceneAsked(const aglens::lessons::Scene& scene);
  void stopAsked();

 private:
  struct OpenLesson {
    lessons::Lesson lesson;
    int page = 0;
    /// By their titles and numbers, since a page that is saved anew may be another.
    std::set<std::pair<int, std::string>> completed;
    /// A teacher's own is read again when it changes.
    std::optional<LessonFile> file;
    QString mistakes;
  };
  struct Waiting {
    OpenLesson open;
    Options options;
  };

  void followTab();
  void open(OpenLesson open);
  /// Throws InputError.
  void startFromFile(const QString& path);
  void reloadIfChanged();
  void turnTo(int page);
  /// The page's edit ends with the page, so that nobody is asked to save it.
  void takeBackEdit();
  void end();
  [[nodiscard]] int subjectEntry() const;

  Document& document_;
  Files& files_;
  Settings& settings_;
  Messages& messages_;
  std::optional<OpenLesson> open_;
  /// The system's own watches lose a file that an editor replaces, and are deaf on shared disks.
  QTimer fileCheck_;
  TabId tab_ = 0;
  std::map<TabId, Waiting> waiting_;
  /// The user's options from before the lesson.
  Options usersOptions_;
};

}  // namespace aglens::window
