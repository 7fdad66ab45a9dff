aglens_add_test(replay_test LINK aglens_replay)
add_dependencies(replay_test aglens-cli)
