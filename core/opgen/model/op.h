#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "opgen/model/part.h"
#include "opgen/model/python_values.h"

namespace aglens::opgen {

/// What inputs, outputs and attrs have in common.
struct Member {
  Part part;
  std::string_view name;
  /// Its name after any ApiDef.
  std::string_view apiName;
  /// Its name as a parameter: `apiName`, clear of Python's reserved names.
  std::string parameter;
  /// Its name as an argument of the op: `name`, clear of them too.
  std::string keyword;
  std::string doc;
};

struct Attr : Member {
  std::string_view type;
  /// After any ApiDef.
  const proto::AttrValue* defaultValue = nullptr;
  bool declaresDefault = false;
  const proto::AttrValue* allowed = nullptr;
  std::optional<int64_t> minimum;
  /// The positions, among the parameters, of the inputs that give it its value.
  std::vector<size_t> sources;

  [[nodiscard]] bool inferred() const { return !sources.empty(); }
  /// The Python variable that holds its value.
  [[nodiscard]] std::string variable() const;
  [[nodiscard]] std::vector<Dtype> allowedDtypes() const;
};

/// An input or an output. It has one of `dtype`, `typeAttr` and `typeListAttr`.
struct Arg : Member {
  Dtype dtype;
  const Attr* typeAttr = nullptr;
  const Attr* typeListAttr = nullptr;
  const Attr* lengthAttr = nullptr;
  bool isRef = false;

  [[nodiscard]] bool isList() const { return lengthAttr != nullptr || typeListAttr != nullptr; }
  /// Whichever of `typeAttr` and `typeListAttr` it has, if any.
  [[nodiscard]] const Attr* typeSource() const { return typeAttr ? typeAttr : typeListAttr; }
};

enum class Visibility { Visible, Hidden, Skipped };

/// A name under which a function is exported.
struct Endpoint {
  std::string_view name;
  bool deprecated = false;
  /// The major version of TensorFlow that drops it, or 0.
  int removedIn = 0;
};

/// A valid op as both dialects see it. It points into its messages and into itself.
struct Op {
  explicit Op(const proto::OpDef& message);
  Op(const Op&) = delete;
  Op& operator=(const Op&) = delete;
  ~Op() = default;

  /// Decides which attrs are inferred and which are parameters, once any ApiDefs are applied.
  void analyse();

  [[nodiscard]] const Attr& attr(Part part) const;
  [[nodiscard]] const Arg& arg(Part part) const;
  [[nodiscard]] const Member& member(Part part) const;
  /// The inputs, then the attrs that are parameters.
  [[nodiscard]] std::vector<const Member*> parameters() const;
  /// The last input or output that is a ref, which rules out eager execution; or null.
  [[nodiscard]] const Arg* lastRef() const;
  /// The input that the generators name as the source of an inferred attr. They look it up by its
  /// position among the parameters, so after an ApiDef's `arg_order` it may be the wrong one.
  [[nodiscard]] const Arg& namedSource(const Attr& attr) const {
    return inputs[attr.sources.front()];
  }

  std::string_view name;
  std::string summary;
  std::string description;
  bool isStateful = false;
  bool isDeprecated = false;
  Visibility visibility = Visibility::Visible;
  std::vector<Endpoint> endpoints;

  // These three are in the order of the definition.
  std::vector<Arg> inputs;
  std::vector<Arg> outputs;
  std::vector<Attr> attrs;

  // These two are in the order of the signature.
  std::vector<const Arg*> inputParameters;
  std::vector<const Attr*> attrParameters;
};

}  // namespace aglens::opgen
