aglens_add_test(export_test LINK aglens_export)
