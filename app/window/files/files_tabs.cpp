// Adding, showing and closing tabs, and keeping the current one in step with the document.

#include <algorithm>
#include <set>

#include <QApplication>

#include "app/window/files/files.h"
#include "program/python_program.h"
#include "support/path_tails.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

int Files::indexOf(TabId tab) const {
  const auto found = std::ranges::find(tabs_, tab, &FileTab::id);
  return found == tabs_.end() ? -1 : static_cast<int>(found - tabs_.begin());
}

std::vector<TabId> Files::tabIds() const {
  std::vector<TabId> ids;
  std::ranges::transform(tabs_, std::back_inserter(ids), &FileTab::id);
  return ids;
}

TabId Files::tabAt(const QString& path) const {
  // Edits that are restored after a crash can give a file a second tab.
  if (current().isAt(path)) return current_;
  const auto found =
      std::ranges::find_if(tabs_, [&](const FileTab& tab) { return tab.file->isAt(path); });
  return found == tabs_.end() ? 0 : found->id;
}

SourcePointer Files::sourceAt(const QString& path) const {
  const TabId tab = tabAt(path);
  return tab == 0 ? nullptr : tabs_[indexOf(tab)].file->source();
}

std::vector<SourcePointer> Files::editedSources() const {
  std::vector<SourcePointer> sources;
  for (const FileTab& tab : tabs_) {
    const OpenFile& file = *tab.file;
    if (!file.path().isEmpty() && file.hasEdits() && file.kind().language == &program::kPython)
      sources.push_back(file.source());
  }
  return sources;
}

QString Files::nameOf(TabId tab) const {
  const auto identify = [](const FileTab& each) {
    return (each.file->path().isEmpty() ? each.file->name() : each.file->path()).toStdString();
  };
  const std::string own = identify(tabs_[indexOf(tab)]);
  std::vector<std::string> all;
  int number = 1;
  for (const FileTab& each : tabs_) {
    all.push_back(identify(each));
    if (each.id < tab && all.back() == own) ++number;
  }
  const QString name = toQt(support::distinctTail(own, all));
  return number == 1 ? name : QString("%1 (%2)").arg(name, QString::number(number));
}

TabId Files::tabToReuse(Tenure tenure, TabId preferred) {
  // A question that is open may be about any of them.
  if (QApplication::activeModalWidget() != nullptr) return 0;
  const auto rank = [&](const FileTab& tab) {
    if (tab.id == preferred) return 3;
    if (tab.tenure == Tenure::Preview) return tenure == Tenure::Preview ? 2 : 0;
    const bool isSpare = tab.id == current_ || tab.file->source()->text().empty();
    return tab.tenure == Tenure::Scratch && isSpare ? 1 : 0;
  };
  const auto best = std::ranges::max_element(tabs_, {}, rank);
  if (best == tabs_.end() || rank(*best) == 0) return 0;
  best->file->lookAtDisk();
  return best->file->isModified() ? 0 : best->id;
}

void Files::addTab(const QString& path, std::string bytes, Contents contents, Tenure tenure,
                   TabId replaced) {
  replaced = tabToReuse(tenure, replaced);
  const TabId added = ++lastId_;
  auto file = std::make_unique<OpenFile>(services_, path, std::move(bytes), std::move(contents));
  follow(*file, added);
  tabs_.insert(replaced == 0 ? tabs_.end() : tabs_.begin() + indexOf(replaced),
               {added, tenure, std::move(file)});
  bringForward(added);
  if (replaced != 0) remove(replaced);
  if (!path.isEmpty() && tenure == Tenure::Kept) remember(path);
}

void Files::follow(OpenFile& file, TabId tab) {
  connect(&file, &OpenFile::replaced, this,
          [this, tab](const SourcePointer& before) { followReplacement(tab, *before); });
  connect(&file, &OpenFile::written, this, [this, tab] { followSaving(tab); });
  connect(&file, &OpenFile::stateChanged, this, [this, tab, &file] {
    if (file.isModified()) tabWith(tab).tenure = Tenure::Kept;
    announce();
  });
}

void Files::followDocument(Changes changes) {
  if (changes.testFlag(Change::Opened)) return;
  if (changes.testFlag(Change::Settings)) current().noteKind(document_.kind());
  if (changes.testFlag(Change::Text)) current().noteEdit(document_.source());
  if (changes.testFlag(Change::BreakpointsSet) && tabWith(current_).tenure == Tenure::Preview)
    setTenure(current_, Tenure::Kept);
}

void Files::followReplacement(TabId tab, const SourceFile& before) {
  FileTab& changed = tabWith(tab);
  const SourcePointer source = changed.file->source();
  if (tab == current_) {
    document_.setKind(changed.file->kind());
    document_.setSource(source);
    return;
  }
  std::set<int>& lines = changed.place.breakpoints.lines;
  lines = program::linesAfterEdit(lines, before, *source);
  editor_.replaceInBuffer(tab, source);
}

void Files::followSaving(TabId tab) {
  const QString path = tabWith(tab).file->path();
  tabWith(tab).tenure = Tenure::Kept;
  remember(path);
  // Save as may have replaced the file of another tab. That tab takes the new text as one edit, so
  // that Undo there still leads to all that it has held. A mere preview gives way.
  for (const TabId other : tabIds()) {
    OpenFile& file = *tabWith(other).file;
    if (other == tab || !file.isAt(path) || file.isModified()) continue;
    if (tabWith(other).tenure == Tenure::Kept) {
      file.catchUp();
      continue;
    }
    if (other == current_) bringForward(tab);
    remove(other);
  }
  emit written();
}

bool Files::mayReplace(const QString& path) {
  const auto holdsEdits = [&](const FileTab& tab) {
    return tab.file->isAt(path) && tab.file->isModified();
  };
  if (std::ranges::none_of(tabs_, holdsEdits)) return true;
  messages_.showError("Nothing was saved, since " + path +
                      " is open in another tab with unsaved text. Save or close that tab first.");
  return false;
}

bool Files::show(TabId tab) {
  if (indexOf(tab) < 0) return false;
  if (tab != current_) bringForward(tab);
  return true;
}

void Files::bringForward(TabId tab) {
  if (current_ != 0) tabWith(current_).place = document_.place();
  current_ = tab;
  FileTab& next = tabWith(tab);
  next.lastShown = ++showings_;
  editor_.chooseBuffer(tab);
  document_.open(next.file->source(), next.file->kind(), std::exchange(next.place, {}));
  announce();
}

void Files::move(TabId tab, int index) {
  const int from = indexOf(tab);
  if (from == index || index < 0 || index >= std::ssize(tabs_)) return;
  FileTab moved = std::move(tabs_[from]);
  tabs_.erase(tabs_.begin() + from);
  tabs_.insert(tabs_.begin() + index, std::move(moved));
  announce();
}

void Files::setTenure(TabId tab, Tenure tenure) {
  if (std::exchange(tabWith(tab).tenure, tenure) != tenure) announce();
}

bool Files::close(TabId tab) {
  if (indexOf(tab) < 0) return true;
  OpenFile& file = *tabWith(tab).file;
  file.lookAtDisk();
  if (file.isModified() && show(tab) && !file.mayDiscardEdits()) return false;
  if (tabs_.size() == 1) {
    // Otherwise it could give way to the new one, and be removed twice.
    tabWith(tab).tenure = Tenure::Kept;
    addTab({}, {}, decode("untitled.py", ""), Tenure::Scratch);
  } else if (tab == current_) {
    tabWith(tab).lastShown = 0;
    bringForward(std::ranges::max_element(tabs_, {}, &FileTab::lastShown)->id);
  }
  remove(tab);
  return true;
}

bool Files::closeOthers() {
  const TabId kept = current_;
  const bool closedAll =
      std::ranges::all_of(tabIds(), [&](TabId tab) { return tab == kept || close(tab); });
  return closedAll && show(kept);
}

void Files::remove(TabId tab) {
  tabs_.erase(tabs_.begin() + indexOf(tab));
  editor_.dropBuffer(tab);
  emit closed(tab);
  announce();
}

// No tab is closed meanwhile, so cancelling keeps even the edits that were to be discarded.
bool Files::mayDiscardAllEdits() {
  std::set<TabId> discarded;
  while (true) {
    // Each time afresh, since a file can be deleted while the question about another is open.
    for (const FileTab& tab : tabs_) tab.file->lookAtDisk();
    const auto next = std::ranges::find_if(tabs_, [&](const FileTab& tab) {
      return tab.file->isModified() && !discarded.contains(tab.id);
    });
    if (next == tabs_.end()) return true;
    const TabId tab = next->id;
    OpenFile& file = *next->file;
    show(tab);
    if (!file.mayDiscardEdits()) return false;
    if (file.isModified()) discarded.insert(tab);
  }
}

bool Files::saveAll(bool onlyEditedFiles) {
  const TabId shown = current_;
  for (const TabId tab : tabIds()) {
    if (indexOf(tab) < 0) continue;
    OpenFile& file = *tabWith(tab).file;
    file.lookAtDisk();
    if (!file.isModified()) continue;
    if (onlyEditedFiles && (file.path().isEmpty() || !file.hasEdits())) continue;
    // The dialog that asks for a name does not say which text it is for.
    if (file.path().isEmpty()) show(tab);
    if (file.save()) continue;
    show(tab);
    return false;
  }
  show(shown);
  return true;
}

void Files::announce() {
  QStringList paths;
  for (const FileTab& tab : tabs_) {
    if (!tab.file->path().isEmpty()) paths << tab.file->path();
  }
  watch_.watch(paths);
  emit stateChanged();
}

void Files::checkDisk(const QString& path) {
  for (const TabId tab : tabIds()) {
    if (indexOf(tab) >= 0 && tabWith(tab).file->path() == path)
      reportingErrors([&] { tabWith(tab).file->checkDisk(); });
  }
}

}  // namespace aglens::window
