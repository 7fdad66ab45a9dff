aglens_add_test(parser_test SOURCES random_code.cpp LINK aglens_syntax)
aglens_add_test(module_test LINK aglens_syntax)
aglens_add_test(notebook_test LINK aglens_syntax)
aglens_add_test(versions_test LINK aglens_syntax)
