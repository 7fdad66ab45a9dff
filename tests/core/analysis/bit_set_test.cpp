#include "analysis/bit_set.h"

#include <random>
#include <set>

#include <QTest>

using namespace aglens;

class BitSetTest : public QObject {
  Q_OBJECT

 private slots:
  void bitSetsAgreeWithStandardSets() {
    std::mt19937 random(1);  // NOLINT(*-random-generator-seed): the test must repeat.
    std::vector<std::pair<analysis::BitSet, std::set<uint32_t>>> sets(8);
    for (int round = 0; round < 4000; ++round) {
      auto& [bits, plain] = sets[random() % sets.size()];
      const auto [otherBits, otherPlain] = sets[random() % sets.size()];
      const uint32_t value = random() % (round % 2 == 0 ? 200 : 5000);
      QCOMPARE(bits.contains(value), plain.contains(value));
      if (round % 5 == 0) {
        bits.add(otherBits);
        plain.insert(otherPlain.begin(), otherPlain.end());
      } else if (round % 7 == 0) {
        bits.remove(otherBits);
        for (const uint32_t member : otherPlain) plain.erase(member);
      } else {
        bits.insert(value);
        plain.insert(value);
      }
      QVERIFY(bits.values() == std::vector(plain.begin(), plain.end()));
      QCOMPARE(bits == otherBits, plain == otherPlain);
    }
  }

  void aUnionThatIsRepeatedWithOneMoreValueHasThatValue() {
    analysis::BitSet even;
    analysis::BitSet odd;
    std::set<uint32_t> both;
    for (uint32_t step = 0; step < 1500; ++step) {
      const uint32_t value = step * 7919 % 40000;
      (step % 2 == 0 ? even : odd).insert(value);
      both.insert(value);
      QVERIFY((even | odd).values() == std::vector(both.begin(), both.end()));
    }
  }
};

QTEST_APPLESS_MAIN(BitSetTest)
#include "bit_set_test.moc"
