#include "app/window/recording/generated_code_view.h"

#include "text/words.h"
#include "trace/line_diff.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

QString generatedLineHtml(const QString& text, Color background) {
  return QString("<pre style='margin:0; white-space:pre-wrap; background:%1'>%2</pre>")
      .arg(theme().color(background).name(), text.isEmpty() ? " " : text.toHtmlEscaped());
}

QString generatedDifferenceHtml(const recording::GeneratedCode& code) {
  const std::vector<std::string_view> ours = text::split(code.ours, '\n');
  const std::vector<std::string_view> theirs = text::split(code.theirs, '\n');
  std::vector<trace::LinePair> common = trace::commonLines(ours, theirs);
  common.push_back({static_cast<int>(ours.size()) + 1, static_cast<int>(theirs.size()) + 1});
  QString html;
  trace::LinePair previous;
  for (const trace::LinePair pair : common) {
    for (int line = previous.left; line < pair.left - 1; ++line)
      html += generatedLineHtml("- " + toQt(ours[line]), Color::Removed);
    for (int line = previous.right; line < pair.right - 1; ++line)
      html += generatedLineHtml("+ " + toQt(theirs[line]), Color::Added);
    previous = pair;
  }
  return html;
}

QString generatedParagraph(std::string_view pattern, std::initializer_list<RichText> arguments) {
  return "<p>" + toHtml(RichText::format(pattern, arguments)) + "</p>";
}

}  // namespace

GeneratedCodeView::GeneratedCodeView(Document& document, OpenRecording& recording)
    : ProseView(document), shown_(document), recording_(recording) {
  connect(&recording, &OpenRecording::viewChanged, this, &GeneratedCodeView::refresh);
  connect(&theme(), &Theme::changed, this, &GeneratedCodeView::refresh);
}

void GeneratedCodeView::showEvent(QShowEvent* event) {
  ProseView::showEvent(event);
  refresh();
}

void GeneratedCodeView::refresh() {
  const program::RecordedRunPointer& recorded = recording_.recorded();
  if (!isVisible() || !recorded) return;
  const recording::Site site = recording_.definitionOf(shown_.shown());
  const recording::Conversion* own = site ? recorded->fates.of(site).conversion : nullptr;
  QString html;
  for (const recording::Conversion& conversion : recorded->run.conversions) {
    // A lambda in an expression is converted by itself, but is not in the list of functions.
    const recording::Function& function = recorded->run.functions[conversion.function];
    const bool isVisitedLambda = function.name.ends_with(check::kAnonymous) &&
                                 function.site == recording_.visited() &&
                                 recording_.lineInDocument(function.site) != 0;
    if (isVisitedLambda) {
      html.prepend(describe(conversion));
    } else if (&conversion == own || (site && function.site == site)) {
      html += describe(conversion);
    }
  }
  if (html.isEmpty()) {
    html = htmlHint(site ? "TensorFlow generated no code for this function. " +
                               toQt(recorded->statusOf(site).detail)
                         : "The recording does not have this function as it is now.");
  }
  setProse(html);
}

QString GeneratedCodeView::describe(const recording::Conversion& conversion) const {
  const program::RecordedRun& recorded = *recording_.recorded();
  const std::string& name = recorded.run.functions[conversion.function].name;
  const std::string& version = recorded.run.tensorFlowVersion;
  const recording::GeneratedCode* difference = recorded.differenceIn(conversion);
  if (conversion.refused()) {
    return generatedParagraph(
        "**TensorFlow {} refused `{}`{}.** It gave this reason: {}",
        {version, name, difference != nullptr ? ", although aglens converts it" : "",
         conversion.failure});
  }
  QString html;
  if (difference != nullptr && difference->ours.empty()) {
    html = generatedParagraph("**TensorFlow {} converted `{}`, although aglens refuses it.**",
                              {version, name});
  } else if (difference != nullptr) {
    html = generatedParagraph(
               "**TensorFlow {} converted `{}` in another way than aglens does.** Lines with `-` "
               "are aglens's, and lines with `+` are TensorFlow's.",
               {version, name}) +
           generatedDifferenceHtml(*difference) + "<p></p>";
  }
  return html + generatedParagraph("TensorFlow {} generated this for `{}`:", {version, name}) +
         generatedLineHtml(toQt(conversion.generated), Color::Paper);
}

}  // namespace aglens::window
