aglens_add_test(run_pane_test LINK aglens_window_driver)
aglens_add_test(run_test LINK aglens_run)
add_dependencies(run_test aglens-cli)
