/* Every exact claim of a probe, an analysis or a review is true in the game as it stands. The games
 * are random and small, with mixed draw rules and histories full of repetitions. */
#include "engine_helpers.h"
#include "oracle.h"

#include "support/random_definition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t MAX_TURN_COUNT = 256;
constexpr uint32_t MAX_STATE_COUNT = 2500;
constexpr int MAX_MINIMAX_DEPTH = 5;

/* Counts that show that the test reaches the hard cases. */
typedef struct coverage {
    /* Wins in the tables that a draw rule prevents. */
    unsigned repetition_draws, quiet_limit_draws;
    unsigned delayed_wins, unsure_wins_proved, search_proofs, exact_comments;
} coverage;

typedef struct fixture {
    rng_state rng;
    unsigned extensions;
    coverage seen;
    char *definition, overrides[96];
    uint32_t repetition, quiet_limit;
    morris_game *game;
    oracle *oracle;
    morris_tables *tables[2];  /* With distances, and of values only. */
    morris_engine *engines[3]; /* With each of those, and with none. */
} fixture;

static void check(const fixture *self, bool condition, const char *description)
{
    if (condition)
        return;
    morris_turn turns[MAX_TURN_COUNT];
    size_t count = morris_game_played_turns(self->game, turns, MAX_TURN_COUNT);
    fprintf(stderr, "%s\n%s\nturns:", self->definition, self->overrides);
    for (size_t i = 0; i < count && i < MAX_TURN_COUNT; i++)
        fprintf(stderr, " %s", get_turn_text(self->game, turns[i]));
    fail_msg("in %s, false: %s", get_position_text(self->game), description);
}
#define CHECK(condition) check(self, condition, #condition)

static void check_claim(const fixture *self, exact_value claim, exact_value truth)
{
    if (claim.value == MORRIS_VALUE_UNSURE_WIN) {
        CHECK(truth.value != MORRIS_VALUE_LOSS);
    } else if (claim.value == MORRIS_VALUE_UNSURE_LOSS) {
        CHECK(truth.value != MORRIS_VALUE_WIN);
    } else if (claim.value != MORRIS_VALUE_UNKNOWN) {
        CHECK(claim.value == truth.value);
        CHECK(claim.distance == MORRIS_DISTANCE_NONE || claim.distance >= truth.distance);
    }
}

static bool is_equal(exact_value a, exact_value b)
{
    return a.value == b.value && a.distance == b.distance;
}

/* Orders values from worst to best. */
static int get_rank(exact_value claim)
{
    static const int ranks[] = {[MORRIS_VALUE_LOSS] = -2000,
                                [MORRIS_VALUE_UNSURE_LOSS] = -1000,
                                [MORRIS_VALUE_UNSURE_WIN] = 1000,
                                [MORRIS_VALUE_WIN] = 2000};
    return ranks[claim.value] + (ranks[claim.value] > 0 ? -claim.distance : claim.distance);
}

static exact_value get_better_value(exact_value a, exact_value b)
{
    return get_rank(a) >= get_rank(b) ? a : b;
}

static exact_value probe_position(const morris_tables *tables, const morris_game *game)
{
    exact_value claim;
    assert_ok(morris_tables_probe(tables, game, &claim.value, &claim.distance, nullptr));
    return claim;
}

static exact_value check_turn_probes(fixture *self, const morris_tables *tables)
{
    morris_turn turns[MAX_TURN_COUNT];
    morris_value values[MAX_TURN_COUNT];
    int32_t distances[MAX_TURN_COUNT];
    size_t count = 0;
    assert_ok(morris_tables_probe_turns(tables, self->game, turns, values, distances,
                                        MAX_TURN_COUNT, &count, nullptr));
    assert_in_range(count, 1, MAX_TURN_COUNT);
    exact_value best = {values[0], distances[0]};
    for (size_t i = 0; i < count; i++) {
        exact_value claim = {values[i], distances[i]};
        exact_value truth = get_true_turn_value(self->oracle, turns[i]);
        check_claim(self, claim, truth);
        /* These games are within the bound on the search for repetitions. */
        if (!self->quiet_limit)
            CHECK(morris_tables_has_distances(tables) ? is_equal(claim, truth)
                                                      : claim.value == truth.value);
        best = get_better_value(best, claim);
    }
    return best;
}

static exact_value check_action_probes(fixture *self, const morris_tables *tables)
{
    const morris_rules *rules = morris_game_rules(self->game);
    morris_value values[MAX_TURN_COUNT];
    int32_t distances[MAX_TURN_COUNT];
    morris_step steps[MAX_TURN_COUNT];
    morris_batch *batch = nullptr;
    assert_true(morris_rules_action_count(rules) <= MAX_TURN_COUNT);
    assert_ok(morris_batch_new(rules, 1, nullptr, &batch, nullptr));
    assert_ok(morris_batch_set_game(batch, 0, self->game, nullptr));
    assert_ok(morris_batch_probe_actions(batch, tables, values, distances, nullptr));
    morris_batch_free(batch);
    exact_value best = {MORRIS_VALUE_LOSS, MORRIS_DISTANCE_NONE};
    for (size_t i = morris_game_legal_steps(self->game, steps, MAX_TURN_COUNT); i--;) {
        morris_action action = morris_rules_action(rules, steps[i]);
        exact_value claim = {values[action], distances[action]};
        check_claim(self, claim, get_true_turn_value(self->oracle, steps[i]));
        best = get_better_value(best, claim);
    }
    return best;
}

static void check_probes(fixture *self, const morris_tables *tables)
{
    exact_value claim = probe_position(tables, self->game);
    CHECK(claim.value != MORRIS_VALUE_UNKNOWN);
    check_claim(self, claim, get_true_value(self->oracle));
    CHECK(is_equal(claim, check_turn_probes(self, tables)));
    CHECK(is_equal(claim, check_action_probes(self, tables)));
}

static void check_analysis(fixture *self, size_t engine_index, size_t candidate_count)
{
    /* A tight node limit stops the search at arbitrary points. */
    bool is_interrupted = engine_index && rng_get_bool_one_in(&self->rng, 2);
    uint64_t nodes = is_interrupted ? (uint64_t)rng_get_int_between(&self->rng, 1, 300) : 100000;
    morris_analysis *analysis = run_analysis(self->engines[engine_index], self->game,
                                             LIMITS(.depth = 7, .nodes = nodes), candidate_count);
    for (size_t rank = 0; rank < morris_analysis_count(analysis); rank++) {
        exact_value claim = {morris_analysis_value(analysis, rank),
                             morris_analysis_distance(analysis, rank)};
        exact_value truth = get_true_turn_value(self->oracle, morris_analysis_turn(analysis, rank));
        check_claim(self, claim, truth);
        self->seen.search_proofs += engine_index == 2 && claim.distance > 2;
        /* With distances the engine resolves every draw rule, and so plays perfectly. */
        if (engine_index == 0)
            CHECK(is_equal(claim, truth) &&
                  (rank || is_equal(claim, get_true_value(self->oracle))));
    }
    morris_analysis_free(analysis);
}

/* Checks the oracle's treatment of repetition against the game's own, and updates the coverage. */
static void check_oracle(fixture *self)
{
    exact_value truth = get_true_value(self->oracle);
    morris_side side = morris_game_side(self->game);
    for (morris_side winner = 0; winner < 2; winner++) {
        bool wins = truth.value == (winner == side ? MORRIS_VALUE_WIN : MORRIS_VALUE_LOSS);
        CHECK(can_win_within(self->game, winner, MAX_MINIMAX_DEPTH) ==
              (wins && truth.distance <= MAX_MINIMAX_DEPTH));
    }
    morris_game *bare = nullptr;
    assert_ok(morris_game_from_position(morris_game_rules(self->game),
                                        get_position_text(self->game), &bare, nullptr));
    exact_value without_history = probe_position(self->tables[0], bare);
    morris_game_free(bare);
    bool is_unsure = without_history.value >= MORRIS_VALUE_UNSURE_WIN;
    if (truth.value == MORRIS_VALUE_DRAW) {
        self->seen.quiet_limit_draws += is_unsure;
        self->seen.repetition_draws += !is_unsure && without_history.value != MORRIS_VALUE_DRAW;
    } else {
        self->seen.delayed_wins += truth.distance > without_history.distance;
        self->seen.unsure_wins_proved += is_unsure;
    }
}

/* Checks "b3 loses in 6" or "a1 draws", and returns the value. */
static morris_value check_review_clause(fixture *self, const char *clause)
{
    char turn[64], verb[16];
    assert_int_equal(sscanf(clause, " %63s %15[a-z]", turn, verb), 2);
    const char *rest = strstr(strstr(clause, turn) + strlen(turn), verb) + strlen(verb);
    exact_value claim = {verb[0] == 'w'   ? MORRIS_VALUE_WIN
                         : verb[0] == 'd' ? MORRIS_VALUE_DRAW
                                          : MORRIS_VALUE_LOSS,
                         strncmp(rest, " in ", 4) == 0 ? (int32_t)strtol(rest + 4, nullptr, 10)
                                                       : MORRIS_DISTANCE_NONE};
    check_claim(self, claim, get_true_turn_value(self->oracle, parse_turn(self->game, turn)));
    return claim.value;
}

/* Reviews the game, and checks each turn's annotation while undoing it. */
static void check_review(fixture *self, size_t engine_index)
{
    morris_record *record = nullptr;
    morris_turn turns[MAX_TURN_COUNT];
    size_t turn_count = morris_game_played_turns(self->game, turns, MAX_TURN_COUNT);
    assert_ok(morris_record_new(self->game, &record));
    assert_ok(morris_record_review(record, self->engines[engine_index], LIMITS(.depth = 5), nullptr,
                                   nullptr, nullptr));
    while (turn_count--) {
        while (morris_game_played_turns(self->game, nullptr, 0) > turn_count)
            assert_ok(morris_game_undo_turn(self->game));
        solve_for_history(self->oracle, self->game, self->repetition);
        char comment[256];
        morris_record_comment(record, turn_count, comment, sizeof comment);
        const char *claims = strstr(comment, "Exact:");
        if (claims) {
            CHECK(check_review_clause(self, claims + strlen("Exact:")) !=
                  check_review_clause(self, strchr(claims, ';') + 1));
            self->seen.exact_comments++;
        }
        bool loses_value = get_true_turn_value(self->oracle, turns[turn_count]).value !=
                           get_true_value(self->oracle).value;
        if (engine_index == 0)
            CHECK(loses_value == (claims != nullptr) &&
                  loses_value == (morris_record_mark(record, turn_count) != MORRIS_MARK_NONE));
    }
    morris_record_free(record);
}

/* Plays a random step that does not end the game, preferring one that repeats a position. Returns
 * false if it finds none. */
static bool play_repetitive_step(fixture *self)
{
    uint64_t seed = rng_get_bits(&self->rng);
    for (int attempts = 8; attempts--;) {
        assert_ok(morris_game_play_step(self->game, morris_game_random_step(self->game, &seed)));
        if (!morris_game_outcome(self->game) &&
            (attempts < 5 || morris_game_occurrences(self->game) > 1))
            return true;
        assert_ok(morris_game_undo_step(self->game));
    }
    return false;
}

static void check_random_history(fixture *self)
{
    morris_game_reset(self->game);
    for (int step = 0; step < 30 && play_repetitive_step(self); step++) {
        if (!rng_get_bool_one_in(&self->rng, 2))
            continue;
        solve_for_history(self->oracle, self->game, self->repetition);
        check_oracle(self);
        for (size_t i = 0; i < 2; i++)
            check_probes(self, self->tables[i]);
        for (size_t i = 0; i < 3; i++)
            check_analysis(self, i, rng_get_bool_one_in(&self->rng, 2) ? 1 : SIZE_MAX);
    }
    check_review(self, (size_t)rng_get_int_between(&self->rng, 0, 2));
}

/* Returns false, with nothing allocated, if the random game is too large or has no wins. */
static bool set_up_random_game(fixture *self)
{
    static model_rules model;
    generate_extended_definition(&self->rng, &(random_shape){4, 7, 4}, self->extensions, &model);
    self->definition = model_format_definition(&model);
    self->repetition = (uint32_t[]){0, 2, 2, 3, 3}[rng_get_int_between(&self->rng, 0, 4)];
    self->quiet_limit = (uint32_t)(!self->repetition || rng_get_bool_one_in(&self->rng, 3)
                                       ? rng_get_int_between(&self->rng, 2, 8)
                                       : 0);
    int quiet_limit_at = self->quiet_limit && rng_get_bool_one_in(&self->rng, 4) ? 2 : 0;
    int length = snprintf(self->overrides, sizeof self->overrides,
                          "quiet_limit=%u, quiet_limit_at=%d, repetition=0", self->quiet_limit,
                          quiet_limit_at);
    self->oracle = create_oracle(make_game(self->definition, self->overrides, nullptr, nullptr),
                                 MAX_STATE_COUNT);
    self->overrides[length - 1] = (char)('0' + self->repetition);
    if (self->oracle && has_long_win(self->oracle)) {
        self->game = make_game(self->definition, self->overrides, nullptr, nullptr);
        return true;
    }
    if (self->oracle)
        free_oracle(self->oracle);
    free(self->definition);
    return false;
}

static void check_random_game(fixture *self)
{
    for (size_t i = 0; i < 2; i++)
        self->tables[i] = solve_in_memory(self->game, i == 1, 0);
    for (size_t i = 0; i < 3; i++) {
        self->engines[i] = make_engine(self->game, NO_SOLVING);
        assert_ok(
            morris_engine_set_tables(self->engines[i], i < 2 ? self->tables[i] : nullptr, nullptr));
    }
    for (int i = 0; i < 3; i++)
        check_random_history(self);
    for (size_t i = 0; i < 3; i++)
        morris_engine_free(self->engines[i]);
    for (size_t i = 0; i < 2; i++)
        morris_tables_free(self->tables[i]);
    morris_game_free(self->game);
    free_oracle(self->oracle);
    free(self->definition);
}

static coverage check_random_games(int game_count, unsigned extensions)
{
    fixture self = {.rng = {1}, .extensions = extensions};
    for (int i = 0; i < game_count; i++) {
        while (!set_up_random_game(&self))
            ;
        check_random_game(&self);
    }
    return self.seen;
}

static void exact_claims_match_a_history_aware_solver(void **state)
{
    coverage seen = check_random_games(*(const int *)*state, 0);
    assert_true(seen.repetition_draws >= 20 && seen.quiet_limit_draws >= 20);
    assert_true(seen.delayed_wins > 0 && seen.unsure_wins_proved >= 5);
    assert_true(seen.search_proofs >= 100 && seen.exact_comments >= 50);
}

static void exact_claims_hold_under_the_extended_rules(void **state)
{
    coverage seen = check_random_games(*(const int *)*state, RANDOM_ALL_EXTENSIONS);
    assert_true(seen.repetition_draws > 0 && seen.quiet_limit_draws > 0);
    assert_true(seen.search_proofs >= 100 && seen.exact_comments >= 50);
}

/* An optional argument gives the number of games. */
int main(int argc, char **argv)
{
    int game_count = argc > 1 ? (int)strtol(argv[1], nullptr, 10) : 120;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(exact_claims_match_a_history_aware_solver, &game_count),
        cmocka_unit_test_prestate(exact_claims_hold_under_the_extended_rules, &game_count)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
