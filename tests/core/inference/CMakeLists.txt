aglens_add_test(api_table_test LINK aglens_check)
aglens_add_test(shapes_test LINK aglens_check)

foreach(name context_test inference_test)
  aglens_add_test(${name} LINK aglens_check)
  add_dependencies(${name} aglens-cli)
endforeach()
