#pragma once

#include <array>
#include <bit>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <QCache>
#include <QImage>

class QPainter;
class QPaintEvent;
class QWidget;

namespace aglens::views {

/// Keeps pictures of a view's rows. Most steps change a few rows, but Scintilla and QTreeView paint
/// them all as soon as one comes or goes, and painting text is the largest part of a step's cost.
class RowPictures {
 public:
  /// A row, or a part of one.
  struct Row {
    QRect area;
    /// All that tells it from another of its size, in any form.
    std::string look;
  };

  /// `rowsInSight` may leave rows out, which are then always painted afresh.
  RowPictures(QWidget& surface, std::function<std::vector<Row>()> rowsInSight);

  /// Asks for the whole surface to be painted, that one time from pictures.
  void updateSurface();
  /// Handles a paint event of the surface. `paintAfresh` is given what there is no picture of.
  void paint(QPaintEvent* event, const std::function<void(QPaintEvent*)>& paintAfresh);
  /// For when all rows change in a way that their looks do not tell, as with the theme.
  void clear() { pictures_->clear(); }
  /// For two surfaces that paint equal looks alike.
  void shareWith(RowPictures& other) const { other.pictures_ = pictures_; }

 private:
  using Cache = QCache<std::string, QImage>;

  [[nodiscard]] std::vector<Row> rows() const;
  void keep(const QPainter& painter, const Row& row);

  QWidget& surface_;
  std::function<std::vector<Row>()> rowsInSight_;
  std::shared_ptr<Cache> pictures_ = std::make_shared<Cache>();
  bool isDue_ = false;
};

/// Appends numbers, flags or enumerators to a row's look.
template <typename... Values>
void addToLook(std::string& look, Values... values) {
  const std::array numbers{static_cast<int>(values)...};
  const auto bytes = std::bit_cast<std::array<char, sizeof numbers>>(numbers);
  look.append(bytes.data(), bytes.size());
}

}  // namespace aglens::views
