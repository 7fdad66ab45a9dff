# A project outside aglens that uses its library: an installed one, or one from -DAGLENS_GIT_URL.
cmake_minimum_required(VERSION 3.25)
project(stages LANGUAGES CXX)

if(AGLENS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(aglens GIT_REPOSITORY ${AGLENS_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(aglens)
else()
  find_package(aglens 0.1 REQUIRED)
endif()

add_executable(stages stages.cpp)
target_link_libraries(stages PRIVATE aglens::core)
