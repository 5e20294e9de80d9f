if(NOT MORRIS_BUILD_EXAMPLES)
  return()
endif()

foreach(name commands searches)
  morris_test(uci_${name} uci_${name}.c uci_client.c)
  target_link_libraries(test_uci_${name} PRIVATE morris_uci)
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  foreach(name analysis_board fen perft play streams)
    add_test(NAME programs_${name}
      COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  endforeach()
endif()
