#include "app/window/recording/record_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "app/window/recording/detail_fields.h"
#include "program/recorded/shell_words.h"
#include "recording/reader.h"
#include "run/interpreter.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kRecordDialogWidth = 720;
constexpr int kRecordCommandHeight = 104;

/// The same recording, as it is made from a shell.
QString recordCommandLine(const run::RecordRequest& request) {
  std::vector<std::string> words{"aglens-cli",   "record", "--python",
                                 request.python, "-o",     request.output};
  if (request.compare) words.emplace_back("--compare");
  const recording::Detail usual;
  for (const auto& [flag, limit] : {std::pair("--detail-traces", &recording::Detail::traces),
                                    {"--detail-iterations", &recording::Detail::iterations},
                                    {"--detail-steps", &recording::Detail::steps}}) {
    if (request.detail.*limit != usual.*limit)
      words.insert(words.end(), {flag, std::to_string(request.detail.*limit)});
  }
  return toQt("cd " + text::shellWord(request.folder) + '\n' + program::joinShellWords(words) +
              " -- " + program::joinShellWords(request.command));
}

QString typedPath(const QLineEdit& field) {
  const QString path = field.text().trimmed();
  return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

}  // namespace

RecordDialog::RecordDialog(const run::RecordRequest& offered, QWidget* parent)
    : QDialog(parent),
      program_(new QLineEdit),
      arguments_(new QLineEdit),
      folder_(new QLineEdit(toQt(offered.folder))),
      python_(new QLineEdit(toQt(offered.python))),
      output_(new QLineEdit(toQt(offered.output))),
      compare_(new QCheckBox("&Compare with an eager run, which runs the program again")),
      detail_(new DetailFields(offered.detail)),
      command_(new QPlainTextEdit),
      notice_(new QLabel),
      start_(new QPushButton) {
  setWindowTitle("Record a program");
  if (const std::vector<std::string>& words = offered.command; !words.empty()) {
    const bool isModule = words.front() == "-m" && words.size() > 1;
    program_->setText(toQt(isModule ? "-m " + words[1] : words.front()));
    offeredArguments_.assign(words.begin() + (isModule ? 2 : 1), words.end());
    arguments_->setText(toQt(program::joinShellWords(offeredArguments_)));
  }
  // The default name follows the program, if the user names another.
  if (offered.output == run::defaultRecordingName(offered.command)) output_->clear();
  compare_->setChecked(offered.compare);
  layOut();
  refresh();
  (offered.command.empty() ? program_ : arguments_)->setFocus();
}

void RecordDialog::layOut() {
  program_->setPlaceholderText("A script, a notebook, or -m and a module");
  arguments_->setPlaceholderText(
      "Such as --steps 30. Quotes work as in a shell; nothing is expanded.");
  auto* form = new QFormLayout;
  addField(*form, "&Program", program_, [this] {
    const QString path =
        QFileDialog::getOpenFileName(this, "Choose the program", inFolder("."),
                                     "Python and notebooks (*.py *.ipynb);;All files (*)");
    const QString below = inFolder(".") + '/';
    return path.startsWith(below) ? path.mid(below.size()) : path;
  });
  addField(*form, "&Arguments", arguments_, nullptr);
  addField(*form, "Working &folder", folder_, [this] {
    return QFileDialog::getExistingDirectory(this, "Choose the working folder", inFolder("."));
  });
  addField(*form, "&Interpreter", python_, [this] {
    // A virtual environment's Python is a link, and only counts as that environment's by its name.
    return QFileDialog::getOpenFileName(this, "Choose a Python interpreter", typedPath(*python_),
                                        {}, nullptr, QFileDialog::DontResolveSymlinks);
  });
  addField(*form, "&Save as", output_, [this] {
    return QFileDialog::getSaveFileName(this, "Save the recording as",
                                        inFolder(toQt(request().output)), "Recordings (*.aglens)",
                                        nullptr, QFileDialog::DontConfirmOverwrite);
  });
  form->addRow("", compare_);
  connect(compare_, &QCheckBox::toggled, this, &RecordDialog::refresh);
  form->addRow("Replay", detail_);
  connect(detail_, &DetailFields::changed, this, &RecordDialog::refresh);

  command_->setAccessibleName("The command");
  command_->setObjectName("code");
  command_->setReadOnly(true);
  command_->setTabChangesFocus(true);
  command_->setFixedHeight(theme().scaled(kRecordCommandHeight));
  form->addRow("Command", command_);
  notice_->setObjectName("notice");
  notice_->setTextFormat(Qt::PlainText);
  notice_->setWordWrap(true);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(start_, QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] {
    // A recording may have appeared there since the notice was written.
    const QString seen = notice_->text();
    refresh();
    if (notice_->text() == seen) accept();
  });
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* column = new QVBoxLayout(this);
  column->addWidget(new QLabel("The program runs from disk, unchanged, and gets no input."));
  column->addSpacing(column->spacing());
  column->addLayout(form);
  column->addWidget(notice_);
  column->addStretch();
  column->addWidget(buttons);
  start_->setDefault(true);
  setMinimumWidth(theme().scaled(kRecordDialogWidth));
}

void RecordDialog::addField(QFormLayout& form, const QString& label, QLineEdit* field,
                            const std::function<QString()>& browse) {
  auto* name = new QLabel(label);
  name->setBuddy(field);
  field->setAccessibleName(QString(label).remove('&'));
  connect(field, &QLineEdit::textChanged, this, &RecordDialog::refresh);
  auto* row = new QHBoxLayout;
  row->addWidget(field, 1);
  if (browse) {
    auto* button = new QPushButton("Choose…");
    button->setAccessibleName("Choose: " + field->accessibleName());
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [field, browse] {
      if (const QString chosen = browse(); !chosen.isEmpty()) field->setText(chosen);
    });
    row->addWidget(button);
  }
  form.addRow(name, row);
}

QString RecordDialog::inFolder(const QString& path) const {
  return QDir::cleanPath(QDir(typedPath(*folder_)).absoluteFilePath(path));
}

run::RecordRequest RecordDialog::request() const {
  run::RecordRequest request{.python = run::findPython(typedPath(*python_).toStdString()),
                             .folder = inFolder(".").toStdString(),
                             .output = typedPath(*output_).toStdString(),
                             .compare = compare_->isChecked(),
                             .detail = detail_->detail()};
  const QString name = typedPath(*program_);
  if (name == "-m" || name.startsWith("-m ")) {
    request.command = {"-m", name.mid(2).trimmed().toStdString()};
  } else {
    request.command = {name.toStdString()};
  }
  const std::string typed = arguments_->text().toStdString();
  const std::vector<std::string> arguments =
      typed == program::joinShellWords(offeredArguments_)
          ? offeredArguments_
          : program::splitShellWords(typed).value_or(std::vector<std::string>());
  request.command.insert(request.command.end(), arguments.begin(), arguments.end());
  if (request.output.empty()) request.output = run::defaultRecordingName(request.command);
  return request;
}

QString RecordDialog::problem(const run::RecordRequest& request) const {
  const bool isModule = request.command.front() == "-m";
  const QString name = toQt(request.command[isModule ? 1 : 0]);
  const QFileInfo output(inFolder(toQt(request.output)));
  if (name.isEmpty()) return "Name the script, the notebook or the module to record.";
  if (!QFileInfo(inFolder(".")).isDir()) return "There is no folder " + inFolder(".") + '.';
  if (name.contains(' ') && (isModule || !QFileInfo::exists(inFolder(name))))
    return "Name only the program here. Its arguments and its interpreter have their own fields.";
  if (!isModule && !QFileInfo::exists(inFolder(name)))
    return "There is no file " + inFolder(name) + '.';
  const std::string typed = arguments_->text().toStdString();
  if (typed != program::joinShellWords(offeredArguments_) && !program::splitShellWords(typed))
    return "A quote in the arguments is not closed.";
  if (!output.dir().exists())
    return "There is no folder " + output.path() + " to save the recording in.";
  if (output.exists() &&
      !(output.isFile() &&
        (output.size() == 0 || recording::isRecording(output.filePath().toStdString()))))
    return output.filePath() + " is not a recording, so it is not replaced. Choose another name.";
  return {};
}

void RecordDialog::refresh() {
  const run::RecordRequest asked = request();
  const QString fault = problem(asked);
  const QFileInfo output(inFolder(toQt(asked.output)));
  const bool replaces = fault.isEmpty() && output.exists();
  output_->setPlaceholderText(toQt(run::defaultRecordingName(asked.command)));
  command_->setPlainText(recordCommandLine(asked));
  notice_->setText(visibleText(replaces
                                   ? "This replaces the earlier recording " + output.filePath() +
                                         ". To keep that, save this one under another name."
                                   : fault));
  notice_->setVisible(!notice_->text().isEmpty());
  start_->setText(replaces ? "&Record and replace" : "&Record");
  start_->setEnabled(fault.isEmpty());
  if (isVisible()) resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

}  // namespace aglens::window
