#pragma once

#include <string>
#include <vector>

#include "syntax/ast.h"
#include "text/mark.h"

namespace aglens::syntax {

/// What CPython's `ast.unparse(node).strip()` gives, for a node of any kind.
///
/// A Sequence prints as if its statements, which may be none, stood in its place. With `marks`, the
/// range of each node but a Sequence is recorded, without brackets that only precedence asks for.
std::string unparse(const Node* node, std::vector<text::Mark>* marks = nullptr,
                    Versions versions = {});

struct OmittedBlock {
  /// Where it would begin, and the index of the mark whose block it is.
  uint32_t offset = 0;
  int mark = 0;
  ConstNodeList statements;
  /// Its docstring, which is printed all the same; or null.
  const Node* docstring = nullptr;
};

/// The same without the statements of its blocks, which are listed in the order of the text.
std::string unparseWithoutBlocks(const Node* node, std::vector<text::Mark>& marks,
                                 std::vector<OmittedBlock>& blocks, Versions versions);

}  // namespace aglens::syntax
