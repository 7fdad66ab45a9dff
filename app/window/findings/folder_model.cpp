#include "app/window/findings/folder_model.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <QDir>

#include "program/python_program.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kRowRole = Qt::UserRole;

QStandardItem* addRow(QStandardItem* parent, int at, const QString& name) {
  parent->insertRow(at, {new QStandardItem(visibleLine(name)), new QStandardItem});
  return parent->child(at);
}

void describeRow(QStandardItem* parent, int at, FolderModel::Row row, const check::Totals& totals) {
  QStringList parts;
  for (const auto& [count, severity] : {std::pair(totals.errors, Severity::Error),
                                        {totals.warnings, Severity::Warning},
                                        {totals.notes, Severity::Note}}) {
    if (count == 0) continue;
    parts << severitySign(severity) + ' ' + QString::number(count);
    row.severity = std::max(row.severity, severity);
  }
  if (parts.empty() && totals.checkedFunctions != 0) parts << severitySign(Severity::None);
  parent->child(at)->setData(QVariant::fromValue(row), kRowRole);
  QStandardItem* counts = parent->child(at, FolderModel::kCountColumn);
  counts->setText(parts.join("  ") + "  ");
  counts->setAccessibleText(toQt(totals.describeFindings()));
  counts->setToolTip(counts->accessibleText());
}

/// What could not be checked and why, or else the path.
QString describeFileRow(const check::FileFindings& file) {
  if (file.problem) return toQt(text::formatDiagnostic(program::forWindow(*file.problem)));
  QStringList lines;
  for (const syntax::SkippedCode& code : file.skipped)
    lines << toQt(text::formatDiagnostic(program::forWindow(syntax::describeSkipped(code))));
  return lines.empty() ? toQt(file.path) : lines.join('\n');
}

/// A lambda without a name is not in the list of functions to step through.
bool isConvertedEntry(const check::CheckedFunction& function) {
  return function.isConverted && function.name != check::kAnonymous;
}

void showFunctionRows(QStandardItem* fileRow, const check::FileFindings& file) {
  std::map<int, std::vector<check::Finding>> byFunction;
  for (const check::Finding& finding : file.findings)
    byFunction[finding.functionLine].push_back(finding);
  const int count = static_cast<int>(file.checked.size());
  if (fileRow->rowCount() > count) fileRow->setRowCount(count);
  for (int at = 0; at < count; ++at) {
    const check::CheckedFunction& function = file.checked[at];
    if (at == fileRow->rowCount()) addRow(fileRow, at, {});
    fileRow->child(at)->setText(visibleLine(toQt(function.name)));
    check::Totals totals{.checkedFunctions = 1};
    totals.count(byFunction[function.line]);
    describeRow(fileRow, at,
                {toQt(file.path), function.line, Severity::None, isConvertedEntry(function)},
                totals);
  }
}

}  // namespace

void FolderModel::setFolder(const QString& folder) {
  folder_ = folder;
  removeFiles(0, rowCount());
}

FolderModel::Row FolderModel::rowAt(const QModelIndex& index) {
  return index.siblingAtColumn(kNameColumn).data(kRowRole).value<Row>();
}

QModelIndex FolderModel::add(const check::FileFindings& file) {
  const QString path = toQt(file.path);
  QStandardItem* row = files_.value(path);
  const bool isNew = row == nullptr;
  if (isNew) {
    row = files_[path] = addRow(invisibleRootItem(), given_, QDir(folder_).relativeFilePath(path));
  } else {
    removeFiles(given_, row->row());  // The order never changes, so those between are gone.
  }
  check::Totals totals;
  totals.add(file);
  totals.errors += totals.unreadableFiles + totals.skippedCells;
  const bool isConverted = std::ranges::any_of(file.checked, isConvertedEntry);
  describeRow(invisibleRootItem(), given_++, {.path = path, .isConverted = isConverted}, totals);
  row->setToolTip(literalTooltip(describeFileRow(file)));
  showFunctionRows(row, file);
  return isNew ? row->index() : QModelIndex();
}

void FolderModel::removeFiles(int begin, int end) {
  for (int at = begin; at < end; ++at) files_.remove(rowAt(index(at, 0)).path);
  if (begin < end) removeRows(begin, end - begin);
}

QModelIndex FolderModel::firstToShow() const {
  // A file that cannot be read has no functions, and nothing to step through.
  const auto rank = [this](const QModelIndex& row) {
    const Row about = rowAt(row);
    return std::tuple(hasChildren(row), std::max(about.severity, Severity::Note), about.isConverted,
                      about.severity);
  };
  QModelIndex best;
  while (hasChildren(best)) {
    const QModelIndex parent = std::exchange(best, index(0, 0, best));
    for (int at = 1; at < rowCount(parent); ++at) {
      if (rank(index(at, 0, parent)) > rank(best)) best = index(at, 0, parent);
    }
  }
  return best.parent().isValid() && rowAt(best).severity == Severity::None ? best.parent() : best;
}

}  // namespace aglens::window
