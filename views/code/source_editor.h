#pragma once

#include <map>

#include "views/code/code_view.h"
#include "views/code/line_notes.h"
#include "views/document/document.h"

namespace aglens::views {

/// The user's file, editable. A click in the gutter sets a breakpoint.
class SourceEditor : public CodeView {
  Q_OBJECT

 public:
  explicit SourceEditor(Document& document);
  ~SourceEditor() override;

  /// The next file that the document opens goes into this buffer. One that has been in use comes
  /// back with its Undo history, its caret and its scroll position.
  void chooseBuffer(int id) { nextBuffer_ = id; }
  /// Changes the text of a buffer that is not on show, as one step of Undo.
  void replaceInBuffer(int id, SourcePointer source);
  void dropBuffer(int id);

  /// Underlines problems, in place of those that `owner` gave before. Spans are of the text as it
  /// is now. They follow edits, and go when another file is opened.
  void setProblems(const QString& owner, std::vector<SourceProblem> problems);
  /// The same for notes, which go with the next edit.
  void setNotes(const QString& owner, std::vector<LineNote> notes);
  /// By row.
  [[nodiscard]] const std::map<int, std::vector<PlacedNote>>& placedNotes() const {
    return placedNotes_;
  }
  /// The first and the last line of the statement that a replay is at. They are highlighted in
  /// place of the selection, until they are unset.
  void setCurrentLines(std::optional<std::pair<int, int>> lines);
  void revealLine(int line);
  /// Puts the caret there, without changing the document's selection.
  void showRange(Span range);
  [[nodiscard]] int caretLine() const { return rowAt(selectedRange().begin) + 1; }

 private:
  struct Buffer {
    /// Scintilla's, to which it holds a reference. A QsciDocument leaks once it is shown twice.
    void* document = nullptr;
    SourcePointer text;
    /// The texts that it has been given since.
    std::vector<SourcePointer> later;
    long anchor = 0;
    long caret = 0;
    int topRow = 0;
    int width = 0;
    long across = 0;
  };

  // These are in source_editor_buffers.cpp.
  /// Gives true if the chosen buffer had been in use.
  bool changeBuffer();
  void resume(const Buffer& buffer);
  void prepareBuffer();

  void follow(Changes changes);
  void showText(bool opened);
  void replaceWhatDiffers(const SourceFile& before);
  void moveProblems(const SourceFile& before, const SourceFile& after);
  void showProblems();
  void layOutNotes();
  void showSelection(bool scroll);
  void revealRange(Span range);
  void highlightRange(Span range, bool strongly);
  void reportEdit();
  void reportCaret();
  void indentNewLine();

  void applyTheme() override;
  void paintRow(QPainter& painter, int row, const QRect& area) override;
  void paintNotes(QPainter& painter, int row, const QRect& area) const;
  [[nodiscard]] QString tooltipAt(int row, long offset, bool inGutter) const override;
  QByteArray fromMimeData(const QMimeData* source, bool& rectangular) const override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

  Document& document_;
  /// The version of the document's text that the editor holds.
  SourcePointer shown_;
  /// Those that are not on show.
  std::map<int, Buffer> buffers_;
  int buffer_ = 0;
  int nextBuffer_ = 0;
  /// Whether the editor and the document are being brought into step.
  bool syncing_ = false;
  bool selecting_ = false;
  int shownEntry_ = -1;
  std::optional<std::pair<int, int>> currentLines_;
  std::map<QString, std::vector<SourceProblem>> problems_;
  std::map<int, Severity> worstOnRow_;
  std::map<QString, std::vector<LineNote>> notes_;
  std::map<int, std::vector<PlacedNote>> placedNotes_;
};

}  // namespace aglens::views
