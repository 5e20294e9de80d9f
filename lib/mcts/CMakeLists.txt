target_sources(morris_baseline PRIVATE arena.c mcts.c node.c results.c)
set(ops_sources ops_compact.c ops_extended.c ops_general.c)
target_sources(morris_per_cpu INTERFACE ${ops_sources})
# Packing a position's words into vectors stalls the loads that follow.
set_source_files_properties(${ops_sources} DIRECTORY ..
  PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
