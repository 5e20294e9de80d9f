target_sources(morris_baseline PRIVATE actions.c batch.c encoder.c observation.c playouts.c probe.c
  sample.c search_turns.c slot.c slot_transfer.c)
set(ops_sources ops_compact.c ops_extended.c ops_general.c ops_stateless.c)
target_sources(morris_per_cpu INTERFACE ${ops_sources})
# Packing a position's words into vectors stalls the loads that follow.
set_source_files_properties(${ops_sources} DIRECTORY ..
  PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
