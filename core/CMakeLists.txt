find_package(fmt REQUIRED GLOBAL)
find_package(ICU REQUIRED COMPONENTS uc GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)

# Each folder depends only on folders above it.
add_subdirectory(text)
add_subdirectory(trace)
add_subdirectory(syntax)
add_subdirectory(analysis)
add_subdirectory(rewrite)
add_subdirectory(passes)
add_subdirectory(pipeline)
add_subdirectory(explain)
add_subdirectory(api)

# The public library ends here, so building it alone takes no protobuf.
if(NOT AGLENS_BUILD_PROGRAMS AND NOT AGLENS_BUILD_FUZZERS)
  return()
endif()
add_subdirectory(opgen)
add_subdirectory(check)
add_subdirectory(export)
add_subdirectory(run)
