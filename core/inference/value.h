#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

#include "inference/shape.h"
#include "syntax/parsed_module.h"

namespace aglens::inference {

/// A node, and the module that it is in.
struct Site {
  const syntax::ParsedModule* module = nullptr;
  const Node* node = nullptr;

  explicit operator bool() const { return node != nullptr; }
  bool operator==(const Site&) const = default;
};

/// How a value came to be symbolic, or a size to be `None`.
struct Origin {
  enum class Kind : uint8_t {
    /// An op ran while tracing.
    Op,
    Variable,
    /// A caller passed a tensor or an array to a `tf.function`.
    Argument,
    /// No caller is known, but the function uses or annotates its parameter as a tensor.
    Use,
    Signature,
    Element,
    Batch,
    /// A library calls the function with tensors.
    Library,
    /// An optimizer calls a schedule or an `update_step` with a tensor.
    Optimizer,
    KerasInput,
    /// A graph's branch or loop gave it out.
    ControlFlow,
    /// It was put in a place that outlives its trace. `from` is its own origin.
    Stored,
    /// A size was read from a shape, or a tensor was turned into text. `from` is as above.
    Read,
  };

  Kind kind = Kind::Op;
  Site site;
  const Origin* from = nullptr;
  /// It was stored by the `functools` cache that is made at the site.
  bool isInCache = false;
};

enum class Sort : uint8_t {
  Unknown,
  /// It comes from a library that does not make tensors.
  Foreign,
  /// It is, or is computed from, an argument of a traced function whose caller is not known. If it
  /// has an item, it is that tensor or else the key of a dict.
  Argument,
  None,
  Bool,
  Int,
  Float,
  String,
  Array,
  Tensor,
  Variable,
  TensorArray,
  Dataset,
  DatasetIterator,
  Shape,
  DType,
  Spec,
  /// Any sequence that cannot change, a range too.
  Tuple,
  List,
  Dict,
  Set,
  Iterator,
  Function,
  /// Its items are the callee and the receiver.
  Method,
  Partial,
  /// Its item is what a decorator of Python's or TensorFlow's wrapped.
  Wrapper,
  /// What `tf.function` gives.
  Compiled,
  Class,
  Instance,
  /// Its items are the class and the receiver.
  Super,
  Module,
  /// A name in a library, whose qualified name is its text.
  Library,
  /// One of its items.
  Either,
};

struct ApiEntry;
struct Loop;
struct Object;
struct Trace;
struct ValueData;
/// What is known of a value.
using Value = const ValueData*;

constexpr int64_t kUnknownCount = -1;

struct ValueData {
  Sort sort = Sort::Unknown;
  DType dtype = DType::Unknown;
  /// A scalar has the given `number` or `text`. A tuple has the given `items`; otherwise it has
  /// `number` of them, each like the one that is given.
  bool isExact = false;
  /// It may also be a list, a tuple or a dict of tensors or arrays.
  bool mayBeNest = false;
  /// It stands for a tensor while a Keras model is put together.
  bool isPlaceholder = false;
  /// It was a Python number before a graph's branch or loop.
  bool wasNumber = false;
  bool isRange = false;
  /// A dataset starts with other elements in each pass.
  bool isReshuffled = false;
  /// 2 or 3 for a name in Keras.
  uint8_t keras = 0;
  /// When a symbolic tensor or a dataset's iterator was made, or other numbers were last new
  /// (renewal.h); 0 if not known.
  uint32_t born = 0;
  /// For a dataset, the number of its elements if it is a small sample, and otherwise 0.
  double number = 0;
  std::string_view text;
  Shape shape;
  std::span<const Value> items;
  Object* object = nullptr;
  /// The trace of a symbolic tensor.
  const Trace* trace = nullptr;
  /// Also that of the `None` which is a size, and of the tensor which a string describes.
  const Origin* origin = nullptr;
  /// The loop in each iteration of which the value, its length or its shape is another.
  const Loop* varies = nullptr;
  /// The loop that has computed the number from its own last value, if only now and then.
  const Loop* carrier = nullptr;
  const ApiEntry* api = nullptr;

  [[nodiscard]] bool is(Sort other) const { return sort == other; }
  [[nodiscard]] bool isNumber() const { return sort >= Sort::Bool && sort <= Sort::Float; }
  [[nodiscard]] bool isScalar() const { return isNumber() || is(Sort::String); }
  [[nodiscard]] bool isContainer() const { return sort >= Sort::List && sort <= Sort::Set; }
  /// An array, a tensor or a dataset, as opposed to a few Python objects.
  [[nodiscard]] bool isData() const { return sort >= Sort::Array && sort <= Sort::DatasetIterator; }
  [[nodiscard]] bool isOpaque() const { return sort <= Sort::Argument; }
  [[nodiscard]] bool isDynamicSize() const { return is(Sort::None) && origin != nullptr; }
  [[nodiscard]] std::optional<int64_t> integer() const;
  /// Of a tuple.
  [[nodiscard]] int64_t length() const;
};

/// Owns values, and other things that need no destructor.
class Heap {
 public:
  template <typename Thing>
  Thing* make(const Thing& thing) {
    static_assert(std::is_trivially_destructible_v<Thing>);
    return new (arena_.allocate(sizeof(Thing), alignof(Thing))) Thing(thing);
  }
  template <typename Thing>
  std::span<Thing> array(size_t count, const Thing& first = {}) {
    auto* things = static_cast<Thing*>(arena_.allocate(sizeof(Thing[1]) * count, alignof(Thing)));
    std::uninitialized_fill_n(things, count, first);
    return {things, count};
  }
  std::span<const Value> keep(std::span<const Value> values);
  std::span<const Value> keep(std::initializer_list<Value> values) {
    return keep(std::span(values.begin(), values.size()));
  }
  std::string_view keep(std::string_view text);

  Value value(const ValueData& data) { return make(data); }
  Value number(Sort sort, double number);
  Value tuple(std::span<const Value> items);
  Value tuple(std::initializer_list<Value> items) {
    return tuple(std::span(items.begin(), items.size()));
  }
  /// A tuple of which only the kind of its items is known. `item` may be null.
  Value sequence(Value item, int64_t length = kUnknownCount);
  /// The one change to a value: `set_shape` tells every name for a tensor its shape.
  static void reshape(Value tensor, const Shape& shape);
  /// What either may be. Null stands for no value at all.
  Value join(Value left, Value right);
  Value joinAll(std::span<const Value> values);

 private:
  Value merge(Value left, Value right);

  std::pmr::monotonic_buffer_resource arena_{size_t{1} << 16U};
};

/// A value of which only the sort is known.
Value plain(Sort sort);
inline Value unknown() {
  return plain(Sort::Unknown);
}
Value truthValue(std::optional<bool> truth);

/// The items of an Either, or else the value itself. The argument must outlive the result.
inline std::span<const Value> alternativesOf(const Value& value) {
  return value->is(Sort::Either) ? value->items : std::span(&value, 1);
}
template <typename Test>
bool always(Value value, const Test& test) {
  return std::ranges::all_of(alternativesOf(value), test);
}
template <typename Test>
bool ever(Value value, const Test& test) {
  return std::ranges::any_of(alternativesOf(value), test);
}

/// Whether it is certainly a tensor or a variable, and no structure of them.
bool isTensor(Value value);
bool mayBeTensor(Value value);
/// Whether Python certainly cannot get its value while tracing.
bool isSymbolic(Value value);
/// The dtype that it has as a tensor.
DType dtypeOf(Value value);
bool isSameConstant(Value left, Value right);

}  // namespace aglens::inference
