target_sources(morris_baseline PRIVATE check.c fen.c lines.c move_effects.c move_set.c position.c
  position_parser.c position_writer.c setup.c terminal.c turn.c turn_start.c turn_text.c turns.c)
