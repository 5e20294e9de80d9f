/* bind_game.c: <morris/game.h> and <morris/explore.h>, apart from what game_type.c binds. */
#include "callbacks.h"
#include "function.h"

/* ---- Creating ---- */

FUNCTION("None", game_new, TARGET(game, target), RULES(rules), SIDE(first))
{
    RETURN_NEW(game, target, rules, morris_game_new(rules, first, &out));
}

FUNCTION("None", game_from_position, TARGET(game, target), RULES(rules), TEXT(position))
{
    RETURN_NEW(game, target, rules,
               morris_game_from_position(rules, position, &out, &frame->error));
}

FUNCTION("None", game_copy, TARGET(game, target), GAME(game))
{
    RETURN_NEW(game, target, morris_game_rules(out), morris_game_copy(game, &out));
}

BIND(ERROR, game_set_position, GAME(game), TEXT(position))
BIND(VOID, game_reset, GAME(game))
BIND(STATUS, game_transform, GAME(game), SYMMETRY(morris_game_rules(game)))

/* ---- Playing ---- */

BIND(TURNS, game_legal_steps, GAME(game))
BIND(OPTIONAL_TURN, game_normalize_turn, GAME(game), TURN(turn))
BIND(STATUS, game_resign, GAME(game), SIDE(side))
BIND(STATUS, game_forfeit_on_time, GAME(game), SIDE(side))
BIND(STATUS, game_agree_draw, GAME(game))

/* The refusal, its point and its text; None if `turn` is legal. */
FUNCTION("tuple[int, str | None, str] | None", game_check, GAME(game), TURN(turn), FLAG(is_step))
{
    morris_point point;
    const morris_refusal refusal = is_step ? morris_game_check_step(game, turn, &point)
                                           : morris_game_check_turn(game, turn, &point);
    if (refusal == MORRIS_REFUSAL_NONE)
        Py_RETURN_NONE;
    const size_t length =
        FILL_SCRATCH(char, morris_refusal_text, morris_game_rules(game), refusal, point);
    return TUPLE((refusal), (build_point(frame, point)), (build_text(frame, length)));
}

/* ---- The position ---- */

BIND(INT, game_men, GAME(game), SIDE(side))
BIND(INT, game_hand, GAME(game), SIDE(side))
BIND(INT, game_phase, GAME(game), SIDE(side))
BIND(INT, game_removals_owed, GAME(game))
BIND(BOOL, game_is_mid_turn, GAME(game))
BIND(BOOL, game_has_mark, GAME(game), POINT(point))
BIND(INT, game_get_turn_hash, GAME(game), TURN(turn))
BIND(SIZES, game_complete_lines, GAME(game), SIDE(side))
BIND(TEXT, game_position, GAME(game))
BIND(INT, game_canonical_symmetry, GAME(game))
BIND(TEXT, game_canonical_position, GAME(game))
BIND(INT, game_canonical_hash, GAME(game))

/* The words of the bit set, the lowest first. `side` is None for the empty points. */
FUNCTION("tuple[int, ...]", game_get_bitboard, GAME(game), SIDE_OR_NONE(side))
{
    return build_uint64_tuple(frame, FILL_SCRATCH(uint64_t, morris_game_get_bitboard, game, side));
}

/* ---- History and outcome ---- */

BIND(TEXT, game_first_position, GAME(game))
BIND(TURNS, game_played_turns, GAME(game))
BIND(TURNS, game_played_steps, GAME(game))
BIND(INT, game_occurrences, GAME(game))

/* The winner, the ending and its text; None if the game is not over. */
FUNCTION("tuple[Side | None, int, str] | None", game_outcome, GAME(game))
{
    if (morris_game_outcome(game) == MORRIS_OUTCOME_NONE)
        Py_RETURN_NONE;
    const size_t length = FILL_SCRATCH(char, morris_game_outcome_text, game);
    return TUPLE((build_side(morris_game_winner(game))), (morris_game_ending(game)),
                 (build_text(frame, length)));
}

/* Whether the games have the same first position, steps and outcome. It ignores their rules. */
FUNCTION("bool", game_equals, GAME(game), GAME(other))
{
    const size_t step_count = morris_game_played_steps(game, nullptr, 0);
    if (morris_game_played_steps(other, nullptr, 0) != step_count ||
        morris_game_ending(game) != morris_game_ending(other) ||
        morris_game_winner(game) != morris_game_winner(other))
        Py_RETURN_FALSE;
    /* The scratch buffer holds the steps of both games, and then their first positions. */
    const size_t steps_size = step_count * sizeof(morris_step);
    const size_t text_size = morris_rules_max_text(morris_game_rules(game));
    grow_scratch(frame, 2 * (steps_size + text_size));
    if (frame->has_failed)
        return nullptr;
    morris_step *steps = frame->scratch;
    char *text = (char *)(steps + 2 * step_count);
    morris_game_played_steps(game, steps, step_count);
    morris_game_played_steps(other, steps + step_count, step_count);
    morris_game_first_position(game, text, text_size);
    morris_game_first_position(other, text + text_size, text_size);
    return PyBool_FromLong(memcmp(steps, steps + step_count, steps_size) == 0 &&
                           strcmp(text, text + text_size) == 0);
}

/* ---- Exploring ---- */

/* Returns the next state of the random generator. */
FUNCTION("int", game_play_random, GAME(game), SEED(seed), RANGE(uint32_t, max_turns, 1, UINT32_MAX))
{
    return check_status(frame, morris_game_play_random(game, &seed, max_turns)) ? TO_PYTHON(seed)
                                                                                : nullptr;
}

FUNCTION("tuple[int, int, int, int, int, int]", game_playouts, GAME_COPY(game), UINT64(count),
         SEED(seed), LIMIT32(max_turns), CALLBACK(progress))
{
    const morris_playout_options options = {.struct_size = sizeof options,
                                            .max_turns = max_turns,
                                            .seed = seed,
                                            .progress = report_progress,
                                            .context = progress};
    morris_playout_totals totals = {.struct_size = sizeof totals};
    if (!check_status(frame, WITHOUT_GIL(morris_game_playouts(game, count, &options, &totals))))
        return nullptr;
    return TUPLE((totals.white_wins), (totals.black_wins), (totals.draws), (totals.unfinished),
                 (totals.turns), (totals.steps));
}

FUNCTION("int", game_perft, GAME_COPY(game), UINT32(depth), FLAG(play_leaves), CALLBACK(progress))
{
    const morris_perft_options options = {.struct_size = sizeof options,
                                          .play_leaves = play_leaves,
                                          .progress = report_progress,
                                          .context = progress};
    uint64_t count;
    if (!check_status(frame, WITHOUT_GIL(morris_game_perft(game, depth, &options, &count))))
        return nullptr;
    return TO_PYTHON(count);
}
