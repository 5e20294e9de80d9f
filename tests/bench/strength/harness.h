/* harness.h: helpers of the strength benchmarks. Every failure exits the program. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <morris/engine.h>

[[noreturn]] void exit_with_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For `check_status(call(..., &error), &error)`; `error` may be null. */
void check_status(morris_status status, morris_error *const *error);

void *allocate_zeroed(size_t count, size_t size);
morris_rules *open_rules(const char *game, const char *overrides);
/* The tables in `directory`. For "solve", the game is solved in memory. */
morris_tables *open_tables(const morris_rules *rules, const char *directory);

/* The legal turns of a position with their exact values. */
typedef struct turn_values {
    size_t count;
    morris_turn *turns;
    morris_value *values; /* Win, draw or loss; unsure values count as sure. */
    int32_t *distances;
    morris_value best;
} turn_values;

turn_values probe_turn_values(const morris_tables *tables, const morris_game *game);
void free_turn_values(turn_values *probed);

uint32_t get_random_below(uint64_t *seed, uint32_t bound);

#endif
