/* In random small games, every position has the value and distance that the reference model gives
 * it. $MORRIS_TEST_SCALE multiplies the number of games. */
#include "game/game.h"
#include "position/play.h"
#include "solver/model_solver.h"
#include "solver/solver_helpers.h"
#include "support/random_definition.h"
#include "tables/state_table.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int MAX_MODEL_NODES = 20000;
constexpr int SETUP_ROOT_COUNT = 4;

/* The library's position for `node`, by playing its turn from positions[node->parent]. */
static mrs_position make_node_position(const morris_rules *rules, const model_rules *model,
                                       const model_node *node, const mrs_position *positions,
                                       bool is_start)
{
    if (is_start)
        return mrs_make_start_position(rules, (unsigned)node->position.side);
    if (node->parent == MODEL_NONE) {
        char text[MODEL_TEXT_SIZE];
        model_format_position(model, &node->position, text);
        morris_game *game = nullptr;
        assert_ok(morris_game_from_position(rules, text, &game, nullptr));
        mrs_position position = *mrs_get_current_position(game);
        morris_game_free(game);
        return position;
    }
    mrs_position position = positions[node->parent];
    const model_turn *turn = &node->turn;
    if (turn->to != MODEL_NONE)
        mrs_play_step(rules, &position,
                      turn->from == MODEL_NONE
                          ? mrs_make_placing((unsigned)turn->to)
                          : mrs_make_move((unsigned)turn->from, (unsigned)turn->to));
    else if (!turn->removal_count)
        mrs_play_step(rules, &position, MRS_PASS);
    for (int i = 0; i < turn->removal_count; i++)
        mrs_play_step(rules, &position, mrs_make_removal((unsigned)turn->removed[i]));
    return position;
}

/* The first two nodes of `solution` are the starts. */
static void assert_same_results(const morris_tables *tables, const model_rules *model,
                                const model_solution *solution)
{
    mrs_position *positions = calloc((size_t)solution->count, sizeof *positions);
    for (int i = 0; i < solution->count; i++) {
        const model_node *node = &solution->nodes[i];
        positions[i] =
            make_node_position(morris_tables_rules(tables), model, node, positions, i < 2);
        mrs_probe_result result;
        assert_ok(mrs_probe_position(tables, &positions[i], &result, nullptr));
        morris_value value = node->is_win ? MORRIS_VALUE_WIN : MORRIS_VALUE_LOSS;
        if (result.value == (node->distance == MODEL_DRAWN ? MORRIS_VALUE_DRAW : value) &&
            result.distance ==
                (morris_tables_has_distances(tables) ? node->distance : MORRIS_DISTANCE_NONE))
            continue;
        char text[MODEL_TEXT_SIZE];
        model_format_position(model, &node->position, text);
        fputs(model_format_definition(model), stderr);
        fail_msg(
            "%s after %d turns has value %d and distance %d; expected value %d and distance %d",
            text, node->position.plies, result.value, result.distance, value, node->distance);
    }
    free(positions);
}

/* Compares tables in memory or, with a `directory`, tables that are opened from it afresh. */
static void compare_tables(const model_rules *model, const model_solution *solution,
                           uint32_t values_only, const char *directory)
{
    char *yaml = model_format_definition(model);
    morris_tables *tables = solve_game(yaml, nullptr, directory,
                                       SOLVE_OPTIONS(.values_only = values_only, .threads = 1));
    free(yaml);
    if (directory)
        tables = reopen_tables(tables, directory);
    assert_same_results(tables, model, solution);
    if (morris_tables_rules(tables)->has_extensions)
        verify_tables(tables, 50);
    morris_tables_free(tables);
    if (directory)
        assert_int_equal(remove_directory_tree(directory), 0);
}

typedef enum game_kind : int {
    VECTOR_GAMES,
    NO_RETURN_GAMES,
    EXTENDED_GAMES
} game_kind;

/* Sets `roots` to both starts and, for extended games, to random set-up positions as well. Only
 * their tables cover every set-up position. Returns the number of roots. */
static int choose_roots(rng_state *rng, const model_rules *model, game_kind kind,
                        model_position *roots)
{
    int count = 0;
    roots[count++] = model_make_start(model, MODEL_WHITE);
    roots[count++] = model_make_start(model, MODEL_BLACK);
    for (int i = 0; kind == EXTENDED_GAMES && i < SETUP_ROOT_COUNT; i++) {
        roots[count] = generate_position(rng, model);
        count += model_get_outcome(model, &roots[count]).reason != MODEL_INVALID;
    }
    return count;
}

static bool has_extensions(const model_rules *model)
{
    char *yaml = model_format_definition(model);
    morris_rules *rules = load_rules(yaml, nullptr);
    bool result = rules->has_extensions;
    morris_rules_free(rules);
    free(yaml);
    return result;
}

/* Returns the number of games that were small enough for the model, and not trivial. */
static int compare_games(uint64_t seed, int game_count, game_kind kind, const char *directory)
{
    static model_rules model;
    int compared_count = 0;
    for (int i = 0; i < game_count * get_test_scale(); i++) {
        rng_state rng = {seed + (uint64_t)i};
        do
            generate_extended_definition(&rng, &(random_shape){4, 7, 4},
                                         kind == EXTENDED_GAMES ? RANDOM_ALL_EXTENSIONS : 0,
                                         &model);
        while (kind == EXTENDED_GAMES ? !has_extensions(&model)
                                      : model.no_return != (kind == NO_RETURN_GAMES));
        model_position roots[2 + SETUP_ROOT_COUNT];
        int root_count = choose_roots(&rng, &model, kind, roots);
        model_solution solution;
        if (model_solve(&model, roots, root_count, MAX_MODEL_NODES, &solution)) {
            compare_tables(&model, &solution, 0, i % 16 == 0 ? directory : nullptr);
            compare_tables(&model, &solution, 1, i % 16 == 8 ? directory : nullptr);
            compared_count += solution.count > 20;
        }
        free(solution.nodes);
    }
    return compared_count;
}

static void vector_solver_agrees_with_the_model(void **)
{
    assert_true(compare_games(1000000, 200, VECTOR_GAMES, nullptr) > 70);
}

static void games_with_no_return_agree_with_the_model(void **)
{
    assert_true(compare_games(2000000, 60, NO_RETURN_GAMES, nullptr) > 20);
}

static void games_with_extensions_agree_with_the_model(void **state)
{
    char directory[PATH_SIZE];
    format_subdirectory(directory, *state, "tables");
    assert_true(compare_games(3000000, 120, EXTENDED_GAMES, directory) > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_solver_agrees_with_the_model),
        cmocka_unit_test(games_with_no_return_agree_with_the_model),
        directory_test(games_with_extensions_agree_with_the_model),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
