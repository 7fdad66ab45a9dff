#include "check/demand.h"

#include "check/facts/patterns.h"
#include "syntax/print/printer.h"

namespace aglens::check {
namespace {

constexpr std::string_view kLastResort =
    "Use TensorFlow's ops on the tensor, or run this part through `tf.py_function`, in "
    "which `.numpy()` gives its value.";

std::string_view wantedOf(Need need) {
  switch (need) {
    case Need::Array: return "the value of a tensor as a NumPy array";
    case Need::Length: return "the length of a tensor";
    case Need::Key: return "the value of a tensor as a key";
    case Need::Index: return "the value of a tensor as an index";
    case Need::Path: return "the value of a tensor as a path";
    case Need::Number: return "the value of a tensor as a number";
    case Need::Text: return "the value of a tensor to format";
    case Need::Truth: return "to know whether a tensor is true";
    case Need::Items: return "the items of a tensor, one by one";
    default: return "the value of a tensor";
  }
}

RichText adviceOnCall(const Demand& demand, const Phrases& words) {
  const std::string& library = demand.library;
  if (demand.node != nullptr && demand.node->is(Kind::Dict))
    return say("Use the tensor's `ref()` as the key.");
  if (library.starts_with("tensorflow.nn."))
    return "Give the size of the window and the strides as Python numbers.";
  if (library == "tensorflow.unstack")
    return say("Give `num` as a Python number, or leave it out.");
  if (library == "keras.backend.set_value") return say("Use the variable's `assign`.");
  if (demand.node != nullptr && calleeWord(demand.node) == "reversed")
    return say("Use `x[::-1]`, or `tf.range(n - 1, -1, -1)` to count down.");
  if (library.empty() || !demand.node->is(Kind::Call)) return say(kLastResort);
  const std::string word(calleeWord(demand.node));
  if ((library == "builtins.max" || library == "builtins.min") && demand.node->args().size() > 1)
    return say("Use `{}`.", {library == "builtins.max" ? "tf.maximum" : "tf.minimum"});
  if (library.starts_with("numpy.random."))
    return say("Use the ops of `tf.random`; its stateless ones take a tensor as their seed.");
  if (library == "builtins.int" || library == "builtins.float") return say("Use `tf.cast`.");
  if (library == "builtins.enumerate" || library == "builtins.zip")
    return say("Loop over `tf.range(tf.shape(x)[0])`, and index each tensor.");
  if (library == "builtins.sorted") return say("Use `tf.sort`.");
  if (library == "builtins.list" || library == "builtins.tuple") return say("Use `tf.unstack`.");
  const bool hasSecond = demand.node->args().size() + demand.node->keywords().size() > 1;
  if (hasSecond && (word == "round" || word == "around"))
    return say("`tf.round` takes no digits, so write `tf.round(x * 1000) / 1000` for three.");
  if (hasSecond && library == "math.log")
    return say("`tf.math.log` takes no base, so divide its result by `math.log(base)`.");
  std::string op = opFor(library);
  if (op.empty() && library.starts_with("builtins.")) op = opFor("numpy." + word);
  if (op.empty()) return say(kLastResort);
  return say("Use `{}` in place of {}.", {op, words.quote(demand.node->func())});
}

RichText adviceOnSubscript(const Demand& demand, const Phrases& words) {
  const Node* node = demand.node;
  const RichText base = words.quote(node->value());
  if (node->context == syntax::Context::Store)
    return say(
        "Compute {} with ops on whole tensors, or collect its items in a `tf.TensorArray`. If it "
        "must outlive the call, keep it in a `tf.Variable` that is made outside the function, and "
        "change it with `assign` or `scatter_nd_update`.",
        {base});
  switch (demand.container) {
    case Demand::Container::Dict:
      return say("Keep {} in a `tf.lookup.StaticHashTable`, and call its `lookup`.", {base});
    case Demand::Container::Array:
      return say(
          "Use `tf.gather` on {}. If it holds `float64`, `tf.cast` the result to the dtype of your "
          "tensors.",
          {base});
    case Demand::Container::Other: break;
  }
  return say(
      "Use `tf.gather` if {} holds numbers or tensors of one shape. If it holds layers or "
      "functions, call the chosen one with `tf.switch_case(tf.cast({}, tf.int32), [lambda f=f: "
      "f(…) for f in {}])`.",
      {base, syntax::unparse(node->slice()), syntax::unparse(node->value())});
}

RichText adviceOnMethod(const Node* attribute) {
  if (attribute == nullptr) return say(kLastResort);
  if (isAnyOf(attribute->text, {"decode", "encode"}))
    return say(
        "Leave this call out: the ops of `tf.strings` and `tf.io` take the bytes as they are.");
  const std::string name(attribute->text);
  std::string op = opFor("tensorflow.Tensor." + name);
  if (op.empty()) op = opFor("numpy." + name);
  return op.empty() ? say(kLastResort) : say("Use `{}`.", {op});
}

/// As `numpy.load` does, where Python's own functions give only bytes or parts of the path.
bool parsesFile(std::string_view library) {
  return !library.empty() && !isAnyOf(library.substr(0, library.find('.')),
                                      {"builtins", "glob", "io", "os", "pathlib", "posixpath"});
}

}  // namespace

std::string opFor(std::string_view library) {
  const inference::ApiEntry* entry = inference::apiEntry(library);
  return entry != nullptr ? entry->op : "";
}

RichText describeDemand(const Demand& demand, const Phrases& words, const RichText& when) {
  const Node* node = demand.node;
  RichText subject = "This line";
  if (node != nullptr) {
    subject = node->is(Kind::Assign) ? say("Unpacking {}", {words.quote(node->value())})
                                     : words.quote(node);
  }
  return demand.need == Need::Method
             ? say("{} asks a tensor for an attribute that only a Python or NumPy value has, {}.",
                   {subject, when})
             : say("{} needs {}, but a symbolic tensor has no value {}.",
                   {subject, wantedOf(demand.need), when});
}

RichText adviceOnDemand(const Demand& demand, const Phrases& words) {
  const Node* node = demand.node;
  if (node != nullptr && node->is(Kind::Subscript) && demand.need != Need::Text)
    return adviceOnSubscript(demand, words);
  switch (demand.need) {
    case Need::Value:
      if (demand.isInDataset)
        return say(
            "Use TensorFlow's ops, such as those of `tf.strings`, or wrap the function in "
            "`tf.py_function`.");
      return say(
          "Remove `.numpy()`, and use TensorFlow's ops in place of NumPy's functions and methods. "
          "To get the value in Python, return the tensor, and call `.numpy()` on the result.");
    case Need::Method: return adviceOnMethod(node);
    case Need::Length:
      return say("Use `tf.shape(x)[0]`, or `x.shape[0]` if that size is known while tracing.");
    case Need::Path:
      if (parsesFile(demand.library)) {
        return say(
            "Wrap the function in `tf.py_function`, in which `.numpy().decode()` gives the path. "
            "For an image, `tf.io.read_file` and `tf.io.decode_image` work in the graph.");
      }
      return say(
          "Use `tf.strings.split` to take a path apart and `tf.io.read_file` to read it. Or "
          "wrap the function in `tf.py_function`, in which `.numpy().decode()` gives the path.");
    case Need::Text:
      if (node != nullptr && calleeWord(node) == "join")
        return say(
            "Use `tf.strings.reduce_join(x, separator=…)` for the items of one tensor, or "
            "`tf.strings.join` for a list of tensors.");
      return say("Pass the tensor to `tf.print`, or use `tf.strings.as_string(x, precision=…)`.");
    case Need::Items:
      if (node != nullptr && node->is(Kind::Assign)) {
        if (std::ranges::count(node->targets().front()->elts(), Kind::Starred, &Node::kind) != 0)
          return say("Unpack `tf.unstack({})` instead.", {syntax::unparse(node->value())});
        return say("Unpack `tf.unstack({}, num={})` instead.",
                   {syntax::unparse(node->value()),
                    std::to_string(node->targets().front()->elts().size())});
      }
      if (node != nullptr && node->is(Kind::Compare))
        return say(
            "Use `tf.strings.regex_full_match` to search a string, or `tf.reduce_any(xs == x)`.");
      if (node == nullptr || !node->is(Kind::Call))
        return say("Use `tf.unstack`, or a `for` statement over the tensor.");
      break;
    case Need::Truth:
      if (demand.isInAssert) return say("Use `tf.debugging.Assert`.");
      if (node == nullptr || demand.library.empty() || demand.library == "builtins.bool") {
        return say(
            "Write the test as an `if` statement with one comparison, or use `tf.where`, "
            "`tf.cond` or `tf.reduce_any`. A library may need a Python `bool` here.");
      }
      break;
    default: break;
  }
  return adviceOnCall(demand, words);
}

}  // namespace aglens::check
