#pragma once

#include "recording/op_graph.h"

namespace aglens::graph {

using recording::Op;
using recording::OpGraph;
using recording::Site;
using recording::TensorRef;

/// The statement, the loops and the function around each line of a recording's files. It parses a
/// file on first use, so it needs a deep stack. The recording must outlive it.
class CodeOutline {
 public:
  struct Statement {
    enum class Form : uint8_t { Other, If, For, While };

    /// Its first line. Of a compound statement, only the heading counts as its lines.
    Site site;
    Form form = Form::Other;
    bool hasLambda = false;
    /// The line of `def`, or 0 at the top level; and the function's dotted name.
    int definition = 0;
    std::string function;
    /// The first lines of that function's loops whose bodies hold it, outermost first.
    std::vector<int> loops;
    /// For a loop, the first line of its body.
    int firstInBody = 0;
  };

  explicit CodeOutline(const recording::Recording& run) : run_(run) {}

  /// A line that cannot be parsed counts as a statement of its own.
  const Statement& statementAt(Site site);

 private:
  struct File {
    std::vector<Statement> statements;
    /// For each line, from 1.
    std::vector<size_t> statementOfLine;
  };

  [[nodiscard]] File outlineOf(size_t file) const;

  const recording::Recording& run_;
  std::map<size_t, File> files_;
};

}  // namespace aglens::graph
