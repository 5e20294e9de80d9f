/* parse_result.c: checks a game's stated result against its main line, and applies it. */
#include "game/game.h"
#include "record/parser.h"
#include "record/tags.h"
#include "record/tree.h"

/* For a game with no result after its turns, detects a file that was cut off. `has_tag_result` is
 * true if the Result tag is a win or a draw, which must not be read as a resignation or an
 * agreement if turns are missing. */
static void check_truncation(mrs_parser *parser, bool has_tag_result)
{
    const morris_game *game = mrs_get_main_game(parser->record);
    const char *value = mrs_get_tag_value(parser->record, MRS_TAG_PLY_COUNT);
    const size_t step_count = morris_game_played_steps(game, nullptr, 0);
    uint32_t ply_count = 0;
    const bool has_ply_count = mrs_parse_uint(value, strlen(value), UINT32_MAX, &ply_count);
    if (has_ply_count && step_count < ply_count) {
        mrs_source_location location = mrs_get_tag_location(parser, MRS_TAG_PLY_COUNT);
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location,
                            "the game is cut short: it has %zu of its %u plies, and no result",
                            step_count, ply_count);
    }
    if (has_ply_count || !has_tag_result || morris_game_outcome(game))
        return;
    const bool is_at_end = parser->token.kind == MRS_TOKEN_END;
    mrs_source_location location = mrs_get_tag_location(parser, MRS_TAG_RESULT);
    if ((step_count && mrs_is_mid_turn(mrs_get_current_position(game))) ||
        (is_at_end && parser->ends_with_move_number))
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location,
                            "the game is cut short: it stops in the middle of a turn, and the "
                            "Result tag's \"%s\" does not follow the turns",
                            location.token);
    else if (is_at_end)
        mrs_add_warning(parser, &location,
                        "the input ends without the result that the Result tag gives; if the file "
                        "was cut off, the game's last turns are missing");
}

/* Ends the game with `outcome`, which the token of `location` states. */
static void end_game(mrs_parser *parser, morris_outcome outcome,
                     const mrs_source_location *location)
{
    morris_record *record = parser->record;
    if (outcome != MORRIS_OUTCOME_DRAW)
        mrs_disable_draw_rules(parser);
    /* In Sanmill's Twelve Men's Morris, White loses on a full board. */
    if (outcome == MORRIS_OUTCOME_BLACK_WINS &&
        morris_game_ending(mrs_get_main_game(record)) == MORRIS_ENDING_FULL_BOARD &&
        strcmp(mrs_get_tag_value(record, MRS_TAG_SITE), "Sanmill") == 0)
        mrs_override_rules(parser, "full_board=blocked");

    morris_game *game = mrs_get_main_game(record);
    morris_ending ending = MORRIS_ENDING_RESIGNATION;
    if (outcome == MORRIS_OUTCOME_DRAW)
        ending = MORRIS_ENDING_AGREEMENT;
    else if (mrs_find_tag(record, MRS_TAG_TERMINATION, "", 0) &&
             mrs_is_time_termination(mrs_get_tag_value(record, MRS_TAG_TERMINATION)))
        ending = MORRIS_ENDING_TIME_FORFEIT;
    mrs_apply_ending(game, ending, outcome);
    if (morris_game_outcome(game) != outcome) {
        char board_outcome[128];
        morris_game_outcome_text(game, board_outcome, sizeof board_outcome);
        mrs_set_parse_error(
            parser, MORRIS_E_NOTATION, location, "the result \"%.*s\" contradicts the board (%s)",
            mrs_clamp_token_length(location->length), location->token, board_outcome);
    }
}

void mrs_apply_result(mrs_parser *parser)
{
    if (parser->status)
        return;
    const bool has_token = parser->token.kind == MRS_TOKEN_RESULT;
    const morris_outcome token_outcome = has_token ? parser->token.outcome : MORRIS_OUTCOME_NONE;
    const mrs_source_location token = mrs_get_token_location(parser);
    const mrs_source_location tag = mrs_get_tag_location(parser, MRS_TAG_RESULT);
    morris_outcome tag_outcome = MORRIS_OUTCOME_NONE;
    if (tag.length && strcmp(tag.token, "?") != 0 &&
        !mrs_parse_result(tag.token, tag.length, &tag_outcome))
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &tag,
                            "the Result tag is \"%.*s\", but must be 1-0, 0-1, 1/2-1/2 or *",
                            mrs_clamp_token_length(tag.length), tag.token);
    if (token_outcome && tag_outcome && token_outcome != tag_outcome)
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &token,
                            "the result \"%.*s\" contradicts the Result tag, \"%.*s\"",
                            mrs_clamp_token_length(token.length), token.token,
                            mrs_clamp_token_length(tag.length), tag.token);
    if (!has_token)
        check_truncation(parser, tag_outcome);
    if (!parser->status && (token_outcome || tag_outcome))
        end_game(parser, token_outcome ? token_outcome : tag_outcome,
                 token_outcome ? &token : &tag);
}
