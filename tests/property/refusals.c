/* A step or turn that the model forbids is refused for a true reason, and changes nothing. */
#include "property/differential.h"

constexpr int LAST_REFUSAL = MORRIS_REFUSAL_MUST_REMOVE_OWN;
static int refusal_counts[LAST_REFUSAL + 1];

/* The model's state after the steps of the current turn so far. */
typedef struct step_state {
    const differential_fixture *fixture;
    model_partial_turn partial; /* Valid if `has_begun`. */
    bool has_begun;
} step_state;

/* A turn that has no move begins at once, unless it is a pass. */
static step_state make_step_state(const differential_fixture *fixture)
{
    step_state state = {.fixture = fixture};
    state.has_begun = fixture->turn_count > 0 && fixture->turns[0].to == MODEL_NONE &&
                      fixture->turns[0].removal_count > 0;
    if (state.has_begun)
        state.partial =
            model_begin_turn(&fixture->model, fixture->position, MODEL_NONE, MODEL_NONE);
    return state;
}

static bool owes_removal(const step_state *state)
{
    return state->has_begun && model_has_removal(&state->fixture->model, &state->partial);
}

/* Plays `step` in the model if it is legal, and returns whether it is. */
static bool try_step(step_state *state, morris_step step)
{
    const differential_fixture *fixture = state->fixture;
    const model_rules *model = &fixture->model;
    morris_point from = morris_step_from(step), to = morris_step_to(step);
    if (morris_step_kind(step) == MORRIS_KIND_REMOVE) {
        if (!state->has_begun || !model_can_remove(model, &state->partial, from))
            return false;
        model_remove_man(model, &state->partial, from);
        return true;
    }
    for (int i = 0; !state->has_begun && i < fixture->turn_count; i++)
        if (fixture->turns[i].from == from && fixture->turns[i].to == to) {
            state->partial = model_begin_turn(model, fixture->position, from, to);
            state->has_begun = true;
            return true;
        }
    return false;
}

static bool is_removal_refusal_true(const step_state *state, morris_refusal refusal, int point)
{
    if (!owes_removal(state))
        return refusal == MORRIS_REFUSAL_NO_REMOVAL;
    const model_partial_turn *partial = &state->partial;
    bool is_victim = partial->position.board[point] == partial->victim_side;
    bool removes_own_man = partial->victim_side == partial->position.side;
    switch (refusal) {
    case MORRIS_REFUSAL_NOT_ENEMY_MAN:
        return !is_victim && !removes_own_man;
    case MORRIS_REFUSAL_MUST_REMOVE_OWN:
        return !is_victim && removes_own_man;
    case MORRIS_REFUSAL_PROTECTED:
        return is_victim && model_is_protected(&state->fixture->model, &partial->position, point);
    case MORRIS_REFUSAL_NOT_CAPTURED:
        return partial->is_capture && !partial->captured.has[point];
    default:
        return false;
    }
}

/* `from` is MODEL_NONE for a placing. */
static bool is_move_refusal_true(const model_rules *model, const model_position *position, int from,
                                 int to, morris_refusal refusal, int point)
{
    int side = position->side;
    bool is_placing = from == MODEL_NONE;
    switch (refusal) {
    case MORRIS_REFUSAL_OCCUPIED:
        return point == to && position->board[to] != MODEL_NONE &&
               position->board[to] != MODEL_MARK;
    case MORRIS_REFUSAL_MARKED:
        return point == to && position->board[to] == MODEL_MARK;
    case MORRIS_REFUSAL_GRAVITY:
        return point == to && !model_is_supported(model, position, to);
    case MORRIS_REFUSAL_EMPTY_HAND:
        return is_placing && position->hand[side] == 0;
    case MORRIS_REFUSAL_MUST_PLACE:
        return !is_placing && position->hand[side] > 0 && !model->move_early;
    case MORRIS_REFUSAL_NOT_OWN_MAN:
        return !is_placing && point == from && position->board[from] != side;
    case MORRIS_REFUSAL_NOT_ADJACENT:
        return !is_placing && point == to && !model->has_edge[from][to] &&
               model_count_men(model, position, side) > model->fly_at;
    case MORRIS_REFUSAL_BANNED:
        return point == to && model_is_banned(model, position, from, to);
    case MORRIS_REFUSAL_NO_RETURN:
        return point == to && from == position->return_from[side] &&
               to == position->return_to[side];
    case MORRIS_REFUSAL_MUST_RELEASE:
        return position->must_release;
    default:
        return false;
    }
}

/* Several reasons can be true of one step, and the library may give any of them. */
static bool is_refusal_true(const step_state *state, morris_step step, morris_refusal refusal,
                            int point)
{
    const differential_fixture *fixture = state->fixture;
    morris_kind kind = morris_step_kind(step);
    if (fixture->turn_count == 0)
        return refusal == MORRIS_REFUSAL_GAME_OVER;
    if (refusal == MORRIS_REFUSAL_MUST_PASS)
        return convert_turn(&fixture->turns[0]) == morris_step_pass() && kind != MORRIS_KIND_PASS;
    if (kind == MORRIS_KIND_REMOVE)
        return point == morris_step_from(step) && is_removal_refusal_true(state, refusal, point);
    if (owes_removal(state))
        return refusal == MORRIS_REFUSAL_MUST_REMOVE;
    if (kind == MORRIS_KIND_PASS)
        return refusal == MORRIS_REFUSAL_PASS_FORBIDDEN;
    return is_move_refusal_true(&fixture->model, fixture->position, morris_step_from(step),
                                morris_step_to(step), refusal, point);
}

static morris_step get_random_removal(differential_fixture *fixture)
{
    return morris_step_remove(
        rng_get_int_between(&fixture->rng, 0, fixture->model.point_count - 1));
}

static morris_step get_random_step(differential_fixture *fixture)
{
    const model_position *position = fixture->position;
    int point_count = fixture->model.point_count;
    int to = rng_get_int_between(&fixture->rng, 0, point_count - 1);
    int from = (to + rng_get_int_between(&fixture->rng, 1, point_count - 1)) % point_count;
    switch (rng_get_int_between(&fixture->rng, 0, 7)) {
    case 0: /* The move that `no_return` remembers, or else the pass. */
        return convert_move(position->return_from[position->side],
                            position->return_to[position->side]);
    case 1:
        return morris_step_place(to);
    case 2:
    case 3:
        return get_random_removal(fixture);
    default:
        return morris_step_move(from, to);
    }
}

static void check_random_steps(differential_fixture *fixture, morris_game *game,
                               const step_state *state)
{
    morris_game *original = copy_game(game);
    for (int i = 0; i < 16; i++) {
        morris_step step = get_random_step(fixture);
        morris_point point = MORRIS_POINT_NONE;
        morris_refusal refusal = morris_game_check_step(game, step, &point);
        step_state after = *state;
        bool is_legal = try_step(&after, step);
        if (is_legal ? refusal != MORRIS_REFUSAL_NONE
                     : !is_refusal_true(state, step, refusal, point))
            fail_msg("%s at %s gives refusal %d, point %d", get_turn_text(game, step),
                     get_position_text(game), refusal, point);
        refusal_counts[refusal]++;
        if (!is_legal) {
            assert_int_equal(morris_game_play_step(game, step), MORRIS_E_ILLEGAL);
            assert_true(morris_refusal_text(fixture->rules, refusal, point, nullptr, 0) > 0);
        }
    }
    assert_same_state(game, original);
    morris_game_free(original);
}

static void check_steps(differential_fixture *fixture)
{
    step_state state = make_step_state(fixture);
    check_random_steps(fixture, fixture->game, &state);
    if (fixture->turn_count == 0)
        return;

    morris_step steps[MODEL_MAX_REMOVALS];
    size_t count =
        morris_turn_steps(convert_turn(get_random_turn(fixture)), steps, MODEL_MAX_REMOVALS);
    morris_game *game = copy_game(fixture->game);
    for (size_t i = 0; i + 1 < count; i++) {
        assert_true(try_step(&state, steps[i]));
        assert_ok(morris_game_play_step(game, steps[i]));
        check_random_steps(fixture, game, &state);
    }
    morris_game_free(game);
}

static void refused_step_has_a_true_reason(void **state)
{
    for_each_position(state, 1200, check_steps);
    for (int refusal = MORRIS_REFUSAL_GAME_OVER; refusal <= LAST_REFUSAL; refusal++)
        if (refusal_counts[refusal] == 0)
            fail_msg("no step gave refusal %d", refusal);
}

/* Tries legal first steps with removals that may be missing, extra, repeated or protected. */
static void check_turns(differential_fixture *fixture)
{
    for (int i = 0; fixture->turn_count > 0 && i < 6; i++) {
        const model_turn *legal_turn = get_random_turn(fixture);
        step_state state = make_step_state(fixture);
        morris_turn turn = state.has_begun ? get_random_removal(fixture)
                                           : convert_move(legal_turn->from, legal_turn->to);
        bool is_legal = try_step(&state, turn);
        int removal_count = rng_get_int_between(&fixture->rng, 0, legal_turn->removal_count + 1);
        for (; removal_count > 0 && turn != MORRIS_TURN_NONE; removal_count--) {
            morris_step step = get_random_removal(fixture);
            turn = morris_turn_append(turn, step);
            is_legal = is_legal && try_step(&state, step);
        }
        is_legal = is_legal && !owes_removal(&state);

        morris_game *game = copy_game(fixture->game);
        if ((morris_game_check_turn(game, turn, nullptr) == MORRIS_REFUSAL_NONE) != is_legal)
            fail_msg("%s should be %s", get_turn_text(game, turn), is_legal ? "legal" : "refused");
        assert_int_equal(morris_game_normalize_turn(game, turn) != MORRIS_TURN_NONE, is_legal);
        assert_int_equal(morris_game_play_turn(game, turn) == MORRIS_OK, is_legal);
        if (!is_legal)
            assert_same_state(game, fixture->game);
        morris_game_free(game);
    }
}

static void turn_needs_exactly_the_removals_owed(void **state)
{
    for_each_position(state, 600, check_turns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        property_test(refused_step_has_a_true_reason),
        property_test(turn_needs_exactly_the_removals_owed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
