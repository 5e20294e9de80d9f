foreach(topic annotations commands errors forms free_text rules streams tree variations writing)
  morris_test(record_${topic} ${topic}.c record_helpers.c)
endforeach()
if(TARGET morris-replay)
  morris_plain_test(record_replay
    ${CMAKE_CURRENT_SOURCE_DIR}/replay.sh $<TARGET_FILE:morris-replay>)
endif()
