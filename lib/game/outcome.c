/* outcome.c: reports how a game ended, and ends it for reasons outside the rules. */
#include "base/text.h"
#include "game/game.h"
#include "position/setup.h"

morris_outcome morris_game_outcome(const morris_game *game)
{
    if (!game || !game->terminal_status)
        return MORRIS_OUTCOME_NONE;
    unsigned result = mrs_get_terminal_result(game->terminal_status);
    if (result == MRS_DRAWN)
        return MORRIS_OUTCOME_DRAW;
    bool is_white_to_move = mrs_get_current_position(game)->side == MORRIS_WHITE;
    return (result == MRS_WON) == is_white_to_move ? MORRIS_OUTCOME_WHITE_WINS
                                                   : MORRIS_OUTCOME_BLACK_WINS;
}

morris_side morris_game_winner(const morris_game *game)
{
    morris_outcome outcome = morris_game_outcome(game);
    if (outcome == MORRIS_OUTCOME_WHITE_WINS)
        return MORRIS_WHITE;
    return outcome == MORRIS_OUTCOME_BLACK_WINS ? MORRIS_BLACK : MORRIS_SIDE_NONE;
}

morris_ending morris_game_ending(const morris_game *game)
{
    return game ? mrs_get_terminal_ending(game->terminal_status) : MORRIS_ENDING_NONE;
}

static morris_status end_by_players(morris_game *game, mrs_terminal_status status)
{
    if (game->terminal_status)
        return MORRIS_E_ILLEGAL;
    game->terminal_status = status;
    return MORRIS_OK;
}

static morris_status end_as_loss(morris_game *game, morris_side loser, morris_ending ending)
{
    if (!game || (loser != MORRIS_WHITE && loser != MORRIS_BLACK))
        return MORRIS_E_ARGUMENT;
    unsigned result = loser == mrs_get_current_position(game)->side ? MRS_LOST : MRS_WON;
    return end_by_players(game, result | (unsigned)ending);
}

morris_status morris_game_resign(morris_game *game, morris_side side)
{
    return end_as_loss(game, side, MORRIS_ENDING_RESIGNATION);
}

morris_status morris_game_forfeit_on_time(morris_game *game, morris_side side)
{
    return end_as_loss(game, side, MORRIS_ENDING_TIME_FORFEIT);
}

morris_status morris_game_agree_draw(morris_game *game)
{
    return game ? end_by_players(game, MRS_DRAWN | MORRIS_ENDING_AGREEMENT) : MORRIS_E_ARGUMENT;
}

static void write_reason(const morris_game *game, mrs_string_writer *writer)
{
    const mrs_rule_options *options = &game->rules->options;
    bool has_black_won = morris_game_outcome(game) == MORRIS_OUTCOME_BLACK_WINS;
    const char *loser = mrs_get_side_name(!has_black_won);
    switch (morris_game_ending(game)) {
    case MORRIS_ENDING_LINE:
        mrs_append_format(writer, "%s has completed a line", mrs_get_side_name(has_black_won));
        break;
    case MORRIS_ENDING_LOSING_LINE:
        mrs_append_format(writer, "%s has completed a losing line", loser);
        break;
    case MORRIS_ENDING_TOO_FEW_MEN:
        if (options->lose_below == 1)
            mrs_append_format(writer, "%s has no men left", loser);
        else
            mrs_append_format(writer, "%s has fewer than %u men", loser, options->lose_below);
        break;
    case MORRIS_ENDING_FULL_BOARD:
        mrs_append_string(writer, "the board is full");
        break;
    case MORRIS_ENDING_BLOCKED:
        mrs_append_format(writer, "%s has no move",
                          mrs_get_side_name(mrs_get_current_position(game)->side));
        break;
    case MORRIS_ENDING_BOTH_BLOCKED:
        mrs_append_string(writer, "neither side has a move");
        break;
    case MORRIS_ENDING_REPETITION:
        mrs_append_format(writer, "the position has occurred %u times", options->repetition);
        break;
    case MORRIS_ENDING_QUIET_LIMIT:
        mrs_append_format(writer, "%u turns without a placing or removal", options->quiet_limit);
        break;
    case MORRIS_ENDING_RESIGNATION:
        mrs_append_format(writer, "%s resigned", loser);
        break;
    case MORRIS_ENDING_TIME_FORFEIT:
        mrs_append_format(writer, "%s ran out of time", loser);
        break;
    default:
        mrs_append_string(writer, "the players agreed");
    }
}

size_t morris_game_outcome_text(const morris_game *game, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    morris_outcome outcome = morris_game_outcome(game);
    if (outcome == MORRIS_OUTCOME_NONE)
        return 0;
    if (outcome == MORRIS_OUTCOME_DRAW)
        mrs_append_string(&writer, "Draw: ");
    else
        mrs_append_format(&writer,
                          "%s wins: ", mrs_get_side_name(outcome == MORRIS_OUTCOME_BLACK_WINS));
    write_reason(game, &writer);
    return writer.length;
}
