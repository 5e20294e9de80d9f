morris_test(puzzle_generation generation.c ../solver/solver_helpers.c)
