aglens_add_library(api SOURCES aglens.cpp PRIVATE_LINK aglens_explain)
target_compile_features(aglens_api PUBLIC cxx_std_20)
add_library(aglens::core ALIAS aglens_api)
