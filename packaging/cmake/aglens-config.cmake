# Read by find_package(aglens). It gives the target aglens::core.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(ICU COMPONENTS uc)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/aglens-targets.cmake)
