aglens_add_library(semantic
  SOURCES
    exports.cpp
    features.cpp
    function_options.cpp
    imports.cpp
    libraries.cpp
    model.cpp
    module_finder.cpp
    nesting.cpp
    scopes.cpp
    values.cpp
  LINK aglens_syntax)
