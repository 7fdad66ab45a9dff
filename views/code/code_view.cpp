#include "views/code/code_view.h"

#include <array>
#include <bit>

#include <QHelpEvent>
#include <QMimeData>
#include <QPainter>
#include <QToolTip>
#include <Qsci/qscicommand.h>
#include <Qsci/qscicommandset.h>

#include "text/escaping.h"
#include "text/unicode.h"
#include "trace/line_diff.h"
#include "views/widgets/pane.h"

namespace aglens::views {
namespace {

constexpr int kGutterPadding = 9;
constexpr int kRowsOfContext = 3;
constexpr int kMeasuredWords = 8192;
constexpr std::array kShadeColors = {Color::Moved, Color::Removed, Color::Added,
                                     Color::SoftHighlight, Color::Highlight};

/// Scintilla's keys for these would take precedence over the window's.
constexpr std::array kUnboundCommands = {QsciCommand::HomeDisplay,
                                         QsciCommand::LineEndDisplay,
                                         QsciCommand::ZoomIn,
                                         QsciCommand::ZoomOut,
                                         QsciCommand::LineCut,
                                         QsciCommand::LineTranspose,
                                         QsciCommand::LineCopy,
                                         QsciCommand::SelectionLowerCase,
                                         QsciCommand::SelectionUpperCase};

/// The characters that would reorder the code around them. Scintilla marks the other controls.
const std::vector<std::string>& directionMarks() {
  static const std::vector<std::string> kMarks = [] {
    std::vector<std::string> marks;
    for (char32_t character = U'\u0600'; character < U'\u2070'; ++character) {
      std::string text;
      text::appendUtf8(text, character);
      if (text::escapeControls(text) != text) marks.push_back(std::move(text));
    }
    return marks;
  }();
  return kMarks;
}

}  // namespace

CodeView::CodeView() {
  setUtf8(true);
  setEolMode(EolUnix);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  setMargins(1);
  setMarginType(0, SymbolMarginDefaultBackgroundColor);
  setMarginMarkerMask(0, 0);
  send(SCI_SETMARGINLEFT, 0, kTextMargin);
  send(SCI_SETMARGINCURSORN, 0, SC_CURSORARROW);
  send(SCI_SETBUFFEREDDRAW, 0);  // Qt already paints into a buffer.
  send(SCI_SETLAYOUTCACHE, SC_CACHE_PAGE);
  send(SCI_SETPOSITIONCACHE, kMeasuredWords);
  for (const std::string& mark : directionMarks()) {
    SendScintilla(SCI_SETREPRESENTATION, mark.c_str(), text::escapeControls(mark).c_str());
  }
  for (const auto command : kUnboundCommands) standardCommands()->find(command)->setKey(0);
  connect(&theme(), &Theme::changed, this, [this] { applyTheme(); });
}

void CodeView::applyTheme() {
  const QFont font = codeFont();
  characterWidth_ = qCeil(QFontMetricsF(font).horizontalAdvance('m'));
  SendScintilla(SCI_STYLESETFONT, STYLE_DEFAULT, font.family().toUtf8().constData());
  send(SCI_STYLESETSIZEFRACTIONAL, STYLE_DEFAULT,
       qRound(font.pointSizeF() * int{SC_FONT_SIZE_MULTIPLIER}));
  setStyleColor(STYLE_DEFAULT, Color::Text);
  SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, theme().color(Color::Paper));
  send(SCI_STYLECLEARALL);
  setExtraAscent(1);
  setExtraDescent(0);
  setCaretForegroundColor(theme().color(Color::Text));
  setSelectionBackgroundColor(theme().color(Color::Selection));
  resetSelectionForegroundColor();
  for (size_t shade = 0; shade < kShadeColors.size(); ++shade) {
    send(SCI_MARKERDEFINE, shade, SC_MARK_BACKGROUND);
    SendScintilla(SCI_MARKERSETBACK, shade, theme().color(kShadeColors[shade]));
  }
  const auto define = [this](Overlay overlay, int style, Color color) {
    const auto number = static_cast<unsigned long>(overlay);
    send(SCI_INDICSETSTYLE, number, style);
    SendScintilla(SCI_INDICSETFORE, number, theme().color(color));
    send(SCI_INDICSETALPHA, number, 255);
    send(SCI_INDICSETOUTLINEALPHA, number, 255);
    send(SCI_INDICSETUNDER, number, 1);
  };
  define(Overlay::Label, INDIC_ROUNDBOX, Color::Label);
  define(Overlay::RemovedPart, INDIC_FULLBOX, Color::RemovedPart);
  define(Overlay::AddedPart, INDIC_FULLBOX, Color::AddedPart);
  define(Overlay::Highlight, INDIC_FULLBOX, Color::Highlight);
  define(Overlay::Note, INDIC_DOTS, Color::Link);
  define(Overlay::Warning, INDIC_SQUIGGLE, Color::Warning);
  define(Overlay::Error, INDIC_SQUIGGLE, Color::Error);
}

void CodeView::setStyleColor(int style, Color color) {
  SendScintilla(SCI_STYLESETFORE, style, theme().color(dimmed_ ? Color::Comment : color));
}

void CodeView::setDimmed(bool dimmed) {
  if (std::exchange(dimmed_, dimmed) != dimmed) applyTheme();
}

void CodeView::setTypeScale(double scale) {
  if (std::exchange(typeScale_, scale) != scale) applyTheme();
}

QFont CodeView::codeFont() const {
  QFont font = theme().codeFont();
  if (typeScale_ != 1) font.setPointSizeF(font.pointSizeF() * typeScale_);
  return font;
}

void CodeView::setPlaceholder(const QString& text) {
  if (std::exchange(placeholder_, text) != text) viewport()->update();
}

QRect CodeView::characterRect(uint32_t offset) const {
  return {static_cast<int>(send(SCI_POINTXFROMPOSITION, 0, offset)),
          static_cast<int>(send(SCI_POINTYFROMPOSITION, 0, offset)), characterWidth_,
          textHeight(0)};
}

void CodeView::replaceText(std::string_view before, std::string_view after) {
  if (before == after) return;
  const auto [head, tail] = trace::commonEnds(before, after);
  const std::string_view middle = after.substr(head, after.size() - head - tail);
  send(SCI_SETTARGETRANGE, head, static_cast<long>(before.size() - tail));
  SendScintilla(SCI_REPLACETARGET, middle.size(), middle.empty() ? "" : middle.data());
}

Span CodeView::selectedRange() const {
  return {static_cast<uint32_t>(send(SCI_GETSELECTIONSTART)),
          static_cast<uint32_t>(send(SCI_GETSELECTIONEND))};
}

int CodeView::rowAt(uint32_t offset) const {
  return static_cast<int>(send(SCI_LINEFROMPOSITION, offset));
}

void CodeView::fitGutter(int largest, int extra) {
  const auto digits = static_cast<int>(std::max<qsizetype>(2, QString::number(largest).size()));
  const int width = (digits + extra) * characterWidth_ + kGutterPadding + 4;
  if (width != gutterWidth()) setMarginWidth(0, width);
}

void CodeView::shade(int row, Shade shade) {
  send(SCI_MARKERADD, row, static_cast<long>(shade));
}

void CodeView::clearShade(Shade shade) {
  // Row by row, so that only those rows are painted again.
  const auto marker = static_cast<long>(shade);
  for (long row = 0; (row = send(SCI_MARKERNEXT, row, 1L << marker)) >= 0;) {
    send(SCI_MARKERDELETE, row, marker);
  }
}

void CodeView::overlay(Span range, Overlay overlay) {
  const auto size = static_cast<uint32_t>(length());
  if (range.begin >= size) return;
  send(SCI_SETINDICATORCURRENT, static_cast<unsigned long>(overlay));
  send(SCI_INDICATORFILLRANGE, range.begin, std::min(range.end, size) - range.begin);
}

void CodeView::clearOverlay(Overlay overlay) {
  send(SCI_SETINDICATORCURRENT, static_cast<unsigned long>(overlay));
  send(SCI_INDICATORCLEARRANGE, 0, length());
}

int CodeView::displayRowOf(int row) const {
  return static_cast<int>(send(SCI_VISIBLEFROMDOCLINE, row));
}

int CodeView::rowAtHeight(int y) const {
  return static_cast<int>(send(SCI_DOCLINEFROMVISIBLE, firstVisibleLine() + y / textHeight(0)));
}

void CodeView::revealRows(int first, int last) {
  first = displayRowOf(first);
  last = displayRowOf(last + 1) - 1;
  const int top = firstVisibleLine();
  const int page = static_cast<int>(send(SCI_LINESONSCREEN));
  const int spare = page - (last - first + 1);
  const int context = std::min({kRowsOfContext, page / 4, spare < 0 ? page : spare});
  last = std::min(last, first + page - context - 1);
  if (first >= top && last < top + page) return;
  setFirstVisibleLine(std::max(0, first - std::max(context, (page - (last - first)) / 3)));
}

void CodeView::paintNumber(QPainter& painter, int number, const QRect& area) const {
  painter.setPen(theme().color(Color::Muted));
  painter.drawText(QRect(0, area.top(), gutterWidth() - kGutterPadding, area.height()),
                   Qt::AlignRight | Qt::AlignVCenter, QString::number(number));
}

void CodeView::paintEvent(QPaintEvent* event) {
  // Scintilla would set out all the text between the rectangles too.
  for (const QRect& part : event->region()) {
    if (part.right() < gutterWidth()) continue;
    QPaintEvent partial(part);
    QsciScintilla::paintEvent(&partial);
  }
  if (length() == 0 && !placeholder_.isEmpty()) {
    paintPlaceholder(viewport(), placeholder_);
    return;
  }
  QPainter painter(viewport());
  // After a control character, Scintilla lets text that is scrolled sideways into the gutter.
  painter.fillRect(0, 0, gutterWidth(), viewport()->height(), theme().color(Color::Paper));
  painter.setFont(codeFont());
  const int height = textHeight(0);
  const int top = firstVisibleLine();
  const int last = std::min(lines() - 1, rowAtHeight(event->rect().bottom()));
  for (int row = rowAtHeight(event->rect().top()); row <= last; ++row) {
    const QRect area(0, (displayRowOf(row) - top) * height, viewport()->width(), height);
    const int rowsBelow = std::max(0, displayRowOf(row + 1) - displayRowOf(row) - 1);
    if (!event->region().intersects(area.adjusted(0, 0, 0, rowsBelow * height))) continue;
    if (const auto shades = static_cast<uint>(send(SCI_MARKERGET, row)); shades != 0) {
      painter.fillRect(0, area.top(), gutterWidth() + 4, height,
                       theme().color(kShadeColors.at(std::bit_width(shades) - 1)));
    }
    paintRow(painter, row, area);
  }
}

bool CodeView::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QsciScintilla::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const int row = rowAtHeight(help->y());
  const long offset = send(SCI_CHARPOSITIONFROMPOINTCLOSE, help->x(), help->y());
  const QString tooltip =
      row < lines() ? tooltipAt(row, offset, help->x() < gutterWidth()) : QString();
  QToolTip::showText(help->globalPos(), tooltip, viewport());
  return true;
}

void CodeView::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasUrls()) {
    event->ignore();
  } else {
    QsciScintilla::dragEnterEvent(event);
  }
}

void CodeView::wheelEvent(QWheelEvent* event) {
  // The window zooms all code panes together.
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    event->ignore();
  } else {
    QsciScintilla::wheelEvent(event);
  }
}

}  // namespace aglens::views
