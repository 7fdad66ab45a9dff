#pragma once

#include <string>
#include <string_view>

#include "inference/shape.h"

// What aglens knows of TensorFlow, Keras, NumPy and Python's library. The table is
// resources/api.toml, which explains each key.

namespace aglens::inference {

enum class Returns : uint8_t {
  Unknown,
  Foreign,
  None,
  Bool,
  Int,
  Float,
  String,
  Strings,
  Array,
  Arrays,
  Tensor,
  Tensors,
  TensorList,
  Variable,
  Variables,
  Dataset,
  DType,
  Object,
  Argument,
  Receiver,
};

/// What Python wants from a value, and cannot get from a symbolic tensor.
enum class Need : uint8_t {
  Nothing,
  Value,
  Method,
  Array,
  Number,
  Path,
  Text,
  Length,
  Index,
  Key,
  Items,
  Truth,
};

/// What a call does that a graph cannot repeat.
enum class Effect : uint8_t { None, Random, Seed, Clock, Advance, Print, Log, Write };

/// How a library calls the functions that it is given.
enum class Runs : uint8_t { Never, Unconverted, Converted, WhereEnabled, Dataset, Traced, Eagerly };
/// What it calls them with.
enum class Gives : uint8_t { Unknown, Nothing, Tensors, Element, Leaves, Args };

enum class ShapeRule : uint8_t {
  Unknown,
  Same,
  Given,
  OfValue,
  Scalar,
  Reduced,
  Rows,
  Leading,
  Extended,
  Windowed,
  Dynamic,
  Image,
  Rankless,
};

struct ApiEntry {
  Returns returns = Returns::Unknown;
  bool isValue = false;
  DType dtype = DType::Unknown;
  bool keepsDType = false;
  int dtypeAt = -1;
  ShapeRule shape = ShapeRule::Unknown;
  int shapeAt = 0;
  bool needsRank = false;
  Need need = Need::Nothing;
  Effect effect = Effect::None;
  Runs runs = Runs::Never;
  Gives gives = Gives::Unknown;
  bool createsVariables = false;
  bool hasWeights = false;
  bool isExactOp = false;
  std::string name;
  std::string op;
  std::string model;
  std::string type;
  std::string base;
};

/// Null if the table has nothing on a qualified name.
const ApiEntry* apiEntry(std::string_view name);
/// A method or an attribute of a class of the table, inherited or not; or null.
const ApiEntry* apiMember(std::string_view type, std::string_view name);
bool inherits(std::string_view type, std::string_view base);

/// The name under which the table knows a path, and the version of Keras that it leads to, or 0.
std::pair<std::string, int> canonicalName(std::string_view path);

}  // namespace aglens::inference
