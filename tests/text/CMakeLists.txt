aglens_add_test(text_test LINK aglens_trace)
