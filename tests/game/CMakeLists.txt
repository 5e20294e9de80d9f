foreach(name achi explore extensions history morris notation options position_counts position_text)
  morris_test(game_${name} ${name}.c asserts.c)
endforeach()
morris_test(game_perft perft.c asserts.c tsv.c)
