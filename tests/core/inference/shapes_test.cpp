#include <QTest>

#include "check/project/programs.h"
#include "support/deep_stack.h"
#include "tests/core/recording/recording_support.h"

namespace aglens::test {
namespace {

using inference::Shape;

constexpr const char* kShapes = "tests/core/inference/golden/shapes.py";

bool dtypeFits(inference::DType inferred, QString real) {
  const bool isOptional = real.endsWith('?');
  const QString name = QString::fromUtf8(nameOf(inferred));
  return isOptional ? real.remove('?').startsWith(name) : real == name;
}

bool sizeFits(int32_t inferred, const QString& real) {
  if (inferred == Shape::kUnknown) return real != "None";
  if (inferred == Shape::kDynamic) return real.startsWith("None");
  return inferred < 0 ? !real.startsWith("None") : real == QString::number(inferred);
}

/// `kind` is as in "float32[None, 8]".
bool fits(inference::Value tensor, const QString& kind) {
  const QStringList sizes = kind.section('[', 1).chopped(1).split(", ", Qt::SkipEmptyParts);
  if (tensor == nullptr || !isTensor(tensor) || tensor->shape.count > sizes.size() ||
      tensor->shape.rank().value_or(sizes.size()) != sizes.size())
    return false;
  for (qsizetype axis = 0; axis < sizes.size(); ++axis) {
    if (!sizeFits(tensor->shape.size(axis), sizes[axis])) return false;
  }
  return dtypeFits(tensor->dtype, kind.section('[', 0, 0));
}

}  // namespace

class ShapesTest : public QObject {
  Q_OBJECT

 private slots:
  void inferenceKnowsEachNoneAndClaimsNothingFalse() {
    const syntax::ModulePointer module = syntax::ParsedModule::parse(
        SourceFile::fromText("shapes.py", readBytes(sourcePath(kShapes)).toStdString()));
    QStringList wrong;
    int judged = 0;
    support::withDeepStack([&] {
      const check::Program program = check::inferPrograms({module}, {}, 1).front();
      syntax::forEachNode(module->root(), [&](const syntax::Node* node) {
        if (!node->is(syntax::Kind::Call) || !node->func()->isName("holds")) return;
        ++judged;
        if (!fits(check::factsOf(program, *module).at(node->args()[0]).value,
                  QString::fromUtf8(node->args()[1]->text)))
          wrong << QString::fromUtf8(node->origin.of(module->source().text()));
      });
    });
    QVERIFY(judged > 0);
    QVERIFY2(wrong.empty(), qPrintable(wrong.join('\n')));
  }

  void tensorFlowGivesThem() {
    AGLENS_NEED_TENSORFLOW();
    const ProcessResult result = runProgram(tensorFlowPython(), {"-B", sourcePath(kShapes)});
    QVERIFY2(result.status == 0, result.err.right(1000));
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::ShapesTest)
#include "shapes_test.moc"
