#pragma once

#include <map>
#include <string>
#include <vector>

#include "semantic/nesting.h"
#include "semantic/scopes.h"

namespace aglens::semantic {

/// The class that the first parameter of a method stands for.
struct Receiver {
  /// Null for any other parameter.
  const Node* type = nullptr;
  /// False in a class method.
  bool instance = false;
};

/// What a module assigns to its variables, and to the attributes of its classes' objects.
class Values {
 public:
  Values(const Nesting& nesting, const Scopes& scopes);

  /// What the variable was last bound to: an expression, a definition or an Arg; or null.
  [[nodiscard]] const Node* latest(BindingId variable) const;
  /// The same for `self.name` in the methods of one class, without those that it inherits.
  [[nodiscard]] const Node* latest(const Node* type, std::string_view name) const;
  /// The dotted path that an import gives the variable, as in "..pkg.step"; or nothing.
  [[nodiscard]] std::string importedAs(BindingId variable) const;
  /// The expression or the Alias that a Name has whenever it is evaluated; null if that depends.
  [[nodiscard]] const Node* certain(const Node* name) const;
  [[nodiscard]] bool isBound(BindingId variable) const;
  [[nodiscard]] Receiver receiverOf(const Node* parameter) const;
  [[nodiscard]] std::string pathOf(const Node* alias) const;

 private:
  struct Known {
    const Node* latest = nullptr;
    const Node* import = nullptr;
    bool bound = false;
    /// Whether a function declares it `global` or `nonlocal` and writes it.
    bool shared = false;
    std::vector<const Node*> writes;
  };

  void addWrite(const Reference& write);
  void addAttribute(const Reference& read);
  /// The value in `target = value`; null if the target is bound in any other way.
  [[nodiscard]] const Node* assignedTo(const Node* target) const;
  [[nodiscard]] const Node* onlyWriteReaching(const Reference& read) const;
  [[nodiscard]] bool isChangedInPlace(BindingId variable) const;

  const Nesting& nesting_;
  const Scopes& scopes_;
  ByBinding<Known> variables_;
  std::map<std::pair<const Node*, std::string_view>, const Node*> attributes_;
};

/// `module`, followed by a dot and `name`. A module may be nothing but dots.
std::string dotted(std::string_view module, std::string_view name);

}  // namespace aglens::semantic
