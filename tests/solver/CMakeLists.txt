morris_test(solver_known known.c solving.c)
morris_test(solver_model model.c model_solver.c solving.c)
morris_test(solver_vectors vectors.c solving.c)
morris_test(solver_folders folders.c solving.c)
morris_test(solver_limits limits.c solving.c)
if(MORRIS_BUILD_EXAMPLES AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME solver_programs
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/programs.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
