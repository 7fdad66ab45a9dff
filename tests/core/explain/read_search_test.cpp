#include "explain/read_search.h"

#include <set>

#include <QTest>

#include "explain/stage_facts.h"
#include "passes/pass_context.h"
#include "tests/core/passes/random_function.h"

namespace aglens::test {
namespace {

using analysis::PointId;

std::vector<PointId> readersByWalking(const analysis::FlowFacts& facts, analysis::NameId name,
                                      PointId start) {
  std::set<PointId> seen;
  std::set<PointId> found;
  for (std::vector<PointId> pending{start}; !pending.empty();) {
    const PointId point = pending.back();
    pending.pop_back();
    if (!facts.liveness.liveAt(point).contains(name) || !seen.insert(point).second) continue;
    const analysis::Scope* scope = facts.activity.find(facts.flow.points()[point].node);
    if (scope != nullptr && scope->read.contains(name)) found.insert(point);
    if (scope != nullptr && scope->modified.contains(name)) continue;
    std::ranges::copy(facts.flow.successors(point), std::back_inserter(pending));
  }
  return {found.begin(), found.end()};
}

}  // namespace

class ReadSearchTest : public QObject {
  Q_OBJECT

 private slots:
  void findsWhatAWalkThroughEveryPointFinds() {
    size_t reads = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
      const auto module =
          syntax::ParsedModule::parse(SourceFile::fromText("test.py", randomFunction(seed)));
      pipeline::Recording recording(module, module->function("f"), {});
      explain::FactsCache cache(recording);
      // With its jumps, and with guards in their place.
      for (const size_t stage : {size_t{0}, recording.stages().size() / 2}) {
        const analysis::FlowFacts* facts = cache.after(stage).flow.get();
        if (facts == nullptr) continue;
        const explain::ReadSearch search(*facts);
        for (PointId point = 0; point < facts->flow.points().size(); ++point) {
          facts->liveness.liveAt(point).forEach([&](analysis::NameId name) {
            const std::vector<PointId> expected = readersByWalking(*facts, name, point);
            QCOMPARE(search.readersOf(name, {point}, SIZE_MAX), expected);
            reads += expected.size();
          });
        }
      }
    }
    QVERIFY(reads > 10'000);
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::ReadSearchTest)
#include "read_search_test.moc"
