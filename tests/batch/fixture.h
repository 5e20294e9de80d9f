/* fixture.h: a batch with all of its buffers, and the rules that the tests run over. */
#ifndef TESTS_BATCH_FIXTURE_H
#define TESTS_BATCH_FIXTURE_H

#include "support/testing.h"

constexpr size_t MAX_ACTION_COUNT = 64 + 64 * 64;
constexpr size_t MAX_OBSERVATION_SIZE = 32 * (size_t)64;

typedef struct batch_fixture {
    morris_rules *rules;
    morris_batch *batch;
    morris_batch_options options;
    size_t size;
    size_t observation_size, action_count, plane_float_count; /* The lengths of rows. */
    morris_action *actions;
    morris_batch_buffers out;
} batch_fixture;

/* `game` and `overrides` are as for load_rules(). The buffers describe the new games. */
batch_fixture create_fixture(const char *game, const char *overrides, size_t size,
                             morris_batch_options options);
void destroy_fixture(batch_fixture *fixture);

/* `bytes` of exactly that size, so that a sanitizer sees any overrun, filled with 0xaa. */
void *allocate_filled(size_t bytes);

/* Plays the step `text` in every slot. Returns the number of refusals. */
size_t step_every_slot(batch_fixture *fixture, const char *text);

/* Plays a random action in every slot, `count` times. */
void step_randomly(batch_fixture *fixture, size_t count);

/* Puts a game in a slot, made as make_game() would under the batch's rules. */
void set_slot(batch_fixture *fixture, size_t slot, const char *position, const char *turns);

/* The action of the step `text` in the full numbering. */
morris_action parse_action(const morris_game *game, const char *text);

/* Calls `check` with every shipped game, and then with `random_count` random definitions whose
 * start is not final. `seed` is different in each call. Half of the calls use the baseline CPU
 * level. */
void for_each_game(int random_count, void (*check)(const char *game, uint64_t seed));

#endif
