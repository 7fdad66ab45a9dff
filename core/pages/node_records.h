#pragma once

#include "pages/origins.h"
#include "pages/pool.h"
#include "trace/patches.h"

namespace aglens::pages {

/// The code and the tree at every step, as a record for each node and the edits that each step
/// makes to those. resources/page/conversion.js describes the data, and plays it.
class NodeRecords {
 public:
  NodeRecords(const trace::Trace& trace, Origins& origins);

  void add(int step, const trace::Patch& patch);
  /// For a tree that is not that of the code. It stays the same at every step.
  void addTree(const std::vector<trace::OutlineRow>& rows);
  /// The page's number for a node that some patch has had, or else -1.
  [[nodiscard]] int find(NodeId node) const;

  void moveInto(Json& data);

 private:
  enum class Item : uint8_t { Text, Child, Statement, SpacedStatement, Row, Field, Note };
  struct Reading;

  static int item(Item kind, int index);
  int numberOf(NodeId node, bool isStatement);
  int rowItem(const trace::OutlineRow& row);
  int wordsItem(Item kind, std::string_view words);
  void addText(Span range, const Reading& reading, std::vector<int>& record);
  void addBlock(const trace::Patch::Block& block, std::vector<int>& record);
  void addChild(Reading& reading, std::vector<int>& record);
  /// Takes the marks inside one, and gives its record. Mark -1 is the whole patch.
  std::vector<int> read(int mark, Reading& reading);
  void store(int step, int node, std::vector<int> record);

  const trace::Trace& trace_;
  Origins& origins_;
  /// By node id. Number 0 is for the whole code, so here it means that there is none yet.
  std::vector<int> numbers_;
  std::vector<std::vector<int>> records_{1};
  std::vector<int> nodes_{-1, -1, 0};
  std::vector<std::vector<int>> edits_;
  Pool texts_;
  Pool rows_;
  int treeRoot_ = 0;
  std::string key_;
};

}  // namespace aglens::pages
