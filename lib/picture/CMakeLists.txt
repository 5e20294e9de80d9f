target_sources(morris_baseline PRIVATE
  board_shape.c diagram.c evaluation_plot.c hit_test.c layout.c scene.c svg.c svg_board.c
  svg_geometry.c svg_hands.c svg_palette.c svg_position.c svg_writer.c text_grid.c)
