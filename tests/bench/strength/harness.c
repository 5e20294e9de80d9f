/* harness.c: see harness.h. */
#include "harness.h"

#include <morris/solver.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void exit_with_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void check_status(morris_status status, morris_error *const *error)
{
    if (status != MORRIS_OK)
        exit_with_error("%s", error ? morris_error_message(*error) : morris_status_text(status));
}

void *allocate_zeroed(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        exit_with_error("out of memory");
    return memory;
}

morris_rules *open_rules(const char *game, const char *overrides)
{
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    check_status(morris_rules_open(game, overrides, &rules, &error), &error);
    return rules;
}

morris_tables *open_tables(const morris_rules *rules, const char *directory)
{
    morris_tables *tables = nullptr;
    morris_error *error = nullptr;
    if (strcmp(directory, "solve") == 0)
        check_status(morris_solve(rules, nullptr, nullptr, &tables, &error), &error);
    else
        check_status(morris_tables_open(rules, directory, nullptr, &tables, &error), &error);
    return tables;
}

turn_values probe_turn_values(const morris_tables *tables, const morris_game *game)
{
    size_t count = morris_game_legal_turns(game, nullptr, 0);
    turn_values probed = {.turns = allocate_zeroed(count, sizeof *probed.turns),
                          .values = allocate_zeroed(count, sizeof *probed.values),
                          .distances = allocate_zeroed(count, sizeof *probed.distances),
                          .best = MORRIS_VALUE_LOSS};
    morris_error *error = nullptr;
    check_status(morris_tables_probe_turns(tables, game, probed.turns, probed.values,
                                           probed.distances, count, &probed.count, &error),
                 &error);
    for (morris_value *value = probed.values; value < probed.values + count; value++) {
        if (*value == MORRIS_VALUE_UNKNOWN)
            exit_with_error("the tables are not complete");
        if (*value == MORRIS_VALUE_UNSURE_WIN)
            *value = MORRIS_VALUE_WIN;
        if (*value == MORRIS_VALUE_UNSURE_LOSS)
            *value = MORRIS_VALUE_LOSS;
        if (*value < probed.best)
            probed.best = *value;
    }
    return probed;
}

void free_turn_values(turn_values *probed)
{
    free(probed->turns);
    free(probed->values);
    free(probed->distances);
}

uint32_t get_random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}
