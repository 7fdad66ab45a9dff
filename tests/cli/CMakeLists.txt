aglens_add_test(cli_test)
aglens_add_test(manual_test)
