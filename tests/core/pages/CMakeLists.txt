aglens_add_test(pages_test LINK aglens_pages aglens_explain aglens_opgen)
add_dependencies(pages_test aglens-cli)
set_tests_properties(pages_test PROPERTIES TIMEOUT 900)
