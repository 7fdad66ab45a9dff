aglens_add_test(cli_test)
aglens_add_test(escaping_test LINK aglens_text)
add_dependencies(escaping_test aglens)
aglens_add_test(manual_test)
