/* differential.c: the loops of differential.h. */
#include "property/differential.h"

#include <stdlib.h>
#include <string.h>

constexpr int GAMES_PER_DEFINITION = 4;
constexpr int MAX_GAME_PLIES = 70;

morris_step convert_move(int from, int to)
{
    if (to == MODEL_NONE)
        return morris_step_pass();
    return from == MODEL_NONE ? morris_step_place(to) : morris_step_move(from, to);
}

morris_turn convert_turn(const model_turn *turn)
{
    bool has_only_removals = turn->to == MODEL_NONE && turn->removal_count > 0;
    morris_turn result = has_only_removals ? morris_step_remove(turn->removed[0])
                                           : convert_move(turn->from, turn->to);
    for (int i = has_only_removals; i < turn->removal_count; i++)
        result = morris_turn_append(result, morris_step_remove(turn->removed[i]));
    assert_int_not_equal(result, MORRIS_TURN_NONE);
    return result;
}

const model_turn *get_random_turn(differential_fixture *fixture)
{
    return &fixture->turns[rng_get_int_between(&fixture->rng, 0, fixture->turn_count - 1)];
}

morris_game *copy_game(const morris_game *game)
{
    morris_game *copy = nullptr;
    assert_ok(morris_game_copy(game, &copy));
    return copy;
}

static int compare_turns(const void *a, const void *b)
{
    morris_turn first = *(const morris_turn *)a;
    morris_turn second = *(const morris_turn *)b;
    return (first > second) - (first < second);
}

void assert_same_turns(const morris_game *game, morris_turn *actual, size_t actual_count,
                       morris_turn *expected, size_t expected_count)
{
    qsort(actual, actual_count, sizeof *actual, compare_turns);
    qsort(expected, expected_count, sizeof *expected, compare_turns);
    for (size_t i = 0; i < actual_count || i < expected_count; i++) {
        if (i == actual_count || (i < expected_count && expected[i] < actual[i]))
            fail_msg("%s is missing at %s", get_turn_text(game, expected[i]),
                     get_position_text(game));
        if (i == expected_count || expected[i] != actual[i])
            fail_msg("%s is unexpected at %s", get_turn_text(game, actual[i]),
                     get_position_text(game));
    }
}

void assert_same_state(const morris_game *a, const morris_game *b)
{
    static morris_turn turns[2][MODEL_MAX_TURNS];
    char text[POSITION_TEXT_SIZE];
    morris_game_position(a, text, sizeof text);
    assert_string_equal(text, get_position_text(b));
    assert_int_equal(morris_game_hash(a), morris_game_hash(b));
    assert_int_equal(morris_game_outcome(a), morris_game_outcome(b));
    assert_int_equal(morris_game_ending(a), morris_game_ending(b));
    size_t count = morris_game_legal_turns(a, turns[0], MODEL_MAX_TURNS);
    assert_int_equal(morris_game_legal_turns(b, turns[1], MODEL_MAX_TURNS), count);
    assert_memory_equal(turns[0], turns[1], count * sizeof(morris_turn));
}

static void free_fixture(differential_fixture *fixture)
{
    morris_game_free(fixture->game);
    morris_rules_free(fixture->rules);
    free(fixture->yaml);
    free(fixture);
}

int tear_down_fixture(void **state)
{
    differential_fixture *fixture = *state;
    if (!fixture)
        return 0;
    char first[POSITION_TEXT_SIZE];
    morris_step steps[4 * MODEL_MAX_HISTORY];
    size_t count = morris_game_played_steps(fixture->game, steps, sizeof steps / sizeof *steps);
    morris_game_first_position(fixture->game, first, sizeof first);
    for (char *line = strtok(fixture->yaml, "\n"); line; line = strtok(nullptr, "\n"))
        print_error("%s\n", line);
    print_error("from \"%s\" after:", first);
    for (size_t i = 0; i < count; i++)
        print_error(" %s", get_turn_text(fixture->game, steps[i]));
    print_error("\n");
    free_fixture(fixture);
    return 0;
}

/* Mostly small boards, where games are short and rare endings common. */
static random_shape get_shape(int seed)
{
    if (seed % 40 == 39)
        return (random_shape){seed % 80 == 79 ? 64 : 25, 64, 14};
    return seed % 4 == 3 ? (random_shape){11, 24, 9} : (random_shape){3, 10, 6};
}

static void visit_definitions(void **state, int definition_count,
                              void (*visit)(differential_fixture *, differential_check *),
                              differential_check *check)
{
    const char *scale = getenv("MORRIS_TEST_SCALE");
    definition_count *= scale ? atoi(scale) : 1;
    assert_true(definition_count > 0);
    for (int seed = 0; seed < definition_count; seed++) {
        differential_fixture *fixture = calloc(1, sizeof *fixture);
        assert_non_null(fixture);
        *state = fixture;
        fixture->rng.state = (uint64_t)seed;
        random_shape shape = get_shape(seed);
        generate_extended_definition(&fixture->rng, &shape, seed % 3 ? RANDOM_ALL_EXTENSIONS : 0,
                                     &fixture->model);
        fixture->yaml = model_format_definition(&fixture->model);
        fixture->rules = load_rules(fixture->yaml, nullptr);
        visit(fixture, check);
        free_fixture(fixture);
        *state = nullptr;
    }
}

static void check_once(differential_fixture *fixture, differential_check *check)
{
    check(fixture);
}

void for_each_definition(void **state, int definition_count, differential_check *check)
{
    visit_definitions(state, definition_count, check_once, check);
}

static bool is_reverse_move(const differential_fixture *fixture, const model_turn *turn)
{
    if (fixture->history.turn_count < 2 || turn->from == MODEL_NONE)
        return false;
    const model_position *earlier = fixture->position - 2;
    return earlier->board[turn->to] == fixture->position->side &&
           earlier->board[turn->from] == MODEL_NONE;
}

/* Uniform play seldom repeats a position or completes two lines, so this is biased towards both. */
static const model_turn *choose_turn(differential_fixture *fixture)
{
    const model_turn *chosen = get_random_turn(fixture);
    int strategy = rng_get_int_between(&fixture->rng, 0, 3);
    for (int i = 0; i < fixture->turn_count; i++)
        if ((strategy == 0 && fixture->turns[i].removal_count > chosen->removal_count) ||
            (strategy == 1 && is_reverse_move(fixture, &fixture->turns[i])))
            chosen = &fixture->turns[i];
    return chosen;
}

/* The library continues from its own position text, so state that the text loses causes a
 * disagreement later. */
static void restart_from_text(differential_fixture *fixture)
{
    model_position current = fixture->history.positions[fixture->history.turn_count];
    assert_ok(morris_game_set_position(fixture->game, get_position_text(fixture->game), nullptr));
    model_init_game(&fixture->history, &fixture->model, &current);
}

static void play_one_game(differential_fixture *fixture, differential_check *check)
{
    for (int ply = 0; ply < MAX_GAME_PLIES; ply++) {
        fixture->position = &fixture->history.positions[fixture->history.turn_count];
        fixture->outcome = model_get_game_outcome(&fixture->history);
        fixture->turn_count =
            fixture->outcome.reason == MODEL_PLAYING
                ? model_list_turns(&fixture->model, fixture->position, fixture->turns)
                : 0;
        check(fixture);
        if (fixture->turn_count == 0)
            return;
        const model_turn *turn = choose_turn(fixture);
        assert_ok(morris_game_play_turn(fixture->game, convert_turn(turn)));
        model_play_game_turn(&fixture->history, turn);
        if (rng_get_bool_one_in(&fixture->rng, 30))
            restart_from_text(fixture);
    }
}

static bool set_up_random_position(differential_fixture *fixture, model_position *first)
{
    char text[MODEL_TEXT_SIZE];
    *first = generate_position(&fixture->rng, &fixture->model);
    model_format_position(&fixture->model, first, text);
    bool is_valid = model_get_outcome(&fixture->model, first).reason != MODEL_INVALID;
    if (morris_game_from_position(fixture->rules, text, &fixture->game, nullptr) !=
        (is_valid ? MORRIS_OK : MORRIS_E_NOTATION))
        fail_msg("\"%s\" should be %s", text, is_valid ? "accepted" : "rejected");
    return is_valid;
}

static void play_games(differential_fixture *fixture, differential_check *check)
{
    for (int i = 0; i < GAMES_PER_DEFINITION; i++) {
        morris_game_free(fixture->game);
        fixture->game = nullptr;
        model_position first;
        if (i <= MODEL_BLACK) {
            first = model_make_start(&fixture->model, i);
            assert_ok(morris_game_new(fixture->rules, i, &fixture->game));
        } else if (!set_up_random_position(fixture, &first)) {
            continue;
        }
        model_init_game(&fixture->history, &fixture->model, &first);
        play_one_game(fixture, check);
    }
}

void for_each_position(void **state, int definition_count, differential_check *check)
{
    visit_definitions(state, definition_count, play_games, check);
}
