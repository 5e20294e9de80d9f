morris_test(rules_board test_board.c)
morris_test(rules_symmetry test_symmetry.c)
morris_test(rules_fingerprint test_fingerprint.c)
morris_test(rules_key_table test_key_table.c)
