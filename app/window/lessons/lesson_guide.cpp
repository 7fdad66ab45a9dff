#include "app/window/lessons/lesson_guide.h"

#include <QApplication>
#include <QFileInfo>

#include "app/window/lessons/lesson_shelf.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kLessonCheckMilliseconds = 300;

/// The page of that title that is nearest to `number`, or else the one that is.
int pageAgain(const lessons::Lesson& lesson, int number, const std::string& title) {
  const auto nearness = [&](int page) {
    return std::pair(lesson.pages[page].title != title, std::abs(page - number));
  };
  int best = 0;
  for (int page = 1; page < std::ssize(lesson.pages); ++page) {
    if (nearness(page) < nearness(best)) best = page;
  }
  return best;
}

}  // namespace

LessonGuide::LessonGuide(Document& document, Files& files, Settings& settings, Messages& messages)
    : document_(document), files_(files), settings_(settings), messages_(messages) {
  document.follow(this, Change::Opened, [this] { followTab(); });
  connect(&files, &Files::closed, this, [this](TabId tab) { waiting_.erase(tab); });
  files.addOpener([this](const QString& path) {
    if (!path.endsWith(".lesson")) return false;
    startFromFile(path);
    return true;
  });
  fileCheck_.setInterval(kLessonCheckMilliseconds);
  connect(&fileCheck_, &QTimer::timeout, this, &LessonGuide::reloadIfChanged);
}

void LessonGuide::followTab() {
  if (open_) waiting_[tab_] = {*open_, document_.options()};
  end();
  tab_ = files_.currentTab();
  auto waiting = waiting_.extract(tab_);
  if (!waiting) return;
  usersOptions_ = document_.options();
  document_.setOptions(waiting.mapped().options);
  open_ = std::move(waiting.mapped().open);
  if (open_->file) fileCheck_.start();
  emit turned();
}

void LessonGuide::open(OpenLesson open) {
  takeBackEdit();
  // One lesson gives way to the next, unless the learner's own edits would go with it.
  if (open_ && files_.path().isEmpty()) files_.setTenure(tab_, Tenure::Scratch);
  if (!files_.openText(toQt(open.lesson.exampleName()), open.lesson.example, Tenure::Scratch))
    return;
  // The result would give away the answers.
  document_.arrange([](Arrangement& arrangement) { arrangement.previewResult = false; });
  if (!open_) usersOptions_ = document_.options();
  document_.setOptions(open.lesson.options);
  open_ = std::move(open);
  if (open_->file) fileCheck_.start();
  turnTo(open_->page);
}

void LessonGuide::startFromFile(const QString& path) {
  const QString absolute = QFileInfo(path).absoluteFilePath();
  LessonFile file(absolute.toStdString());
  lessons::Lesson lesson = file.read();
  files_.remember(absolute);
  // Reading a pipe again would never end.
  if (!QFileInfo(absolute).isFile()) return start(std::move(lesson));
  open({.lesson = std::move(lesson), .file = std::move(file)});
}

void LessonGuide::reloadIfChanged() {
  // A dialog may be about the tab that is on show.
  if (!open_ || !open_->file || QApplication::activeModalWidget() != nullptr ||
      !open_->file->hasChanged()) {
    return;
  }
  OpenLesson again;
  try {
    again.lesson = open_->file->read();
  } catch (const InputError& error) {
    open_->mistakes = error.what();
    return emit mistakesChanged();
  }
  again.page = pageAgain(again.lesson, open_->page, page().title);
  again.completed = open_->completed;
  again.file = open_->file;
  if (again.lesson.example != open_->lesson.example) {
    // If the learner's edits keep the old example in its tab, that must not do this again.
    open_->file.reset();
    return open(std::move(again));
  }
  takeBackEdit();
  if (document_.options() == open_->lesson.options) document_.setOptions(again.lesson.options);
  open_ = std::move(again);
  turnTo(open_->page);
}

void LessonGuide::end() {
  if (!open_) return;
  const bool optionsAreLessons = document_.options() == open_->lesson.options;
  open_.reset();
  fileCheck_.stop();
  emit turned();
  if (optionsAreLessons) document_.setOptions(usersOptions_);
}

bool LessonGuide::isOnLastPage() const {
  return open_->page + 1 == std::ssize(open_->lesson.pages);
}

std::optional<int> LessonGuide::skippedPage() const {
  for (int page = 0; page < open_->page; ++page) {
    if (!open_->completed.contains({page, open_->lesson.pages[page].title})) return page;
  }
  return std::nullopt;
}

void LessonGuide::completePage() {
  if (!open_->completed.emplace(open_->page, page().title).second) return;
  for (int number = 0; const lessons::Page& each : open_->lesson.pages) {
    if (!open_->completed.contains({number++, each.title})) return;
  }
  markFinished(settings_, open_->lesson);
}

int LessonGuide::subjectEntry() const {
  const ProgramPointer& program = document_.program();
  if (!program || open_->lesson.subject.empty()) return 0;
  try {
    return program->entryNamed(open_->lesson.subject);
  } catch (const InputError&) {
    // The learner has renamed it.
    return document_.entry();
  }
}

std::optional<lessons::Example> LessonGuide::example() const {
  if (!open_ || !document_.trace() || document_.entry() != subjectEntry()) return std::nullopt;
  return lessons::Example(open_->lesson, document_.tracedSource(), document_.trace());
}

bool LessonGuide::isAsWritten() const {
  const std::string& text = document_.source()->text();
  const auto* edit = page().find<lessons::Edit>();
  return document_.options() == open_->lesson.options &&
         (text == open_->lesson.example ||
          (edit && edit->toggledIn(open_->lesson.example) == text));
}

void LessonGuide::next() {
  if (!open_) return;
  if (!isOnLastPage()) {
    goToPage(open_->page + 1);
  } else if (const lessons::Lesson* following = lessons::lessonAfter(open_->lesson)) {
    start(*following);
  }
}

void LessonGuide::back() {
  if (open_ && open_->page > 0) goToPage(open_->page - 1);
}

void LessonGuide::goToPage(int page) {
  takeBackEdit();
  turnTo(page);
}

void LessonGuide::turnTo(int page) {
  open_->page = page;
  emit turned();
  emit pageOpened();
  follow(this->page().show);
}

void LessonGuide::goTo(Stop stop) {
  emit stopAsked();
  document_.select(NodeId::None);
  document_.goTo(stop);
}

void LessonGuide::follow(const lessons::Anchor& anchor) {
  if (anchor.part != lessons::Anchor::Part::Conversion) {
    return emit sceneAsked(
        lessons::findScene(open_->lesson.recording.get(), open_->lesson.subject, anchor));
  }
  if (!anchor.name.empty()) emit stopAsked();
  const auto find = [this, anchor](const Trace& /*trace*/) -> program::Spot {
    const std::optional<lessons::Example> now = example();
    if (!now) return document_.stop();
    const lessons::Target target = now->locate(anchor);
    if (const auto* line = std::get_if<Span>(&target)) return *line;
    return std::get<Stop>(target);
  };
  const auto failed = [this](const Diagnostic& problem) {
    messages_.showStatus("The lesson cannot go there: " + toQt(problem.message));
  };
  // Which entry is the lesson's can be told only once the text has been read.
  document_.whenReady([this, find, failed] {
    if (!open_) return;
    document_.chooseEntry(subjectEntry());
    document_.navigate({.spot = find}, failed);
  });
}

void LessonGuide::toggleEdit() {
  if (auto text = page().find<lessons::Edit>()->toggledIn(document_.source()->text())) {
    document_.edit(std::move(*text));
    const bool isMade = page().find<lessons::Edit>()->isMadeIn(document_.source()->text());
    if (isMade) emit editMade();
    const bool isRecorded = page().show.part != lessons::Anchor::Part::Conversion;
    follow(isMade && isRecorded ? lessons::Anchor{"start"} : page().show);
  }
}

void LessonGuide::takeBackEdit() {
  const auto* edit = open_ ? page().find<lessons::Edit>() : nullptr;
  const std::string& text = document_.source()->text();
  if (edit == nullptr || !edit->isMadeIn(text)) return;
  if (auto earlier = edit->toggledIn(text)) document_.edit(std::move(*earlier));
}

void LessonGuide::restore() {
  document_.edit(open_->lesson.example);
  document_.setOptions(open_->lesson.options);
  follow(page().show);
}

}  // namespace aglens::window
