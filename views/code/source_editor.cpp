#include "views/code/source_editor.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <Qsci/qscilexerpython.h>

#include "trace/carry_over.h"
#include "trace/linking.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {

SourceEditor::SourceEditor(Document& document) : document_(document), shown_(document.source()) {
  prepareBuffer();
  setScrollWidth(1);
  setScrollWidthTracking(true);
  setMarginSensitivity(0, true);
  SourceEditor::applyTheme();

  connect(this, &QsciScintilla::textChanged, this, &SourceEditor::reportEdit);
  connect(this, &QsciScintilla::marginClicked, this,
          [this](int /*margin*/, int row) { document_.toggleLineBreakpoint(row + 1); });
  connect(&document, &Document::changed, this, &SourceEditor::follow);
  connect(&document, &Document::sourceRevealed, this, &SourceEditor::showRange);
}

void SourceEditor::applyTheme() {
  CodeView::applyTheme();
  using Lexer = QsciLexerPython;
  setStyleColor(Lexer::Keyword, Color::Keyword);
  setStyleColor(Lexer::Number, Color::Number);
  setStyleColor(Lexer::Decorator, Color::Operator);
  for (const int style : {Lexer::Comment, Lexer::CommentBlock})
    setStyleColor(style, Color::Comment);
  for (const int style :
       {Lexer::DoubleQuotedString, Lexer::SingleQuotedString, Lexer::TripleSingleQuotedString,
        Lexer::TripleDoubleQuotedString, Lexer::UnclosedString, Lexer::DoubleQuotedFString,
        Lexer::SingleQuotedFString, Lexer::TripleSingleQuotedFString,
        Lexer::TripleDoubleQuotedFString}) {
    setStyleColor(style, Color::String);
  }
  fitGutter(lines(), 1);
  layOutNotes();
}

void SourceEditor::follow(Changes changes) {
  const bool opened = changes.testFlag(Change::Opened) && !changeBuffer();
  if (opened || shown_ != document_.source()) showText(opened);
  if (changes.testFlag(Change::Result)) setProblems("document", document_.problems());
  if (changes.testFlag(Change::Selected)) {
    // The view holds still under the hands of someone who is typing or clicking in it.
    showSelection(!selecting_ && !changes.testFlag(Change::Result));
  }
  if (std::exchange(shownEntry_, document_.entry()) != shownEntry_ && shownEntry_ >= 0 &&
      document_.isCurrent()) {
    const Span entry = document_.entries()[shownEntry_].span;
    if (currentLines_ && currentLines_->first != 0) {
      revealLine(currentLines_->first);
    } else if (!hasFocus() || opened || !entry.contains(selectedRange()) ||
               selectedRange().end == 0) {
      revealRows(rowAt(entry.begin), rowAt(entry.end));
      send(SCI_SETXOFFSET, 0);
    }
  }
  if (changes.testFlag(Change::BreakpointsSet)) viewport()->update();
}

void SourceEditor::showText(bool opened) {
  const SourcePointer before = std::exchange(shown_, document_.source());
  const std::string& text = shown_->text();
  notes_.clear();
  if (opened) {
    const QScopedValueRollback guard(syncing_, true);
    problems_.clear();
    send(SCI_CLEARALL);
    replaceText({}, text);
    send(SCI_EMPTYUNDOBUFFER);
    setScrollWidth(1);
    setIndentationWidth(document_.language().indentation);
    setIndentationsUseTabs(text.find("\n\t") != std::string::npos);
    if (indentationsUseTabs()) setIndentationWidth(tabWidth());
  } else {
    moveProblems(*before, *shown_);
  }
  if (!opened && !syncing_) replaceWhatDiffers(*before);
  fitGutter(lines(), 1);
  layOutNotes();
  viewport()->update();
}

/// The caret and the view stay with their code, so that typing goes on where it was.
void SourceEditor::replaceWhatDiffers(const SourceFile& before) {
  const QScopedValueRollback guard(syncing_, true);
  const std::string& text = shown_->text();
  const trace::EditMap edit(before.text(), text);
  const auto moved = [&](long offset) { return edit.map(static_cast<uint32_t>(offset)); };
  const uint32_t anchor = moved(send(SCI_GETANCHOR));
  const uint32_t caret = moved(send(SCI_GETCURRENTPOS));
  const uint32_t top = topRow() == 0 ? 0 : moved(send(SCI_POSITIONFROMLINE, topRow()));
  replaceText(before.text(), text);
  send(SCI_SETANCHOR, anchor);
  send(SCI_SETCURRENTPOS, caret);
  setTopRow(rowAt(top));
}

void SourceEditor::reportEdit() {
  if (syncing_) return;
  const QScopedValueRollback guard(syncing_, true);
  const auto* bytes = static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER));
  document_.edit({bytes, static_cast<size_t>(length())});
}

void SourceEditor::reportCaret() {
  const QScopedValueRollback guard(selecting_, true);
  Span range = selectedRange();
  if (range.empty()) {
    // A caret in the indentation means the statement.
    const auto code = static_cast<uint32_t>(send(SCI_GETLINEINDENTPOSITION, rowAt(range.begin)));
    if (range.begin < code) {
      range = {code, shown_->lines().line(caretLine()).end};
      range.end = std::min<uint32_t>(range.end, shown_->text().find(" #", code));
    }
  }
  document_.navigate({.spot = range});
}

void SourceEditor::keyPressEvent(QKeyEvent* event) {
  const SourcePointer text = shown_;
  const Span caret = selectedRange();
  CodeView::keyPressEvent(event);
  if (text == shown_) {
    if (selectedRange() != caret) reportCaret();
  } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    indentNewLine();
  }
}

void SourceEditor::indentNewLine() {
  const int row = caretLine() - 1;
  const QString above = text(row - 1).trimmed();
  const bool opensBlock = above.endsWith(':') || above.endsWith('{');
  setIndentation(row, indentation(row - 1) + (opensBlock ? indentationWidth() : 0));
  send(SCI_GOTOPOS, send(SCI_GETLINEINDENTPOSITION, row));
}

void SourceEditor::mouseReleaseEvent(QMouseEvent* event) {
  CodeView::mouseReleaseEvent(event);
  if (event->button() == Qt::LeftButton && event->position().x() >= gutterWidth()) reportCaret();
}

QByteArray SourceEditor::fromMimeData(const QMimeData* source, bool& rectangular) const {
  QByteArray pasted = CodeView::fromMimeData(source, rectangular);
  const auto tidy = document_.language().tidyPasted;
  const bool alone = selectedRange().size() == static_cast<uint32_t>(length());
  const auto tidied = tidy == nullptr ? std::nullopt : tidy(pasted.toStdString(), alone);
  return tidied ? QByteArray::fromStdString(*tidied) : pasted;
}

void SourceEditor::showRange(Span range) {
  revealRows(rowAt(range.begin), rowAt(range.end));
  send(SCI_GOTOPOS, range.begin);
}

void SourceEditor::setCurrentLines(std::optional<std::pair<int, int>> lines) {
  if (std::exchange(currentLines_, lines) != lines) showSelection(false);
}

void SourceEditor::revealLine(int line) {
  revealRows(line - 1, line - 1);
}

void SourceEditor::showSelection(bool scroll) {
  clearShade(Shade::Highlight);
  clearShade(Shade::SoftHighlight);
  clearOverlay(Overlay::Highlight);
  if (currentLines_) {
    for (int line = std::max(1, currentLines_->first); line <= currentLines_->second; ++line)
      shade(line - 1, Shade::Highlight);
    if (scroll && currentLines_->first != 0) revealLine(currentLines_->first);
    return;
  }
  if (!document_.trace() || !document_.isCurrent()) return;
  const Trace& trace = *document_.trace();
  const Selection selection = document_.selection();
  Span origin;
  if (selection.chosen) {
    origin = trace.lineage(selection.node).origin;
  } else if (trace.refusal() && document_.stop() == trace::lastStop(trace)) {
    origin = trace.refusal()->origin;
  } else if (selection.node != NodeId::None) {
    origin = trace.steps()[document_.stop().step - 1].origin;
  }
  if (origin.empty()) return;
  highlightRange(origin, true);
  if (document_.hasFrames() && document_.language().rewritesSource) {
    const FramePointer frame = document_.frame(document_.treePosition().step);
    for (const Span inner : trace::originsWithin(trace, *frame, selection.node)) {
      if (!origin.contains(inner)) highlightRange(inner, false);
    }
  }
  if (scroll) revealRange(origin);
}

/// Sideways too, since the pane is often narrower than the code: indentation gives way first.
void SourceEditor::revealRange(Span range) {
  const int row = rowAt(range.begin);
  revealRows(row, row);
  if (wrapMode() != WrapNone) return;
  const int scrolled = static_cast<int>(send(SCI_GETXOFFSET));
  const auto across = [&](uint32_t offset) {
    return characterRect(offset).left() + scrolled - gutterWidth();
  };
  const int begin = across(range.begin);
  const int end = across(std::min(range.end, shown_->lines().line(row + 1).end));
  const int room = viewport()->width() - gutterWidth() - characterWidth();
  // Moving for every step would make the text jump about, and paint all of it again.
  constexpr int kCharactersToRecognise = 6;
  if (begin >= scrolled &&
      std::min(end, begin + kCharactersToRecognise * characterWidth()) <= scrolled + room)
    return;
  const int overhang = end - room;
  const int wanted = std::max(0, std::min(overhang, begin - 3 * characterWidth()));
  if (wanted != scrolled) send(SCI_SETXOFFSET, wanted);
}

void SourceEditor::highlightRange(Span range, bool strongly) {
  const int first = rowAt(range.begin);
  const int last = rowAt(range.end);
  for (int row = first; row <= last; ++row) shade(row, Shade::SoftHighlight);
  if (!strongly) return;
  const bool wholeLine = range.begin == send(SCI_GETLINEINDENTPOSITION, first) &&
                         range.end >= send(SCI_GETLINEENDPOSITION, first);
  if (wholeLine) {
    shade(first, Shade::Highlight);
  } else {
    overlay(range, Overlay::Highlight);
  }
}

void SourceEditor::setProblems(const QString& owner, std::vector<SourceProblem> problems) {
  problems_[owner] = std::move(problems);
  showProblems();
}

void SourceEditor::setNotes(const QString& owner, std::vector<LineNote> notes) {
  if (notes_[owner] == notes) return;
  notes_[owner] = std::move(notes);
  layOutNotes();
}

/// Scintilla's annotations, left blank, make the rows below a line.
void SourceEditor::layOutNotes() {
  std::map<int, std::vector<LineNote>> byRow;
  for (const auto& [owner, notes] : notes_) {
    for (const LineNote& note : notes) {
      if (note.line >= 1 && note.line <= lines()) byRow[note.line - 1].push_back(note);
    }
  }
  if (byRow.empty() && placedNotes_.empty()) return;
  const int top = topRow();
  const int start = startOfText() - static_cast<int>(send(SCI_GETXOFFSET));
  const auto across = [&](unsigned message, int row) {
    return characterRect(static_cast<uint32_t>(send(message, row))).left() - start;
  };
  placedNotes_.clear();
  send(SCI_ANNOTATIONCLEARALL);
  send(SCI_ANNOTATIONSETVISIBLE, ANNOTATION_STANDARD);
  for (const auto& [row, notes] : byRow) {
    placedNotes_[row] = placeNotes(notes, across(SCI_GETLINEINDENTPOSITION, row),
                                   across(SCI_GETLINEENDPOSITION, row) + characterWidth(),
                                   viewport()->width() - startOfText() - 2);
    if (const int below = placedNotes_[row].back().row; below > 0)
      SendScintilla(SCI_ANNOTATIONSETTEXT, row, (std::string(below - 1, '\n') + ' ').c_str());
  }
  if (top != topRow()) setTopRow(top);
  viewport()->update();
}

void SourceEditor::resizeEvent(QResizeEvent* event) {
  CodeView::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) layOutNotes();
}

void SourceEditor::moveProblems(const SourceFile& before, const SourceFile& after) {
  if (worstOnRow_.empty()) return;
  const trace::EditMap edit(before.text(), after.text());
  for (auto& [owner, problems] : problems_) {
    for (SourceProblem& problem : problems) problem.span = edit.map(problem.span);
  }
}

void SourceEditor::showProblems() {
  for (const Overlay kind : {Overlay::Note, Overlay::Warning, Overlay::Error}) clearOverlay(kind);
  worstOnRow_.clear();
  for (const auto& [owner, problems] : problems_) {
    for (const SourceProblem& problem : problems) {
      const int row = rowAt(problem.span.begin);
      worstOnRow_[row] = std::max(worstOnRow_[row], problem.severity);
      // Only the first line is underlined, and at least one character of it.
      const Span line = shown_->lines().line(row + 1);
      const uint32_t end = std::min(line.end, std::max(problem.span.end, problem.span.begin + 1));
      const uint32_t begin = end > line.begin ? std::min(problem.span.begin, end - 1) : end;
      overlay({begin, end}, problem.severity == Severity::Error     ? Overlay::Error
                            : problem.severity == Severity::Warning ? Overlay::Warning
                                                                    : Overlay::Note);
    }
  }
  viewport()->update();
}

void SourceEditor::paintRow(QPainter& painter, int row, const QRect& area) {
  const Span line = shown_->lines().line(row + 1);
  const text::Location location = shown_->locate(line.begin);
  const bool headsCell =
      location.cell > 0 && (row == 0 || shown_->locate(line.begin - 1).cell != location.cell);
  if (!headsCell) paintNumber(painter, location.line, area);
  const QRect sign(2, area.top(), characterWidth() + 4, area.height());
  if (document_.breakpoints().lines.contains(row + 1)) {
    const double radius = characterWidth() * 0.56;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().color(Color::Error));
    painter.drawEllipse(QRectF(sign).center(), radius, radius);
    painter.restore();
  } else if (const auto worst = worstOnRow_.find(row); worst != worstOnRow_.end()) {
    painter.setPen(theme().severityColor(worst->second));
    painter.drawText(sign, Qt::AlignCenter, severitySign(worst->second));
  }
  paintNotes(painter, row, area);
}

void SourceEditor::paintNotes(QPainter& painter, int row, const QRect& area) const {
  const auto notes = placedNotes_.find(row);
  if (notes == placedNotes_.end()) return;
  painter.save();
  painter.setClipRect(viewport()->rect().adjusted(gutterWidth(), 0, 0, 0));
  const int wrapped = static_cast<int>(send(SCI_WRAPCOUNT, row)) - 1;
  for (const PlacedNote& note : notes->second) {
    // Those below the line stay in view when the code scrolls sideways.
    const int scrolled = note.row == 0 ? static_cast<int>(send(SCI_GETXOFFSET)) : 0;
    paintNote(painter, note,
              area.translated(startOfText() - scrolled, (wrapped + note.row) * area.height()));
  }
  painter.restore();
}

QString SourceEditor::tooltipAt(int row, long offset, bool inGutter) const {
  QStringList parts;
  for (const auto& [owner, problems] : problems_) {
    for (const SourceProblem& problem : problems) {
      if (rowAt(problem.span.begin) != row) continue;
      if (inGutter || (offset + 1 >= problem.span.begin && offset <= problem.span.end)) {
        parts << toQt(problem.message);
      }
    }
  }
  for (const auto& [owner, notes] : notes_) {
    for (const LineNote& note : notes) {
      if (note.line == row + 1) parts << (note.tooltip.isEmpty() ? note.text : note.tooltip);
    }
  }
  if (parts.empty() && inGutter) return "Click to set or clear a breakpoint (F9)";
  return literalTooltip(parts.join("\n\n"));
}

}  // namespace aglens::views
