# How well the engine plays: error rates against exact values, and matches.
add_library(bench_players STATIC player.c mcts.c sanmill.c harness.c)
target_link_libraries(bench_players PUBLIC morris::morris m)
target_include_directories(bench_players PUBLIC ..)
foreach(name choices errors match)
  add_executable(bench-${name} ${name}.c)
  target_link_libraries(bench-${name} PRIVATE bench_players)
endforeach()
