target_sources(morris_baseline PRIVATE create.c explore.c game.c history.c outcome.c play.c state.c)
set(ops_sources ops_compact.c ops_extended.c ops_general.c ops_stateless.c)
target_sources(morris_per_cpu INTERFACE ${ops_sources})
# The loops are too short to vectorize, and a vector store of a position's words defeats store
# forwarding to the scalar loads that follow.
set_source_files_properties(${ops_sources} DIRECTORY ..
  PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
