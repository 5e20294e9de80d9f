morris_plain_test(docs ${MORRIS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py ${PROJECT_BINARY_DIR})
set_tests_properties(docs PROPERTIES RESOURCE_LOCK install)
