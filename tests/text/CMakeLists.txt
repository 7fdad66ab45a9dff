aglens_add_test(text_test LINK aglens_trace)
aglens_add_test(source_file_test LINK aglens_text)
