target_sources(morris_baseline PRIVATE block_cache.c block_reader.c draw_rules.c exact.c fetch.c
  format.c game_probe.c graph_solver.c occupancy.c probe.c proof.c query.c sector_file.c
  sector_query.c sectors.c state_file.c state_table.c symmetry_group.c table_file.c tables.c)
