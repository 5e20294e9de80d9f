/* play.c: lists, checks and plays the turns and steps of a game. */
#include "game/ops.h"
#include "position/notation.h"
#include "position/turns.h"

#include <string.h>

size_t morris_game_legal_turns(const morris_game *game, morris_turn *turns, size_t capacity)
{
    if (!game || game->terminal_status)
        return 0;
    return game->ops->list_legal_turns(game, turns, turns ? capacity : 0);
}

size_t morris_game_legal_steps(const morris_game *game, morris_step *steps, size_t capacity)
{
    if (!game || game->terminal_status)
        return 0;
    return game->ops->list_legal_steps(game, steps, steps ? capacity : 0);
}

morris_status morris_game_play_step(morris_game *game, morris_step step)
{
    return game ? game->ops->play_step(game, step) : MORRIS_E_ARGUMENT;
}

/* Undoes the steps that a failed call played after entry `top`, and returns `status`. If it played
 * none, a resignation must stay, so the game is not rewound. */
static morris_status roll_back_history(morris_game *game, uint32_t top, morris_status status)
{
    if (game->top > top)
        mrs_rewind_game(game, top);
    return status;
}

morris_status mrs_play_game_steps(morris_game *game, morris_turn turn)
{
    uint32_t top = game->top;
    MRS_TRY(game->ops->play_step(game, mrs_get_turn_step(turn, 0)));
    for (unsigned i = 1; i < mrs_get_turn_length(turn); i++) {
        /* Once the turn has ended, any pending removal is the opponent's. */
        morris_status status = mrs_is_mid_turn(mrs_get_current_position(game))
                                   ? game->ops->play_step(game, mrs_get_turn_step(turn, i))
                                   : MORRIS_E_ILLEGAL;
        if (status)
            return roll_back_history(game, top, status);
    }
    return MORRIS_OK;
}

morris_status morris_game_play_turn(morris_game *game, morris_turn turn)
{
    if (!game)
        return MORRIS_E_ARGUMENT;
    if (turn > UINT16_MAX && !mrs_is_valid_turn(turn, MRS_MAX_POINTS))
        return MORRIS_E_ILLEGAL;
    uint32_t top = game->top;
    MRS_TRY(turn > UINT16_MAX ? mrs_play_game_steps(game, turn) : game->ops->play_step(game, turn));
    if (MRS_UNLIKELY(mrs_is_mid_turn(mrs_get_current_position(game))))
        return roll_back_history(game, top, MORRIS_E_ILLEGAL);
    return MORRIS_OK;
}

/* Parses and plays the next turn, or part of one, at `cursor`. */
[[nodiscard]] static morris_status play_next_turn(morris_game *game, mrs_cursor *cursor,
                                                  morris_error **error)
{
    mrs_skip_whitespace(cursor);
    const char *turn_start = cursor->at;
    morris_turn turn = MORRIS_TURN_NONE;
    MRS_TRY(mrs_scan_turn(game->rules, cursor, &turn, error));
    morris_status status = mrs_play_game_steps(game, turn);
    if (status != MORRIS_E_ILLEGAL)
        return status ? mrs_fail_memory(error) : MORRIS_OK;
    mrs_source_location location = mrs_get_token_at(cursor, turn_start);
    return mrs_fail_illegal(game->rules, turn, mrs_check_game_turn(game, turn, false), &location,
                            error);
}

/* strlen() for text that a language binding has just written byte by byte. The vector load of
 * strlen() would stall until those stores complete, so short text is scanned by bytes. */
static size_t get_text_length(const char *text)
{
    constexpr size_t max_scanned_length = 12;
    for (size_t length = 0; length < max_scanned_length; length++)
        if (!text[length])
            return length;
    return strlen(text);
}

morris_status morris_game_play(morris_game *game, const char *text, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_REQUIRE_NON_NULL(error, text);
    uint32_t top = game->top;
    mrs_cursor cursor = mrs_make_cursor(text, get_text_length(text));
    do {
        morris_status status = play_next_turn(game, &cursor, error);
        if (status)
            return roll_back_history(game, top, status);
    } while (cursor.at < cursor.end);
    return MORRIS_OK;
}

mrs_refusal_reason mrs_check_game_turn(const morris_game *game, morris_turn turn,
                                       bool must_end_turn)
{
    if (game->terminal_status && mrs_is_valid_turn(turn, game->rules->point_count))
        return (mrs_refusal_reason){MORRIS_REFUSAL_GAME_OVER, MORRIS_POINT_NONE};
    return mrs_check_turn(game->rules, mrs_get_current_position(game), turn, must_end_turn);
}

/* Checks `turn` as a whole turn if `is_turn`, or else as a single step. */
static morris_refusal check_turn_or_step(const morris_game *game, morris_turn turn, bool is_turn,
                                         morris_point *point)
{
    mrs_refusal_reason reason = {MORRIS_REFUSAL_MALFORMED, MORRIS_POINT_NONE};
    if (game && (is_turn || mrs_get_turn_length(turn) == 1))
        reason = mrs_check_game_turn(game, turn, is_turn);
    if (point)
        *point = reason.point;
    return reason.refusal;
}

morris_refusal morris_game_check_turn(const morris_game *game, morris_turn turn,
                                      morris_point *point)
{
    return check_turn_or_step(game, turn, true, point);
}

morris_refusal morris_game_check_step(const morris_game *game, morris_step step,
                                      morris_point *point)
{
    return check_turn_or_step(game, step, false, point);
}

morris_turn morris_game_normalize_turn(const morris_game *game, morris_turn turn)
{
    if (morris_game_check_turn(game, turn, nullptr))
        return MORRIS_TURN_NONE;
    return mrs_normalize_turn(game->rules, mrs_get_current_position(game), turn);
}

uint64_t morris_game_get_turn_hash(const morris_game *game, morris_turn turn)
{
    if (!game || mrs_check_game_turn(game, turn, false).refusal)
        return 0;
    mrs_position position = *mrs_get_current_position(game);
    mrs_play_turn(game->rules, &position, turn);
    return mrs_hash_position(&position);
}
