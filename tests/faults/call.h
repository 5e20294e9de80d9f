/* call.h: a valid call of any public function, on handles of its own, for a test to invalidate. */
#ifndef TESTS_CALL_H
#define TESTS_CALL_H

#include "faults/functions.h"
#include "support/temporary_files.h"
#include "support/testing.h"

constexpr int HANDLE_TYPE_COUNT = 11;
constexpr int CALL_MEMORY_SIZE = 1 << 15;
constexpr unsigned char CALL_FILL = 0xa5;

typedef struct api_call {
    const api_function *function;
    uint64_t arguments[MAX_PARAMETER_COUNT];
    void *handles[HANDLE_TYPE_COUNT];
    /* What each pointer argument points to. Bytes that are not input hold CALL_FILL. */
    alignas(16) unsigned char memory[MAX_PARAMETER_COUNT][CALL_MEMORY_SIZE];
} api_call;

/* A cmocka setup for the files that calls read. End it with tear_down_temporary_directory(). */
int set_up_call_inputs(void **state);

api_call *prepare_call(const api_function *function);
int64_t run_call(api_call *call);
/* Releases the call's handles and those that the function returned. */
void free_call(api_call *call);

/* A hash of the observable state of the handles, to detect whether a call changed them. */
uint64_t hash_call_state(const api_call *call);
/* Checks what a call that returned `status` left in its `out` and `error` parameters. */
void check_call_outputs(const api_call *call, morris_status status);

bool returns_status(const api_function *function);
bool is_handle(const api_parameter *parameter);
bool is_sized_struct(const api_parameter *parameter);
/* Whether `word` is one of the space-separated `words`. */
bool is_one_of(const char *word, const char *words);
/* The same for "function:parameter" or "*:parameter", the function's morris_ left out. */
bool is_listed(const api_function *function, const api_parameter *parameter, const char *list);

#endif
