/* fuzz.h: helpers for the fuzz targets. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <morris/morris.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert(), it is active in every build. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
[[noreturn]] void fuzz_fail(const char *file, int line, const char *condition);

/* A NUL-terminated copy. Release it with free(). */
char *fuzz_copy_string(const uint8_t *data, size_t size);

/* One of a few rule sets that together cover the rule keys. They are never freed. */
const morris_rules *fuzz_get_rules(uint8_t selector);

/* Returns whether `status` is MORRIS_OK. Checks that a failure has a message, and frees `error`. */
bool fuzz_check_status(morris_status status, morris_error *error);

/* Checks the invariants of a game. */
void fuzz_check_game(const morris_game *game);

#endif
