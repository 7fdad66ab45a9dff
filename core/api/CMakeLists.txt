aglens_add_library(api SOURCES aglens.cpp PRIVATE_LINK aglens_explain)

# What other projects link: one archive, with only the public headers on its include path.
add_library(aglens_core STATIC)
add_library(aglens::core ALIAS aglens_core)
set_target_properties(aglens_core PROPERTIES OUTPUT_NAME aglens EXPORT_NAME core LINKER_LANGUAGE CXX)
aglens_absorb(aglens_core aglens_api)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/include/aglens/*.h)
target_sources(aglens_core PUBLIC
  FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/core/include FILES ${headers})
target_compile_features(aglens_core PUBLIC cxx_std_20)
target_link_libraries(aglens_core PRIVATE fmt::fmt ICU::uc Threads::Threads)
