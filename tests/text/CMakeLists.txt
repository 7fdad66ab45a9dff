aglens_add_test(text_test LINK aglens_trace)
aglens_add_test(file_writing_test LINK aglens_text)
aglens_add_test(source_file_test LINK aglens_text)
