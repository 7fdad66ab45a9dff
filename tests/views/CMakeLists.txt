aglens_add_test(views_test LINK aglens_views)
