find_package(fmt REQUIRED GLOBAL)
find_package(ICU REQUIRED COMPONENTS uc GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)

# Each folder depends only on folders above it.
add_subdirectory(text)

add_subdirectory(trace)

add_subdirectory(opgen)

add_subdirectory(syntax)
add_subdirectory(analysis)
add_subdirectory(rewrite)
add_subdirectory(passes)
add_subdirectory(pipeline)
add_subdirectory(check)
add_subdirectory(export)
add_subdirectory(explain)
add_subdirectory(api)
add_subdirectory(run)
