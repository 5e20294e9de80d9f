morris_test(training training.c)
target_link_libraries(test_training PRIVATE morris_training)
