# Compiler and linker settings for everything in this project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Most of a file's time goes to the headers and templates that it shares with its neighbours, so
# files are compiled in batches. One of this size takes about 1 GB of memory.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # -O3 compiles for longer and measures no faster.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  add_compile_options(-fno-semantic-interposition)

  find_program(AGLENS_CCACHE ccache)
  if(AGLENS_CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${AGLENS_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${AGLENS_CCACHE})
  endif()
  add_link_options(LINKER:--as-needed)

  # CMake also searches in and beside each folder on the PATH. A conda environment there has a protoc,
  # an ICU or a {fmt} that does not fit the system's headers, so it is used only if it is asked for.
  string(REPLACE ":" ";" path_folders "$ENV{PATH}")
  foreach(path_folder IN LISTS path_folders)
    get_filename_component(environment "${path_folder}/.." ABSOLUTE)
    cmake_path(IS_PREFIX environment "${CMAKE_CXX_COMPILER}" has_compiler)
    if(IS_DIRECTORY "${environment}/conda-meta" AND NOT has_compiler
       AND NOT environment IN_LIST CMAKE_PREFIX_PATH)
      list(APPEND CMAKE_IGNORE_PREFIX_PATH "${environment}")
      list(APPEND CMAKE_IGNORE_PATH "${environment}/bin")
    endif()
  endforeach()
endif()

if(AGLENS_SANITIZERS)
  add_compile_options(-fsanitize=${AGLENS_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${AGLENS_SANITIZERS})
endif()
if(AGLENS_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Aggregates are initialised by naming only the fields that matter.
set(AGLENS_WARNINGS -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND AGLENS_WARNINGS -Wno-restrict)  # False alarms in std::string: GCC bug 105651.
endif()
if(AGLENS_WARNINGS_AS_ERRORS)
  list(APPEND AGLENS_WARNINGS -Werror)
endif()
