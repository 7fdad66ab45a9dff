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

/// What a variable holds from some statement on.
struct Meaning {
  /// An expression, a definition or an Arg; or null. It counts before `import`.
  const Node* value = nullptr;
  /// An Alias, or null.
  const Node* import = nullptr;
};

/// What a module assigns to its variables, and to the attributes of its classes' objects.
class Values {
 public:
  Values(const Nesting& nesting, const Scopes& scopes, bool isNotebook);

  /// What the variable was last bound to: an expression, a definition or an Arg; or null.
  [[nodiscard]] const Node* latest(BindingId variable) const;
  /// The same for `self.name` in the methods of one class, without those that it inherits.
  [[nodiscard]] const Node* latest(const Node* type, std::string_view name) const;
  /// What the variable holds once its scope has run to the end.
  [[nodiscard]] Meaning atEnd(BindingId variable) const;
  /// What a Name most likely holds where it is read.
  [[nodiscard]] Meaning atRead(const Node* name) const;
  /// The expression or the Alias that a Name has whenever it is evaluated; null if that depends.
  [[nodiscard]] const Node* certain(const Node* name) const;
  [[nodiscard]] bool isBound(BindingId variable) const;
  [[nodiscard]] Receiver receiverOf(const Node* parameter) const;
  /// The dotted path that an import gives its name, as in "..pkg.step".
  [[nodiscard]] std::string pathOf(const Node* alias) const;

 private:
  struct Change {
    Span statement;
    Meaning meaning;
  };
  struct Known {
    /// In source order.
    std::vector<Change> changes;
    bool bound = false;
    /// Whether a function declares it `global` or `nonlocal` and writes it.
    bool shared = false;
    /// As in `options.append(x)` and `options[key] = x`.
    bool changedInPlace = false;
    bool onlyImported = true;
    std::vector<const Node*> writes;
    /// The writes from this index on are under no condition.
    size_t firstSureWrite = 0;
  };

  void addWrite(const Reference& write);
  void addChange(const Reference& write);
  void addRead(const Reference& read);
  void addAttribute(const Reference& read);
  /// The value in `target = value`; null if the target is bound in any other way.
  [[nodiscard]] const Node* assignedTo(const Node* target) const;
  [[nodiscard]] const Node* onlyWriteReaching(const Reference& read) const;
  [[nodiscard]] bool alwaysRuns(const Node* write) const;
  /// Whether the read is in a function below the variable's scope, which may run at any time.
  [[nodiscard]] bool isDeferred(const Reference& read) const;

  const Nesting& nesting_;
  const Scopes& scopes_;
  bool isNotebook_;
  ByBinding<Known> variables_;
  std::map<std::pair<const Node*, std::string_view>, const Node*> attributes_;
};

/// `module`, followed by a dot and `name`. A module may be nothing but dots.
std::string dotted(std::string_view module, std::string_view name);

}  // namespace aglens::semantic
