target_sources(morris_baseline PRIVATE analysis.c builtin_weights.c engine.c features.c
  iterative_deepening.c levels.c principal_variation.c root.c root_tables.c stop.c
  transposition_table.c)
target_sources(morris_per_cpu INTERFACE eval_handcrafted.c network.c search_basic.c
  search_extended.c)
# Packing a position's words into vectors stalls the loads that follow.
set_source_files_properties(search_basic.c search_extended.c DIRECTORY ..
  PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
