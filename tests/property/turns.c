/* The position, its legal turns and steps, and its outcome, against the model. */
#include "property/differential.h"

#include <string.h>

static morris_turn actual[MODEL_MAX_TURNS], expected[MODEL_MAX_TURNS];

/* The cases that the random games reached. Asserting them detects a weakened generator. */
typedef enum covered_case : uint8_t {
    BLOCKED_PASS,
    FORCED_PASS,
    LAPSED_REMOVAL_TURN,
    REMOVAL_TURN,
    OWN_MAN_REMOVAL,
    MULTIPLE_REMOVALS,
    UNSORTED_REMOVALS,
    CAPTURE,
    HAND_PAYMENT,
    REMEMBERED_RETURN,
    MARK,
    RELEASE,
    FIRST_LINE,
    CASE_COUNT
} covered_case;
static int case_counts[CASE_COUNT], reason_counts[MODEL_INVALID];

static void count_cases(const model_rules *model, const model_position *position,
                        const model_turn *turn)
{
    int side = position->side;
    model_partial_turn partial = model_begin_turn(model, position, turn->from, turn->to);
    bool is_removal_turn = model_is_removal_turn(model, position);
    case_counts[BLOCKED_PASS] += turn->to == MODEL_NONE && !position->must_pass && !is_removal_turn;
    case_counts[FORCED_PASS] += position->must_pass;
    case_counts[LAPSED_REMOVAL_TURN] += is_removal_turn && turn->removal_count == 0;
    case_counts[REMOVAL_TURN] += is_removal_turn && turn->removal_count > 0;
    case_counts[OWN_MAN_REMOVAL] += partial.victim_side == side;
    case_counts[MULTIPLE_REMOVALS] += turn->removal_count > 1;
    case_counts[UNSORTED_REMOVALS] +=
        turn->removal_count > 1 && turn->removed[0] > turn->removed[1];
    case_counts[CAPTURE] += partial.is_capture;
    case_counts[HAND_PAYMENT] += partial.position.hand[!side] < position->hand[!side];
    case_counts[REMEMBERED_RETURN] += position->return_to[side] != MODEL_NONE;
    case_counts[MARK] += model_count_points(model, position, MODEL_MARK) > 0;
    case_counts[RELEASE] += position->must_release;
    case_counts[FIRST_LINE] += position->first_line_side != MODEL_NONE;
}

static void check_legal_turns(differential_fixture *fixture)
{
    for (int i = 0; i < fixture->turn_count; i++) {
        const model_turn *turn = &fixture->turns[i];
        expected[i] = convert_turn(turn);
        count_cases(&fixture->model, fixture->position, turn);
        assert_in_range(turn->removal_count, 0, morris_rules_max_removals(fixture->rules));
    }
    size_t count = morris_game_legal_turns(fixture->game, actual, MODEL_MAX_TURNS);
    assert_in_range(count, 0, morris_rules_max_turns(fixture->rules));
    assert_int_equal(morris_game_legal_turns(fixture->game, nullptr, 0), count);
    assert_same_turns(fixture->game, actual, count, expected, (size_t)fixture->turn_count);
}

static void legal_turns_match_the_model(void **state)
{
    for_each_position(state, 1500, check_legal_turns);
    for (int i = 0; i < CASE_COUNT; i++)
        if (case_counts[i] == 0)
            fail_msg("no game reached covered_case %d", i);
}

static void check_outcome(differential_fixture *fixture)
{
    static const morris_ending endings[] = {[MODEL_PLAYING] = MORRIS_ENDING_NONE,
                                            [MODEL_BY_LINE] = MORRIS_ENDING_LINE,
                                            [MODEL_BY_TOO_FEW] = MORRIS_ENDING_TOO_FEW_MEN,
                                            [MODEL_BY_FULL_BOARD] = MORRIS_ENDING_FULL_BOARD,
                                            [MODEL_BY_BLOCK] = MORRIS_ENDING_BLOCKED,
                                            [MODEL_BY_BOTH_BLOCKED] = MORRIS_ENDING_BOTH_BLOCKED,
                                            [MODEL_BY_REPETITION] = MORRIS_ENDING_REPETITION,
                                            [MODEL_BY_QUIET_LIMIT] = MORRIS_ENDING_QUIET_LIMIT,
                                            [MODEL_BY_LOSING_LINE] = MORRIS_ENDING_LOSING_LINE};
    static const morris_outcome outcomes_by_winner[] = {
        MORRIS_OUTCOME_DRAW, MORRIS_OUTCOME_WHITE_WINS, MORRIS_OUTCOME_BLACK_WINS};
    bool is_over = fixture->outcome.reason != MODEL_PLAYING;
    reason_counts[fixture->outcome.reason]++;
    assert_int_equal(morris_game_ending(fixture->game), endings[fixture->outcome.reason]);
    assert_int_equal(morris_game_outcome(fixture->game),
                     is_over ? outcomes_by_winner[fixture->outcome.winner + 1]
                             : MORRIS_OUTCOME_NONE);
    assert_int_equal(morris_game_winner(fixture->game),
                     is_over ? fixture->outcome.winner : MORRIS_SIDE_NONE);
    assert_int_equal(morris_game_legal_turns(fixture->game, nullptr, 0) == 0, is_over);
    assert_int_equal(morris_game_outcome_text(fixture->game, nullptr, 0) > 0, is_over);
}

static void outcomes_match_the_model(void **state)
{
    for_each_position(state, 1200, check_outcome);
    for (int reason = 0; reason < MODEL_INVALID; reason++)
        assert_true(reason_counts[reason] > 0);
}

static void check_side(const differential_fixture *fixture, int side)
{
    int men_count = model_count_men(&fixture->model, fixture->position, side);
    int hand = fixture->position->hand[side];
    morris_phase moving_phase =
        men_count <= fixture->model.fly_at ? MORRIS_PHASE_FLYING : MORRIS_PHASE_MOVING;
    assert_int_equal(morris_game_hand(fixture->game, side), hand);
    assert_int_equal(morris_game_men(fixture->game, side), men_count - hand);
    if (men_count > 0)
        assert_int_equal(morris_game_phase(fixture->game, side),
                         hand ? MORRIS_PHASE_PLACING : moving_phase);

    size_t line_count = 0;
    for (int line = 0; line < fixture->model.line_count; line++)
        line_count +=
            model_holds_line(&fixture->model, fixture->position, &fixture->model.lines[line], side);
    assert_int_equal(morris_game_complete_lines(fixture->game, side, nullptr, 0), line_count);
}

static void check_position(differential_fixture *fixture)
{
    morris_side owners[MODEL_MAX_POINTS];
    assert_int_equal(morris_game_board(fixture->game, owners, MODEL_MAX_POINTS),
                     fixture->model.point_count);
    for (int point = 0; point < fixture->model.point_count; point++) {
        bool is_marked = fixture->position->board[point] == MODEL_MARK;
        assert_int_equal(owners[point],
                         is_marked ? MORRIS_SIDE_NONE : fixture->position->board[point]);
        assert_int_equal(morris_game_owner(fixture->game, point), owners[point]);
        assert_int_equal(morris_game_has_mark(fixture->game, point), is_marked);
    }
    assert_int_equal(morris_game_side(fixture->game), fixture->position->side);
    check_side(fixture, MODEL_WHITE);
    check_side(fixture, MODEL_BLACK);

    char text[MODEL_TEXT_SIZE];
    model_format_position(&fixture->model, fixture->position, text);
    assert_memory_equal(get_position_text(fixture->game), text, strlen(text));
    assert_true(strlen(get_position_text(fixture->game)) < morris_rules_max_text(fixture->rules));
    if (fixture->turn_count == 0)
        return;
    const model_turn *turn = get_random_turn(fixture);
    model_format_turn(&fixture->model, turn, text);
    assert_string_equal(get_turn_text(fixture->game, convert_turn(turn)), text);
    assert_int_equal(parse_turn(fixture->game, text), convert_turn(turn));
}

static void positions_and_turn_text_match_the_model(void **state)
{
    for_each_position(state, 400, check_position);
}

static void assert_legal_steps(const differential_fixture *fixture, const morris_game *game,
                               size_t expected_count)
{
    size_t count = morris_game_legal_steps(game, actual, MODEL_MAX_TURNS);
    assert_in_range(count, 0, morris_rules_max_steps(fixture->rules));
    assert_same_turns(game, actual, count, expected, expected_count);
}

/* Plays the rest of `partial` in `game`, removing men in a random legal order. `turn` is the step
 * already played, or MORRIS_TURN_NONE. Returns it with the removals appended. */
static morris_turn play_random_removals(differential_fixture *fixture, morris_game *game,
                                        model_partial_turn partial, morris_turn turn)
{
    while (model_has_removal(&fixture->model, &partial)) {
        int count = 0;
        for (int point = 0; point < fixture->model.point_count; point++)
            if (model_can_remove(&fixture->model, &partial, point))
                expected[count++] = morris_step_remove(point);
        assert_int_equal(morris_game_side(game), partial.position.side);
        assert_int_equal(morris_game_outcome(game), MORRIS_OUTCOME_NONE);
        assert_int_equal(morris_game_is_mid_turn(game), turn != MORRIS_TURN_NONE);
        assert_in_range(morris_game_removals_owed(game), 1, partial.owed_count);
        assert_legal_steps(fixture, game, (size_t)count);

        morris_step step = expected[rng_get_int_between(&fixture->rng, 0, count - 1)];
        assert_ok(morris_game_play_step(game, step));
        model_remove_man(&fixture->model, &partial, morris_step_from(step));
        turn = turn == MORRIS_TURN_NONE ? step : morris_turn_append(turn, step);
    }
    assert_false(morris_game_is_mid_turn(game));
    assert_int_equal(morris_game_side(game), !partial.position.side);
    return turn;
}

/* Checks the legal steps, and plays the move or pass of `turn` in `game`. Returns that step. */
static morris_step play_first_step(const differential_fixture *fixture, morris_game *game,
                                   const model_turn *turn)
{
    size_t move_count = 0, completion_count = 0;
    for (const model_turn *other = fixture->turns; other < fixture->turns + fixture->turn_count;
         other++) {
        morris_step step = convert_move(other->from, other->to);
        if (move_count == 0 || expected[move_count - 1] != step)
            expected[move_count++] = step;
        completion_count += other->from == turn->from && other->to == turn->to;
    }
    assert_legal_steps(fixture, game, move_count);
    assert_int_equal(morris_game_removals_owed(game), 0);
    assert_ok(morris_game_play_step(game, convert_move(turn->from, turn->to)));
    if (turn->removal_count > 0)
        assert_int_equal(morris_game_legal_turns(game, nullptr, 0), completion_count);
    return convert_move(turn->from, turn->to);
}

static void check_steps(differential_fixture *fixture)
{
    if (fixture->turn_count == 0) {
        assert_legal_steps(fixture, fixture->game, 0);
        return;
    }
    const model_turn *selected = get_random_turn(fixture);
    morris_game *by_steps = copy_game(fixture->game);
    morris_game *at_once = copy_game(fixture->game);
    bool has_only_removals = selected->to == MODEL_NONE && selected->removal_count > 0;
    morris_turn turn = play_random_removals(
        fixture, by_steps,
        model_begin_turn(&fixture->model, fixture->position, selected->from, selected->to),
        has_only_removals ? MORRIS_TURN_NONE : play_first_step(fixture, by_steps, selected));
    morris_turn normalized = morris_game_normalize_turn(fixture->game, turn);
    int match_count = 0;
    for (int i = 0; i < fixture->turn_count; i++)
        match_count += convert_turn(&fixture->turns[i]) == normalized;
    assert_int_equal(match_count, 1);
    assert_ok(morris_game_play_turn(at_once, turn));
    assert_same_state(by_steps, at_once);
    assert_int_equal(morris_game_last_turn(by_steps), normalized);
    assert_int_equal(morris_game_last_turn(at_once), normalized);
    morris_game_free(by_steps);
    morris_game_free(at_once);
}

static void steps_in_any_legal_order_make_the_turn(void **state)
{
    for_each_position(state, 1200, check_steps);
}

static void check_perft(differential_fixture *fixture)
{
    if (fixture->turn_count == 0 || !rng_get_bool_one_in(&fixture->rng, 10))
        return;
    int depth = fixture->turn_count <= 6    ? 4
                : fixture->turn_count <= 14 ? 3
                : fixture->turn_count <= 50 ? 2
                                            : 1;
    uint64_t leaf_count = model_count_leaves(&fixture->model, fixture->position, depth);
    for (uint32_t play_leaves = 0; play_leaves <= 1; play_leaves++) {
        morris_perft_options options = {.struct_size = sizeof options, .play_leaves = play_leaves};
        uint64_t count = 0;
        assert_ok(morris_game_perft(fixture->game, (uint32_t)depth, &options, &count));
        assert_int_equal(count, leaf_count);
    }
}

static void perft_matches_the_model(void **state)
{
    for_each_position(state, 240, check_perft);
}

static void check_playouts(differential_fixture *fixture)
{
    constexpr int GAMES = 4;
    constexpr int MAX_TURNS = 40;
    if (!rng_get_bool_one_in(&fixture->rng, 6))
        return;
    uint64_t seed = rng_get_bits(&fixture->rng);
    morris_playout_options options = {
        .struct_size = sizeof options, .max_turns = MAX_TURNS, .seed = seed};
    morris_playout_totals totals = {.struct_size = sizeof totals};
    assert_ok(morris_game_playouts(fixture->game, GAMES, &options, &totals));

    uint64_t outcomes[MORRIS_OUTCOME_DRAW + 1] = {};
    uint64_t steps = 0;
    size_t last_turn = (size_t)fixture->history.turn_count + MAX_TURNS;
    for (int i = 0; i < GAMES; i++) {
        morris_game *game = copy_game(fixture->game);
        for (; !morris_game_outcome(game) && morris_game_played_turns(game, nullptr, 0) < last_turn;
             steps++)
            assert_ok(morris_game_play_step(game, morris_game_random_step(game, &seed)));
        outcomes[morris_game_outcome(game)]++;
        morris_game_free(game);
    }
    assert_int_equal(totals.steps, steps);
    assert_int_equal(totals.unfinished, outcomes[MORRIS_OUTCOME_NONE]);
    assert_int_equal(totals.white_wins, outcomes[MORRIS_OUTCOME_WHITE_WINS]);
    assert_int_equal(totals.black_wins, outcomes[MORRIS_OUTCOME_BLACK_WINS]);
    assert_int_equal(totals.draws, outcomes[MORRIS_OUTCOME_DRAW]);
}

static void playouts_equal_checked_random_steps(void **state)
{
    for_each_position(state, 400, check_playouts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        property_test(legal_turns_match_the_model),
        property_test(outcomes_match_the_model),
        property_test(positions_and_turn_text_match_the_model),
        property_test(steps_in_any_legal_order_make_the_turn),
        property_test(perft_matches_the_model),
        property_test(playouts_equal_checked_random_steps),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
