#include "app/window/run_report.h"

#include <QRegularExpression>

#include "pipeline/converter.h"
#include "run/wording.h"
#include "views/prose_view.h"
#include "views/qt_text.h"
#include "views/theme.h"

namespace aglens {
namespace {

constexpr size_t kReportedLines = 40;
constexpr size_t kReportedBytes = 4000;

QString codeHtml(std::string_view text) {
  return toHtml(RichText::code(text));
}

/// Lines of code or of output, which keep their spaces but may wrap.
QString verbatimHtml(std::string_view text, const QString& style = {}) {
  QString lines = toQt(run::abridged(text, kReportedLines, kReportedBytes)).toHtmlEscaped();
  if (lines.endsWith('\n')) lines.chop(1);
  return "<div style='white-space:pre-wrap'><code class='" + style + "'>" + lines + "</code></div>";
}

QString diffHtml(const std::string& diff) {
  QString html;
  for (const QString& line : toQt(diff).split('\n')) {
    html += verbatimHtml(line.toStdString(), line.startsWith('+')   ? "success"
                                             : line.startsWith('-') ? "error"
                                                                    : "muted");
  }
  return html;
}

class RunReportWriter {
 public:
  explicit RunReportWriter(const SourceFile& source) : source_(source) {}

  RunReport comparison(const run::Comparison& comparison) && {
    addVerdict(comparison);
    addCalls(comparison);
    if (comparison.blame) report_.html += inFunction(toHtml(comparison.blame->why), blamed());
    for (const RichText& note : comparison.notes) addParagraph(toHtml(note));
    addStatements(comparison.statements);
    for (const run::Drift& drift : comparison.drifts) {
      addParagraph(toHtml(run::describe(drift, comparison.environment)));
      if (!drift.diff.empty()) report_.html += diffHtml(drift.diff);
    }
    return std::move(report_);
  }

  RunReport traceback(const std::vector<run::PastedFrame>& frames) && {
    addParagraph("<b>The pasted traceback</b>, innermost frame last.");
    for (const run::PastedFrame& frame : frames) {
      const run::Site& site = frame.mapped.site;
      addParagraph(inFunction(toHtml(run::describe(frame, source_)), site) + "<br>" +
                   codeHtml(frame.mapped.code.empty() ? frame.code : frame.mapped.code));
      if (frame.match != run::PastedFrame::Match::None) report_.blamed = site;
    }
    if (report_.blamed) addNote(*report_.blamed, "raised here", {}, Severity::Error);
    return std::move(report_);
  }

 private:
  [[nodiscard]] run::Site blamed() const { return report_.blamed.value_or(run::Site()); }
  void addParagraph(const QString& html) { report_.html += "<p>" + html + "</p>"; }

  QString addressOf(const run::Site& site) {
    report_.sites.push_back(site);
    return QString("href=\"site:%1\"").arg(report_.sites.size() - 1);
  }

  /// A step's number means nothing without its function, which may not be the one on show.
  QString inFunction(QString html, run::Site site) {
    static const QRegularExpression kStepLink(R"re(href="step:(\d+)")re");
    for (QRegularExpressionMatch link; (link = kStepLink.match(html)).hasMatch();) {
      site.step = link.captured(1).toInt();
      html.replace(link.capturedStart(), link.capturedLength(), addressOf(site));
    }
    return html;
  }

  void addNote(const run::Site& site, const QString& text, const QString& tooltip,
               Severity severity) {
    if (!run::isInFile(site, source_)) return;
    report_.notes.push_back({source_.lines().lineOf(site.origin.begin), text, tooltip, severity});
  }

  void addVerdict(const run::Comparison& comparison) {
    const bool same = comparison.verdict == run::Verdict::Same;
    QString jump;
    if (comparison.blame && run::isInFile(comparison.blame->site, source_)) {
      const run::Site& site = report_.blamed.emplace(comparison.blame->site);
      jump = " <a " + addressOf(site) + ">Go there</a>";
      addNote(site, severitySign(Severity::Error), toQt(comparison.blame->why.title.toPlainText()),
              Severity::Error);
    }
    addParagraph(
        (same ? "<span class=success>✓" : "<span class=error>" + severitySign(Severity::Error)) +
        "</span> " + inFunction(toHtml(run::headline(comparison, source_)), blamed()) + jump);
  }

  QString outcomeHtml(const run::Outcome& outcome) {
    QString html = "<div>" + toQt(run::inFull(outcome)).toHtmlEscaped() + "</div>";
    for (const run::StackFrame& frame : run::withoutOperatorFrames(outcome.traceback)) {
      html += "<div class=muted>" + inFunction(toHtml(run::describe(frame, source_)), frame.site) +
              ": " + codeHtml(frame.code) + "</div>";
    }
    if (!outcome.output.empty()) html += verbatimHtml(outcome.output);
    if (!outcome.errors.empty()) html += verbatimHtml(outcome.errors, "muted");
    return html;
  }

  void addCalls(const run::Comparison& comparison) {
    const QString side = toQt(run::convertedSideName(comparison.environment));
    for (const run::CallResult& call : comparison.calls) {
      const auto label = [](const QString& text) {
        return "<span class=muted>" + text + "</span>";
      };
      QList<QStringList> rows{{label("Python"), outcomeHtml(call.python)},
                              {label(side), outcomeHtml(call.converted)}};
      if (!call.difference.empty()) {
        rows.push_back({"<span class=error>differs</span>", toQt(call.difference).toHtmlEscaped()});
      }
      report_.html += "<div>" + codeHtml(call.call) + "</div>" + htmlTable({}, rows);
    }
  }

  void addStatements(const std::vector<run::StatementRuns>& statements) {
    QList<QStringList> rows;
    for (const run::StatementRuns& runs : statements) {
      if (runs.guard || !run::isInFile(runs.site, source_)) continue;
      QStringList states;
      bool failed = false;
      for (const run::StatementRuns::Sample& sample : runs.samples) {
        if (!sample.after.empty()) states << toQt(run::describeState(runs, sample));
        failed = failed || sample.failed;
      }
      states.removeDuplicates();
      addNote(runs.site, toQt(run::marginNote(runs)),
              (QStringList(toQt(run::howItRan(runs))) + states).join('\n'),
              failed ? Severity::Error : Severity::None);
      rows.push_back({codeHtml(runs.kind) + ", <a " + addressOf(runs.site) + ">" +
                          toQt(lineLink(source_, runs.site.origin).toPlainText()) + "</a>",
                      toQt(run::howItRan(runs)), verbatimHtml(states.join('\n').toStdString())});
    }
    if (!rows.empty()) report_.html += htmlTable({"Statement", "Ran as", "State"}, rows);
  }

  const SourceFile& source_;
  RunReport report_;
};

}  // namespace

RunReport reportComparison(const run::Comparison& comparison, const SourceFile& source) {
  return RunReportWriter(source).comparison(comparison);
}

RunReport reportTraceback(const std::vector<run::PastedFrame>& frames, const SourceFile& source) {
  return RunReportWriter(source).traceback(frames);
}

RunReport reportProblem(const Diagnostic& problem) {
  RichText text = problem.message;
  if (problem.location.line != 0) {
    const std::string line = "line " + std::to_string(problem.location.line);
    text = RichText::format("On {}, {}", {RichText::sourceLink(line, problem.span), text});
  }
  return {"<p><span class=error>" + severitySign(Severity::Error) + "</span> " + toHtml(text) +
          "</p>"};
}

}  // namespace aglens
