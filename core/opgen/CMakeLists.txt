# Loading the shared library would add 2 ms to the start of every command; the static one adds 0.4.
option(AGLENS_STATIC_PROTOBUF "Link protobuf's static library where there is one" ON)
set(Protobuf_USE_STATIC_LIBS ${AGLENS_STATIC_PROTOBUF})
find_package(Protobuf QUIET GLOBAL)
if(NOT Protobuf_FOUND)
  set(Protobuf_USE_STATIC_LIBS OFF)
  find_package(Protobuf REQUIRED GLOBAL)
endif()
# From release 22, which CMake calls 4.22, protobuf needs Abseil. pkg-config says which parts.
if(Protobuf_VERSION VERSION_GREATER_EQUAL 4.22)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(protobuf_and_abseil REQUIRED IMPORTED_TARGET GLOBAL protobuf)
  target_link_libraries(protobuf::libprotobuf INTERFACE PkgConfig::protobuf_and_abseil)
endif()

# Generated code is kept apart from the project's warnings and lint.
set(messages ${CMAKE_CURRENT_BINARY_DIR}/op_def.pb.cc)
add_custom_command(OUTPUT ${messages} ${CMAKE_CURRENT_BINARY_DIR}/op_def.pb.h VERBATIM
  DEPENDS read/op_def.proto WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/read
  COMMAND protobuf::protoc --cpp_out=${CMAKE_CURRENT_BINARY_DIR} op_def.proto)
add_library(aglens_op_messages STATIC ${messages})
target_include_directories(aglens_op_messages SYSTEM PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_compile_options(aglens_op_messages PRIVATE -O1)
target_link_libraries(aglens_op_messages PUBLIC protobuf::libprotobuf)

aglens_add_library(opgen
  SOURCES
    op_file.cpp
    settings.cpp
    explain/op_trace.cpp
    explain/outline.cpp
    explain/reasons.cpp
    generate/code.cpp
    generate/dialect_2018.cpp
    generate/dialect_219.cpp
    generate/docstring.cpp
    generate/generator.cpp
    generate/quirks.cpp
    generate/sections.cpp
    model/op.cpp
    model/python_names.cpp
    model/python_values.cpp
    read/api_defs.cpp
    read/binary_form.cpp
    read/definitions.cpp
    read/text_fields.cpp
    read/text_form.cpp
    read/validation.cpp
  LINK aglens_support aglens_trace
  PRIVATE_LINK aglens_op_messages)
aglens_embed(aglens_opgen opRegistryPython ${PROJECT_SOURCE_DIR}/resources/python/op_registry.py)
