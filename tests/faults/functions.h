/* functions.h: every public function, as data. list_functions.py writes the table. */
#ifndef TESTS_FUNCTIONS_H
#define TESTS_FUNCTIONS_H

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_PARAMETER_COUNT = 12
};

typedef struct api_parameter {
    const char *type, *name;
    size_t pointee_size; /* 0 for a number, a handle or a callback. */
} api_parameter;

typedef struct api_function {
    const char *name, *returns;
    int64_t (*call)(const uint64_t *arguments);
    int count;
    api_parameter parameters[MAX_PARAMETER_COUNT];
} api_function;

/* Ends with a row that has no name. */
extern const api_function api_functions[];

#endif
