/* position.c: the `position` and `ucinewgame` commands. */
#include "session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Whether `game` ended by a rule that a client may treat as a claim that a player has to make. */
static bool is_claimable_draw(const morris_game *game)
{
    morris_ending ending = morris_game_ending(game);
    return ending == MORRIS_ENDING_REPETITION || ending == MORRIS_ENDING_QUIET_LIMIT;
}

/* Restarts `game` from its current position, with no repetitions and no quiet turns counted. The
 * draw rules stay in force, so the engine still avoids a new draw when it is ahead. */
static morris_status reset_draw_counters(morris_game *game, morris_error **error)
{
    size_t size = morris_rules_max_text(morris_game_rules(game));
    char *position = malloc(size);
    if (!position)
        return MORRIS_E_MEMORY;
    morris_game_position(game, position, size);
    char *quiet_field = strstr(position, " quiet=");
    if (quiet_field)
        memset(quiet_field, ' ', 1 + strcspn(quiet_field + 1, " "));
    morris_status status = morris_game_set_position(game, position, error);
    free(position);
    return status;
}

/* A client may omit a pass, which is always the only legal turn, if another turn follows. */
static bool is_pass_omitted(const morris_game *game, const char *next_token)
{
    return strcasecmp(next_token, "pass") != 0 &&
           morris_game_check_turn(game, morris_step_pass(), nullptr) == MORRIS_REFUSAL_NONE;
}

static morris_status play_moves(morris_game *game, char *moves, morris_error **error)
{
    /* Once the client has played past one draw, it expects a turn at any later one too. */
    bool has_unclaimed_draw = false;
    morris_status status = MORRIS_OK;
    for (const char *token = uci_take_token(&moves); status == MORRIS_OK;) {
        if (is_claimable_draw(game) && (*token || has_unclaimed_draw)) {
            has_unclaimed_draw = true;
            status = reset_draw_counters(game, error);
        } else if (!*token) {
            break;
        } else if (is_pass_omitted(game, token)) {
            status = morris_game_play_turn(game, morris_step_pass());
        } else {
            status = morris_game_play(game, token, error);
            token = uci_take_token(&moves);
        }
    }
    return status;
}

static void clear_game(uci_session *session)
{
    morris_game_free(session->game);
    session->game = nullptr;
}

/* `position` is null for the start position, and `moves` is null if there are none. */
static void create_game(uci_session *session, const char *position, char *moves)
{
    morris_error *error = nullptr;
    morris_status status =
        position ? morris_game_from_position(session->rules, position, &session->game, &error)
                 : morris_game_new(session->rules, MORRIS_WHITE, &session->game);
    if (status == MORRIS_OK && moves)
        status = play_moves(session->game, moves, &error);
    if (!uci_check_status(session, status, &error))
        clear_game(session);
}

void uci_start_new_game(uci_session *session, char *)
{
    clear_game(session);
    create_game(session, nullptr, nullptr);
}

void uci_set_position(uci_session *session, char *arguments)
{
    clear_game(session);
    char *moves = uci_split_at_keyword(arguments, "moves");
    const char *position = uci_split_at_keyword(arguments, "fen");
    bool has_startpos = false, has_stray_turn = false;
    for (const char *token; *(token = uci_take_token(&arguments));) {
        morris_turn turn = MORRIS_TURN_NONE;
        if (strcasecmp(token, "startpos") == 0)
            has_startpos = true;
        else if (morris_turn_parse(session->rules, token, &turn, nullptr) == MORRIS_OK)
            has_stray_turn = true; /* Ignoring it would set up the wrong position. */
        else
            uci_report_ignored_token(session, token);
    }
    if (has_startpos == (position != nullptr) || has_stray_turn)
        uci_report_error(session, "expected \"position startpos|fen POSITION [moves TURN...]\"");
    else
        create_game(session, position, moves);
}
