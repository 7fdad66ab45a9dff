aglens_add_test(op_graph_test LINK aglens_graph)
add_dependencies(op_graph_test aglens-cli)
