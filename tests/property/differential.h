/* differential.h: plays random games in the library and in the reference model side by side. */
#ifndef TESTS_DIFFERENTIAL_H
#define TESTS_DIFFERENTIAL_H

#include "support/random_definition.h"
#include "support/testing.h"

constexpr size_t POSITION_TEXT_SIZE = 1024;

typedef struct differential_fixture {
    rng_state rng;
    char *yaml;
    morris_rules *rules;
    morris_game *game;

    model_rules model;
    model_game history;
    const model_position *position; /* The last of `history`. */
    model_outcome outcome;
    int turn_count; /* 0 once the game is over. */
    model_turn turns[MODEL_MAX_TURNS];
} differential_fixture;

/* A check may use `rng`, and must leave `game` unchanged. */
typedef void differential_check(differential_fixture *fixture);

/* These run `check` on `definition_count` random definitions, times $MORRIS_TEST_SCALE if that is
 * set. Two thirds of the definitions have extensions. for_each_position() runs it at each position
 * of a few games of each, from the start and from random positions. */
void for_each_definition(void **state, int definition_count, differential_check *check);
void for_each_position(void **state, int definition_count, differential_check *check);

/* After a failure, prints the definition and the steps that reproduce it. */
int tear_down_fixture(void **state);
#define property_test(function) cmocka_unit_test_teardown(function, tear_down_fixture)

/* The step for a move of the model, or the pass if `to` is MODEL_NONE. */
morris_step convert_move(int from, int to);
morris_turn convert_turn(const model_turn *turn);
const model_turn *get_random_turn(differential_fixture *fixture);
morris_game *copy_game(const morris_game *game);

/* Asserts that the lists hold the same turns of `game`. It sorts both. */
void assert_same_turns(const morris_game *game, morris_turn *actual, size_t actual_count,
                       morris_turn *expected, size_t expected_count);
/* Asserts the same position, legal turns and outcome. The histories may differ. */
void assert_same_state(const morris_game *a, const morris_game *b);

#endif
