# Builds tree-sitter and its Python grammar from their makers' npm tarballs.
# Debian 12's tree-sitter is too old to load this grammar.

include(FetchContent)

if(DEFINED ENV{XDG_CACHE_HOME})
  set(default_tarballs $ENV{XDG_CACHE_HOME}/aglens)
else()
  set(default_tarballs $ENV{HOME}/.cache/aglens)
endif()
set(AGLENS_TARBALLS ${default_tarballs} CACHE PATH "The folder that holds, or will get, the tree-sitter tarballs")

function(aglens_unpack_npm package version sha256 source_dir)
  set(tarball ${AGLENS_TARBALLS}/${package}-${version}.tgz)
  if(NOT EXISTS ${tarball})
    find_program(AGLENS_NPM npm)
    if(NOT AGLENS_NPM)
      message(FATAL_ERROR "Install npm, or put the result of `npm pack ${package}@${version}` in ${AGLENS_TARBALLS}")
    endif()
    file(MAKE_DIRECTORY ${AGLENS_TARBALLS})
    execute_process(COMMAND ${AGLENS_NPM} pack --silent ${package}@${version}
      WORKING_DIRECTORY ${AGLENS_TARBALLS} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  FetchContent_Declare(${package} URL ${tarball} URL_HASH SHA256=${sha256})
  FetchContent_MakeAvailable(${package})
  set(${source_dir} ${${package}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

aglens_unpack_npm(tree-sitter 0.25.1
  07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 AGLENS_TREE_SITTER_DIR)
aglens_unpack_npm(tree-sitter-python 0.25.0
  63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096 AGLENS_TREE_SITTER_PYTHON_DIR)

set(runtime ${AGLENS_TREE_SITTER_DIR}/vendor/tree-sitter/lib)
add_library(aglens_tree_sitter STATIC
  ${runtime}/src/lib.c
  ${AGLENS_TREE_SITTER_PYTHON_DIR}/src/parser.c
  ${AGLENS_TREE_SITTER_PYTHON_DIR}/src/scanner.c)
target_include_directories(aglens_tree_sitter SYSTEM PUBLIC $<BUILD_INTERFACE:${runtime}/include>)
set_target_properties(aglens_tree_sitter PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(aglens_tree_sitter PRIVATE _DEFAULT_SOURCE)
