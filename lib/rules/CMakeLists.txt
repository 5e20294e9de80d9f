target_sources(morris_baseline PRIVATE action_set.c ban_tables.c board.c bounds.c canonical_order.c
  capture_bound.c capture_table.c color_refinement.c compile.c coordinates.c fingerprint.c
  key_table.c lookup.c move_tables.c option_table.c point_names.c rules.c solver_support.c
  symmetry.c)
