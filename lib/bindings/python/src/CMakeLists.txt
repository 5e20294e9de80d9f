# The extension module morris._core. The including project has found Python and morris::morris.
set(sources
  batch_buffers.c
  bind_actions.c
  bind_batch.c
  bind_engine.c
  bind_game.c
  bind_mcts.c
  bind_node.c
  bind_picture.c
  bind_puzzle.c
  bind_record.c
  bind_rules.c
  bind_tables.c
  callbacks.c
  frame.c
  game_type.c
  handle.c
  imports.c
  module.c
  parameters.c
  results.c
  turn_cache.c
)

# The stable ABI has had the buffer protocol since 3.11. Free-threaded builds have no stable ABI.
if(TARGET Python::SABIModule AND Python_VERSION VERSION_GREATER_EQUAL 3.11)
  set(abi_options USE_SABI 3.11)
endif()
Python_add_library(morris_python MODULE WITH_SOABI ${abi_options} ${sources})
set_target_properties(morris_python PROPERTIES OUTPUT_NAME _core C_VISIBILITY_PRESET hidden)
target_compile_features(morris_python PRIVATE c_std_23)
target_compile_options(morris_python PRIVATE -fno-plt)
target_link_libraries(morris_python PRIVATE morris::morris)

# Outside a wheel build, the module goes beside the Python sources, so that they import in place.
if(NOT SKBUILD)
  set_target_properties(morris_python PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/../morris)
endif()
