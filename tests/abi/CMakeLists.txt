set(check ${MORRIS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_abi.py)
morris_plain_test(abi ${check} $<TARGET_FILE:morris> $<TARGET_FILE:morris_static>)
add_custom_target(abi-baseline COMMAND ${MORRIS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/abi.py)
morris_plain_test(layers ${MORRIS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_layers.py)
morris_plain_test(object_cycles
  ${MORRIS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_object_cycles.py $<TARGET_FILE:morris_static>)
