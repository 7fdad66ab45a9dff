# Loading the shared library would add 2 ms to the start of every command; the static one adds 0.4.
option(AGLENS_STATIC_PROTOBUF "Link protobuf's static library where there is one" ON)
set(Protobuf_USE_STATIC_LIBS ${AGLENS_STATIC_PROTOBUF})
find_package(Protobuf QUIET GLOBAL)
if(NOT Protobuf_FOUND)
  set(Protobuf_USE_STATIC_LIBS OFF)
  find_package(Protobuf REQUIRED GLOBAL)
endif()

# Generated code is kept apart from the project's warnings and lint.
set(messages ${CMAKE_CURRENT_BINARY_DIR}/op_def.pb.cc)
add_custom_command(OUTPUT ${messages} ${CMAKE_CURRENT_BINARY_DIR}/op_def.pb.h VERBATIM
  DEPENDS op_def.proto WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND protobuf::protoc --cpp_out=${CMAKE_CURRENT_BINARY_DIR} op_def.proto)
add_library(aglens_op_messages STATIC ${messages})
target_include_directories(aglens_op_messages SYSTEM PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_compile_options(aglens_op_messages PRIVATE -O1)
target_link_libraries(aglens_op_messages PUBLIC protobuf::libprotobuf)

aglens_add_library(opgen
  SOURCES
    api_defs.cpp
    binary_form.cpp
    code.cpp
    definitions.cpp
    dialect_2018.cpp
    dialect_219.cpp
    docstring.cpp
    generator.cpp
    op.cpp
    op_file.cpp
    op_trace.cpp
    outline.cpp
    python_names.cpp
    python_values.cpp
    quirks.cpp
    reasons.cpp
    sections.cpp
    settings.cpp
    text_fields.cpp
    text_form.cpp
    validation.cpp
  LINK aglens_trace
  PRIVATE_LINK aglens_op_messages)
aglens_embed(aglens_opgen opRegistryPython ${PROJECT_SOURCE_DIR}/resources/python/op_registry.py)
