target_sources(morris_baseline PRIVATE commit_queue.c directory.c estimate.c graph_path.c job.c
  job_limits.c job_memory.c layer_cache.c output_file.c parallel_for.c plan.c sector_files.c solve.c
  summaries.c transitions.c verify.c)
target_sources(morris_per_cpu_wide INTERFACE vector/conversions.c vector/dense_frontier.c
  vector/flights.c vector/kernels.c vector/pack.c vector/permutation.c vector/ply.c vector/removal.c
  vector/resolve.c vector/retrograde.c vector/retrograde_state.c vector/sparse_frontier.c
  vector/terminals.c)
