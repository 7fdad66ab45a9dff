#pragma once

#include <vector>

#include <QRect>
#include <QString>

#include "views/vocabulary.h"

class QPainter;

namespace aglens::views {

/// A few words beside a line of the source.
struct LineNote {
  /// A line of the text, from 1.
  int line = 0;
  QString text;
  /// Plain text.
  QString tooltip;
  Severity severity = Severity::None;
  /// Whether it tells of a graph, and not of Python.
  bool isOfGraph = false;

  bool operator==(const LineNote&) const = default;
};

/// A note, or as much of it as one row holds.
struct PlacedNote {
  LineNote note;
  /// 0 is the line's own row, and the others lie below it.
  int row = 0;
  int left = 0;
  int width = 0;
};

/// Puts a line's notes after its code while they fit whole, and the rest on rows below, from its
/// indentation on. The three lengths are in pixels from where the text starts.
std::vector<PlacedNote> placeNotes(const std::vector<LineNote>& notes, int indentation,
                                   int endOfCode, int room);

/// `row` is the row that it is placed on, from where the text starts.
void paintNote(QPainter& painter, const PlacedNote& placed, const QRect& row);

}  // namespace aglens::views
