aglens_add_test(cli_test)
