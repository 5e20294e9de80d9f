# NAME.c is the benchmark bench-NAME, which calls the shared library through the public API.
foreach(name batch calls core features mcts probe record solve)
  add_executable(bench-${name} ${name}.c)
  target_link_libraries(bench-${name} PRIVATE morris::morris Threads::Threads m)
endforeach()

add_subdirectory(strength)
