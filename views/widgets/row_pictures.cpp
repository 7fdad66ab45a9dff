#include "views/widgets/row_pictures.h"

#include <cmath>

#include <QPaintEngine>
#include <QPaintEvent>
#include <QPainter>
#include <QWidget>

namespace aglens::views {
namespace {

constexpr qsizetype kScreensOfPictures = 4;

qsizetype pixelsIn(QSize size) {
  return qsizetype{size.width()} * size.height();
}

}  // namespace

RowPictures::RowPictures(QWidget& surface, std::function<std::vector<Row>()> rowsInSight)
    : surface_(surface), rowsInSight_(std::move(rowsInSight)) {}

void RowPictures::updateSurface() {
  surface_.update();
  isDue_ = true;
}

std::vector<RowPictures::Row> RowPictures::rows() const {
  // At a scale such as 150%, a row's pixels depend on where it stands.
  const double ratio = surface_.devicePixelRatioF();
  if (ratio != std::floor(ratio)) return {};
  std::vector<Row> all = rowsInSight_();
  for (Row& row : all) {
    row.area &= surface_.rect();
    addToLook(row.look, row.area.width(), row.area.height(), static_cast<int>(ratio));
  }
  std::erase_if(all, [](const Row& row) { return row.area.isEmpty(); });
  return all;
}

/// Copies a row that has just been painted, if Qt paints the window into an image.
void RowPictures::keep(const QPainter& painter, const Row& row) {
  const auto* window = dynamic_cast<const QImage*>(painter.paintEngine()->paintDevice());
  if (window == nullptr) return;
  const double ratio = surface_.devicePixelRatioF();
  const QRect pixels = painter.deviceTransform().mapRect(row.area);
  if (pixels.size() != row.area.size() * ratio || !window->rect().contains(pixels)) return;
  auto* picture = new QImage(window->copy(pixels));
  picture->setDevicePixelRatio(ratio);
  pictures_->insert(row.look, picture, pixelsIn(row.area.size()));
}

void RowPictures::paint(QPaintEvent* event, const std::function<void(QPaintEvent*)>& paintAfresh) {
  if (!std::exchange(isDue_, false)) return paintAfresh(event);
  std::vector<std::pair<QPoint, QImage>> found;
  std::vector<Row> missing;
  QRegion covered;
  for (Row& row : rows()) {
    if (const QImage* picture = pictures_->object(row.look)) {
      found.emplace_back(row.area.topLeft(), *picture);
      covered += row.area;
    } else if (event->region().intersected(row.area) == row.area) {
      missing.push_back(std::move(row));
    }
  }
  // This comes first, since a view may paint beyond what it is asked for.
  if (QPaintEvent rest(event->region() - covered); !rest.region().isEmpty()) paintAfresh(&rest);
  QPainter painter(&surface_);
  painter.setCompositionMode(QPainter::CompositionMode_Source);
  for (const auto& [corner, picture] : found) painter.drawImage(corner, picture);
  pictures_->setMaxCost(kScreensOfPictures * pixelsIn(surface_.size()));
  for (const Row& row : missing) keep(painter, row);
}

}  // namespace aglens::views
