add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE morris::morris)

add_executable(analysis_board analysis_board.c)
target_link_libraries(analysis_board PRIVATE morris::morris Threads::Threads)

# morris_add_program(NAME [SOURCE...]) adds the installed program tools/NAME.c. Its other sources
# are in tools/NAME/.
function(morris_add_program name)
  list(TRANSFORM ARGN PREPEND tools/${name}/)
  add_executable(${name} tools/${name}.c ${ARGN})
  target_link_libraries(${name} PRIVATE morris::morris Threads::Threads)
  if(WIN32)
    target_sources(${name} PRIVATE tools/utf8.rc)
  endif()
  install(TARGETS ${name})
endfunction()

# The UCI session without main(). Its test and fuzz target compile these sources too.
set(uci_sources go.c options.c output.c position.c search.c tokens.c uci.c)
list(TRANSFORM uci_sources PREPEND tools/morris-engine/)
add_library(morris_uci INTERFACE)
target_sources(morris_uci INTERFACE ${uci_sources})
target_include_directories(morris_uci INTERFACE tools)

morris_add_program(morris-engine)
target_link_libraries(morris-engine PRIVATE morris_uci)
morris_add_program(morris-perft)
morris_add_program(morris-play commands.c computer.c display.c files.c hint.c input.c session.c)
target_sources(morris-play PRIVATE tools/platform.c)
morris_add_program(morris-probe)
morris_add_program(morris-replay)
morris_add_program(morris-solve)

# Trains the weights in lib/engine/weights. It uses the library's internals and is not installed.
add_executable(morris-fit tools/morris-fit.c)
target_link_libraries(morris-fit PRIVATE morris_training)
