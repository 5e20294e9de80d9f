/* session.c: keeps the game, its record and the engine consistent. */
#include "session.h"

#include "../cli.h"

void play_require_success(morris_status status)
{
    if (status == MORRIS_OK)
        return;
    cli_print_error("morris-play", "%s", morris_status_text(status));
    exit(CLI_FAILURE);
}

void *play_allocate_array(size_t count, size_t item_size)
{
    void *array = calloc(count + 1, item_size);
    play_require_success(array ? MORRIS_OK : MORRIS_E_MEMORY);
    return array;
}

bool play_is_computer_to_move(const play_session *session, const morris_game *game)
{
    return session->opponent != PLAY_OPPONENT_HUMAN &&
           morris_game_side(game) != session->human_side;
}

bool play_must_pass(const morris_game *game)
{
    return morris_game_check_turn(game, morris_step_pass(), nullptr) == MORRIS_REFUSAL_NONE;
}

/* Takes ownership of `game`, whose finished turns are a prefix of the record's main line. */
static void replace_game(play_session *session, morris_game *game)
{
    morris_game_free(session->game);
    session->game = game;
    session->node =
        morris_record_get_node(session->record, morris_game_played_turns(game, nullptr, 0));
    session->needs_redraw = true;
    session->is_draw_offered = false;
}

static morris_status update_engine(play_session *session, const morris_rules *rules,
                                   morris_error **error)
{
    if (session->game && morris_rules_value_fingerprint(rules) ==
                             morris_rules_value_fingerprint(morris_game_rules(session->game)))
        return MORRIS_OK;
    morris_engine *engine = nullptr;
    morris_status status = morris_engine_new(rules, nullptr, &engine, error);
    if (status)
        return status;
    /* Tables for other rules are refused, and are used again when their game returns. */
    morris_engine_set_tables(engine, session->tables, nullptr);
    morris_engine_free(session->engine);
    session->engine = engine;
    return MORRIS_OK;
}

morris_status play_open_record(play_session *session, morris_record *record, morris_error **error)
{
    morris_status status =
        update_engine(session, morris_game_rules(morris_record_game(record)), error);
    if (status) {
        morris_record_free(record);
        return status;
    }
    morris_record_free(session->record);
    session->record = record;
    free(session->overwritable_path);
    session->overwritable_path = nullptr;
    morris_game *game = nullptr;
    play_require_success(morris_game_copy(morris_record_game(record), &game));
    replace_game(session, game);
    /* A turn that still owes a removal is now in `game`, and is recorded when it is finished. */
    morris_node unfinished =
        morris_record_get_node(record, morris_node_get_depth(record, session->node) + 1);
    if (unfinished)
        play_require_success(morris_node_delete_variation(record, unfinished));
    return MORRIS_OK;
}

morris_status play_start_game(play_session *session, const morris_rules *rules,
                              morris_side first_side, const char *position, morris_error **error)
{
    morris_game *game = nullptr;
    morris_record *record = nullptr;
    morris_status status = position ? morris_game_from_position(rules, position, &game, error)
                                    : morris_game_new(rules, first_side, &game);
    if (status)
        return status;
    play_require_success(morris_record_new(game, &record));
    morris_game_free(game);
    return play_open_record(session, record, error);
}

void play_close_session(play_session *session)
{
    morris_engine_free(session->engine);
    morris_tables_free(session->tables);
    morris_record_free(session->record);
    morris_game_free(session->game);
    free(session->overwritable_path);
}

void play_commit_game(play_session *session)
{
    size_t turn_count = morris_game_played_turns(session->game, nullptr, 0);
    morris_turn *turns = play_allocate_array(turn_count, sizeof *turns);
    morris_game_played_turns(session->game, turns, turn_count);
    for (size_t i = morris_node_get_depth(session->record, session->node); i < turn_count; i++)
        play_require_success(morris_node_add_turn(session->record, session->node, turns[i],
                                                  &session->node, nullptr));
    free(turns);
    /* After an undo, the turns that were taken back become a variation. */
    play_require_success(morris_node_promote_variation(session->record, session->node));
    session->needs_redraw = true;
    session->is_draw_offered = false;
}

static bool has_human_choice(const play_session *session, const morris_game *game)
{
    return !play_is_computer_to_move(session, game) && !play_must_pass(game);
}

bool play_undo_turn(play_session *session)
{
    /* It works on a copy, so that the computer's opening turn is not taken back alone. */
    morris_game *game = nullptr;
    play_require_success(morris_game_copy(session->game, &game));
    while (morris_game_undo_turn(game) == MORRIS_OK) {
        if (has_human_choice(session, game)) {
            replace_game(session, game);
            return true;
        }
    }
    morris_game_free(game);
    return false;
}

bool play_redo_turn(play_session *session)
{
    const morris_record *record = session->record;
    size_t depth = morris_node_get_depth(record, session->node);
    morris_node next = morris_record_get_node(record, ++depth);
    if (!next)
        return false;
    morris_game *game = nullptr;
    play_require_success(morris_node_create_game(record, next, &game));
    while (!has_human_choice(session, game) && (next = morris_record_get_node(record, ++depth)))
        play_require_success(morris_game_play_turn(game, morris_node_get_turn(record, next)));
    /* The end of a loaded game may be a resignation or an agreed draw. */
    if (depth >= morris_record_turns(record, nullptr, 0))
        play_require_success(morris_game_assign(game, morris_record_game(record)));
    replace_game(session, game);
    return true;
}
