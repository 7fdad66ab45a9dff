#include "recording/op_graph.h"

#include <algorithm>
#include <span>

#include "recording/fields.h"

namespace aglens::recording {
namespace {

constexpr size_t kMaxStackOfOp = 200;
/// Python's recursion limit stops a real program far sooner.
constexpr int kMaxBodyDepth = 250;

/// An op is a list, since there are so many.
enum OpColumn : uint8_t { kName, kType, kInputs, kOutputs, kFrame, kAttributes, kStep, kMore };

std::span<const Json> listOf(const Json& value, size_t leastSize = 0) {
  if (!value.is_array() || value.size() < leastSize) throw Damage("a list is expected");
  return value.get_ref<const Json::array_t&>();
}

OpGraph::Body::Role bodyRoleNamed(std::string_view word) {
  // In the order of Role.
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"", "then_branch", "else_branch", "cond", "body", "branches"});
  return static_cast<OpGraph::Body::Role>(std::ranges::find(kWords, word) - kWords.begin());
}

class OpGraphReader {
 public:
  explicit OpGraphReader(const Recording& run) : run_(run) {}

  OpGraph read(const Json& event) {
    readTables(event);
    for (const Json& body : listAt(event, "bodies")) addBody(body);
    if (graph_.bodies.empty()) throw Damage("a graph has no body");
    return std::move(graph_);
  }

 private:
  void readTables(const Json& event) {
    for (const Json& tensor : listAt(event, "tensors")) {
      Value value{.dtype = textOf(listOf(tensor, 2)[0])};
      if (!tensor[1].is_null()) value.shape = shapeOf(tensor[1]);
      graph_.tensors.push_back(tensorText(value));
    }
    for (const Json& frame : listAt(event, "frames")) {
      graph_.frames.push_back(
          {optionalIndexOf(listOf(frame, 3)[0], graph_.frames),
           siteOf(Json::array({indexOf(frame[1], run_.files), integerOf(frame[2], 0, INT32_MAX)}),
                  run_.files)});
    }
    graph_.outside = optionalIndexOf(member(event, "outside"), graph_.frames);
    for (const Json& each : listAt(event, "attributes")) {
      if (!each.is_object()) throw Damage("an object is expected");
      OpGraph::Attributes& attributes = graph_.attributes.emplace_back();
      for (const auto& [name, text] : each.items()) attributes[name] = textOf(text);
    }
  }

  void addBody(const Json& fields) {
    OpGraph::Body body{bodyRoleNamed(textAt(fields, "role")),
                       optionalIndexOf(member(fields, "owner"), graph_.ops)};
    if ((body.role == OpGraph::Body::Role::Function) != graph_.bodies.empty())
      throw Damage("a body of a graph has the wrong role");
    depths_.push_back(body.owner ? depths_[graph_.ops[*body.owner].body] + 1 : 0);
    if (depths_.back() > kMaxBodyDepth) throw Damage("a graph is nested too deeply");
    if (body.owner) graph_.ops[*body.owner].bodies.push_back(graph_.bodies.size());
    first_ = graph_.ops.size();
    const Json& rows = listAt(fields, "ops");
    for (const Json& row : rows) graph_.ops.push_back(opOf(listOf(row, kMore)));
    // An input can come after its op, so these wait until all are there.
    for (size_t place = 0; place < rows.size(); ++place) {
      Op& op = graph_.ops[first_ + place];
      op.inputs = tensorsOf(rows[place][kInputs]);
      if (rows[place].size() > kMore) addRareFields(rows[place][kMore], op);
    }
    for (const Json& place : listAt(fields, "inputs")) body.inputs.push_back(opAt(place));
    body.outputs = tensorsOf(listAt(fields, "outputs"));
    graph_.bodies.push_back(std::move(body));
  }

  [[nodiscard]] Op opOf(std::span<const Json> row) const {
    Op op{.name = textOf(row[kName]),
          .type = textOf(row[kType]),
          .body = graph_.bodies.size(),
          .frame = optionalIndexOf(row[kFrame], graph_.frames),
          .attributes = indexOf(row[kAttributes], graph_.attributes)};
    for (const Json& tensor : listOf(row[kOutputs]))
      op.outputs.push_back(indexOf(tensor, graph_.tensors));
    if (!row[kStep].is_null()) op.step = integerOf(row[kStep], 0, kMaxCount);
    return op;
  }

  void addRareFields(const Json& fields, Op& op) const {
    for (const Json& place : listAt(fields, "control")) op.controlInputs.push_back(opAt(place));
    op.callee = optionalIndexOf(member(fields, "callee"), run_.traces);
    op.variable = textAt(fields, "variable");
    op.isCaptured = flagAt(fields, "captured") || !op.variable.empty();
    if (!op.variable.empty()) op.holds = indexOf(member(fields, "holds"), graph_.tensors);
  }

  /// The file counts from the start of the body.
  [[nodiscard]] size_t opAt(const Json& place) const {
    return first_ + indexOf(place, std::span(graph_.ops).subspan(first_));
  }

  [[nodiscard]] std::vector<TensorRef> tensorsOf(const Json& list) const {
    const std::span<const Json> numbers = listOf(list);
    std::vector<TensorRef> tensors;
    for (size_t index = 0; index + 1 < numbers.size(); index += 2) {
      const size_t op = opAt(numbers[index]);
      tensors.push_back({op, indexOf(numbers[index + 1], graph_.ops[op].outputs)});
    }
    return tensors;
  }

  const Recording& run_;
  OpGraph graph_;
  std::vector<int> depths_;
  /// The first op of the body at hand.
  size_t first_ = 0;
};

}  // namespace

std::string OpGraph::nameOf(TensorRef tensor) const {
  return ops[tensor.op].name + ':' + std::to_string(tensor.output);
}

std::vector<Site> OpGraph::stackOf(std::optional<size_t> frame) const {
  std::vector<Site> stack;
  for (; frame && frame != outside && stack.size() < kMaxStackOfOp; frame = frames[*frame].caller)
    stack.push_back(frames[*frame].site);
  std::ranges::reverse(stack);
  return stack;
}

Site OpGraph::siteOf(size_t op) const {
  const std::optional<size_t> frame = ops[op].frame;
  return frame && frame != outside ? frames[*frame].site : Site();
}

std::string OpGraph::valueOf(size_t op) const {
  const Attributes& all = attributes[ops[op].attributes];
  const auto found = all.find("value");
  return ops[op].type == "Const" && found != all.end() ? found->second : "";
}

OpGraph readOpGraph(const Json& event, const Recording& run) {
  return OpGraphReader(run).read(event);
}

}  // namespace aglens::recording
