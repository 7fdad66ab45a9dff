#include "app/window/export/exporter.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QImage>
#include <QMimeData>

#include "export/package_folder.h"
#include "export/stage_folder.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr const char* kNothingExported = "Nothing was exported.";

/// Gives what the user must be told, such as which files it has kept.
QStringList writeProduct(const ExportProduct& product, const exporting::Destination& destination) {
  std::vector<Diagnostic> kept;
  if (!product.files.empty()) {
    kept = exporting::writeStageFolder(destination, product.files);
  } else if (!product.package.empty()) {
    kept = exporting::writePackageFolder(destination, product.package);
  } else if (!product.map.empty()) {
    kept = exporting::writeExportAndMap(destination, product.bytes, product.map);
  } else if (const std::optional<Diagnostic> note =
                 exporting::writeExport(destination, product.bytes)) {
    kept = {*note};
  }
  QStringList notes;
  if (!product.warning.isEmpty()) notes << product.warning;
  for (const Diagnostic& note : kept) notes << toQt(text::formatDiagnostic(note, "note"));
  return notes;
}

}  // namespace

void Exporter::make(ExportMaker maker, std::function<void(const ExportProduct&)> deliver) {
  tasks_.add(
      {"Exporting…", kNothingExported,
       [maker = std::move(maker), deliver = std::move(deliver)](const Tasks::Progress& progress) {
         return [deliver, product = maker(progress)] { deliver(product); };
       }});
}

void Exporter::toDisk(ExportMaker maker, const exporting::Destination& destination) {
  make(std::move(maker),
       [this, destination](const ExportProduct& product) { write(product, destination); });
}

void Exporter::write(const ExportProduct& product, const exporting::Destination& destination) {
  const auto work = [this, product,
                     destination](const Tasks::Progress& /*progress*/) -> std::function<void()> {
    try {
      return [this, path = toQt(destination.path), remark = product.remark,
              notes = writeProduct(product, destination)] {
        messages_.showStatus("Exported " + path + (remark.isEmpty() ? "" : ". " + remark));
        if (!notes.empty()) messages_.showError("The export was written.\n\n" + notes.join('\n'));
      };
    } catch (const exporting::WouldLoseWork& refusal) {
      return [this, product, destination, risk = refusal.diagnostic()] {
        askToReplace(risk, product, destination);
      };
    }
  };
  tasks_.add({"Writing the export…", kNothingExported, work, false});
}

void Exporter::askToReplace(const Diagnostic& risk, const ExportProduct& product,
                            exporting::Destination destination) {
  // The file dialog may have just asked much the same, so this says why it is asked again.
  const QString reason = "Nothing has been written yet: " + toQt(risk.message) + '.';
  if (messages_.ask(toQt(risk.file) + " may hold your own work. Replace it anyway?", reason,
                    {"&Replace", "Cancel"}, DefaultAnswer::Last) != 0) {
    return messages_.showStatus(kNothingExported);
  }
  destination.replace = exporting::Replace::Anything;
  write(product, destination);
}

void Exporter::toClipboard(ExportMaker maker, const QString& suffix) {
  make(std::move(maker), [this, suffix](const ExportProduct& product) {
    const QByteArray bytes = QByteArray::fromStdString(product.bytes);
    auto* contents = new QMimeData;
    if (suffix.endsWith(".png")) {
      contents->setImageData(QImage::fromData(bytes));
    } else {
      contents->setText(QString::fromUtf8(bytes));
      if (suffix.endsWith(".svg")) contents->setData("image/svg+xml", bytes);
    }
    QGuiApplication::clipboard()->setMimeData(contents);
    messages_.showStatus("Copied to the clipboard" +
                         (product.remark.isEmpty() ? "" : ". " + product.remark));
    if (!product.warning.isEmpty())
      messages_.showError("The export was copied.\n\n" + product.warning);
  });
}

}  // namespace aglens::window
