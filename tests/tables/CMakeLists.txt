morris_test(tables_probing probing.c ../solver/solver_helpers.c)
morris_test(tables_damage damage.c ../solver/solver_helpers.c)
morris_test(tables_index index.c)
morris_test(tables_released released.c ../solver/solver_helpers.c)
