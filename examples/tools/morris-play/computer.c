/* computer.c: the computer's turns, and its decisions about draws. */
#include "session.h"

#include <stdio.h>

/* The computer declines a draw if its score exceeds this; 100 is about one man. */
static constexpr int32_t DRAW_MARGIN = 30;
/* It considers offering a draw after each this many turns with no placing or removal. */
static constexpr size_t DRAW_OFFER_INTERVAL = 40;

morris_analysis *play_analyze_position(play_session *session)
{
    morris_search_options options = session->search;
    options.level = MORRIS_LEVEL_HIGHEST;
    morris_analysis *analysis = nullptr;
    morris_error *error = nullptr;
    if (morris_engine_analyse(session->engine, session->game, &options, 1, nullptr, nullptr,
                              nullptr, &analysis, &error))
        play_show_error(error);
    return analysis;
}

bool play_is_draw_accepted(play_session *session)
{
    morris_analysis *analysis = play_analyze_position(session);
    bool is_accepted = analysis && -morris_analysis_score(analysis, 0) <= DRAW_MARGIN;
    morris_analysis_free(analysis);
    return is_accepted;
}

/* The number of turns since the last placing or removal. */
static size_t count_quiet_turns(const play_session *session)
{
    size_t count = 0;
    for (morris_node node = session->node; node != MORRIS_NODE_ROOT; count++) {
        morris_turn turn = morris_node_get_turn(session->record, node);
        morris_kind kind = morris_step_kind(turn);
        if (kind == MORRIS_KIND_PLACE || kind == MORRIS_KIND_REMOVE ||
            morris_turn_steps(turn, nullptr, 0) > 1)
            break;
        node = morris_node_get_parent(session->record, node);
    }
    return count;
}

/* Called after each of the computer's turns. From the second interval on, it offers a draw even if
 * it is ahead, since at its level it is evidently unable to win. */
static bool should_offer_draw(play_session *session)
{
    size_t quiet_count = count_quiet_turns(session);
    if (morris_game_outcome(session->game) || quiet_count < DRAW_OFFER_INTERVAL ||
        quiet_count % DRAW_OFFER_INTERVAL > 1)
        return false;
    return quiet_count >= 2 * DRAW_OFFER_INTERVAL || play_is_draw_accepted(session);
}

morris_status play_make_computer_turn(play_session *session, morris_error **error)
{
    morris_turn turn = MORRIS_TURN_NONE;
    morris_status status = MORRIS_OK;
    if (session->opponent == PLAY_OPPONENT_RANDOM)
        turn = morris_game_random_turn(session->game, &session->random_state);
    else
        status =
            morris_engine_best_turn(session->engine, session->game, &session->search, &turn, error);
    if (status && !turn)
        return status;
    if (status) { /* The tables are damaged, and the engine has searched without them. */
        play_show_error(*error);
        *error = nullptr;
    }
    char text[PLAY_TEXT_SIZE];
    morris_turn_text(morris_game_rules(session->game), turn, text, sizeof text);
    printf("%s plays %s.\n", play_get_side_name(morris_game_side(session->game)), text);
    play_require_success(morris_game_play_turn(session->game, turn));
    play_commit_game(session);
    session->is_draw_offered = should_offer_draw(session);
    return MORRIS_OK;
}
