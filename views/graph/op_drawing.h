#pragma once

#include "graph/opening.h"
#include "views/graph/graph_layout.h"
#include "views/graph/op_emphasis.h"

class QPainter;

namespace aglens::views {

/// A copy of what a drawing needs of the theme, so that another thread can use it.
struct OpStyle {
  static OpStyle ofTheme(bool hasSigns);

  [[nodiscard]] QColor color(Color which) const { return colors[static_cast<size_t>(which)]; }

  QFont title;
  QFont subtitle;
  std::vector<QColor> colors;
  /// The width to aim at.
  double room = 1200;
  /// Whether titles need room for the marks of a comparison.
  bool hasSigns = false;
};

/// Whether a closed box has its subtitle beside its title.
inline bool hasOneLine(const graph::Box& box) {
  return box.isTerminal() || (box.kind == graph::Box::Kind::Body && !box.isGroup());
}

/// Where the boxes that are on show and their edges are. Each open group is laid out by itself, and
/// edges end at its border, so opening one moves nothing inside another.
struct OpDrawing {
  struct Block {
    size_t box = 0;
    bool isOpen = false;
    QRectF area;
    /// That of its title: all of it, unless it is open.
    QRectF heading;
    graph::BoxSteps steps;
  };

  struct Edge {
    GraphLayout::Edge shape;
    /// Blocks.
    size_t from = 0;
    size_t to = 0;
    QString label;
    bool isOrder = false;
  };

  /// The block of a box, or of the closed group that hides it; or -1.
  [[nodiscard]] int blockOf(size_t box) const;
  /// The innermost, or -1.
  [[nodiscard]] int blockAt(QPointF point) const;
  /// The triangle that opens and closes a group.
  [[nodiscard]] QRectF handleOf(const Block& block) const;
  [[nodiscard]] BoxEmphasis emphasisOf(const Block& block, const OpEmphasis& all) const {
    return {all, *boxes, block.box, block.isOpen, block.steps};
  }

  void paint(QPainter& painter, const QRectF& exposed, const OpEmphasis& emphasis) const;

  BoxesPointer boxes;
  OpStyle style;
  /// In the order of their boxes, so each comes before those inside it.
  std::vector<Block> blocks;
  std::vector<Edge> edges;
  QRectF bounds;
  /// The height of a title. All other lengths are multiples of it.
  double unit = 0;
};

/// As `runDot`, it waits and throws.
OpDrawing layOutOps(BoxesPointer boxes, const graph::Opening& opening, OpStyle style,
                    const std::function<bool()>& cancelled);

}  // namespace aglens::views
