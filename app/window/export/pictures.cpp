#include "app/window/export/pictures.h"

#include <cmath>

#include <QBuffer>
#include <QPainter>
#include <QSvgRenderer>

#include "text/diagnostic.h"

namespace aglens::window {
namespace {

constexpr double kPngScale = 2;
/// QPainter draws no further than this.
constexpr double kLongestPngSide = 32'000;
constexpr double kMostPngPixels = 48e6;

}  // namespace

std::string withoutLigatures(std::string svg) {
  constexpr std::string_view kOpening = "<svg ";
  if (const size_t root = svg.find(kOpening); root != std::string::npos)
    svg.insert(root + kOpening.size(), R"(style="font-variant-ligatures:none" )");
  return svg;
}

std::string svgAsPng(const std::string& svg) {
  QSvgRenderer renderer(QByteArray::fromStdString(svg));
  const QSizeF size = renderer.defaultSize();
  const double scale = std::min({kPngScale, kLongestPngSide / std::max(size.width(), size.height()),
                                 std::sqrt(kMostPngPixels / (size.width() * size.height()))});
  QImage image((size * scale).toSize(), QImage::Format_RGB32);
  if (!renderer.isValid() || image.isNull()) throw InputError({"the picture cannot be drawn"});
  image.fill(Qt::white);
  {
    QPainter painter(&image);
    // QSvgRenderer ignores the picture's rule against ligatures, but builds on the painter's font.
    QFont font = painter.font();
    font.setStyleStrategy(QFont::PreferNoShaping);
    painter.setFont(font);
    renderer.render(&painter);
  }
  QBuffer png;
  image.save(&png, "PNG");
  return png.data().toStdString();
}

pages::Progress pageProgress(const Tasks::Progress& progress) {
  return [&progress](int done, int total) {
    if (progress.isCancelled()) throw InputError({"the export was cancelled"});
    progress.report(done, total);
  };
}

}  // namespace aglens::window
