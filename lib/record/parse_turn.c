/* parse_turn.c: plays the turns of the main line, and checks the move numbers against them. */
#include "game/game.h"
#include "position/lines.h"
#include "record/parser.h"
#include "record/tags.h"
#include "rules/predicates.h"

#include <stdio.h>

/* Decides the notation from the next token, which is the game's first integer or numeric turn. An
 * integer is a move number if a name follows it, and otherwise a point. */
static mrs_point_notation detect_point_notation(const mrs_parser *parser)
{
    mrs_token next = parser->token;
    /* "1 5 13" could start with the point 1 or with a move number. */
    if (next.kind == MRS_TOKEN_INTEGER && next.number == 1 && !parser->numbering.last_number &&
        strcmp(mrs_get_tag_value(parser->record, MRS_TAG_SITE), "PlayOK") != 0)
        return MRS_POINTS_NAMED;
    do
        mrs_advance_token(&parser->lexer, mrs_get_lookahead_end(parser->input), &next);
    while (next.kind == MRS_TOKEN_SEPARATOR || next.kind == MRS_TOKEN_SEMICOLON);
    bool precedes_name = next.kind == MRS_TOKEN_TURN ||
                         (next.kind == MRS_TOKEN_WORD && mrs_is_letter(*next.text)) ||
                         (next.kind == MRS_TOKEN_MOVE_NUMBER && !next.number);
    return precedes_name ? MRS_POINTS_NAMED : MRS_POINTS_NUMBERED;
}

bool mrs_resolve_turn_token(mrs_parser *parser)
{
    mrs_token *token = &parser->token;
    if (token->kind != MRS_TOKEN_INTEGER && token->kind != MRS_TOKEN_NUMERIC_TURN)
        return token->kind == MRS_TOKEN_TURN;
    if (!parser->point_notation)
        parser->point_notation = detect_point_notation(parser);
    if (parser->point_notation != MRS_POINTS_NUMBERED)
        return false;
    if (token->kind == MRS_TOKEN_NUMERIC_TURN)
        return true;
    if (!token->number || token->number > morris_rules_point_count(parser->lexer.rules))
        return false;
    token->kind = MRS_TOKEN_NUMERIC_TURN;
    token->turn = mrs_make_placing(token->number - 1);
    return true;
}

bool mrs_must_pass(const morris_game *game)
{
    return mrs_has_passes(morris_game_rules(game)) &&
           !morris_game_check_step(game, morris_step_pass(), nullptr);
}

/* A common house rule, as an override, that would avoid `refusal` in `game`; or null. */
static const char *suggest_override(const morris_game *game, morris_refusal refusal)
{
    const morris_rules *rules = morris_game_rules(game);
    if (!mrs_do_lines_remove(rules))
        return nullptr;
    /* The last turn has removed a man, and the record has it remove another. */
    if (refusal == MORRIS_REFUSAL_NO_REMOVAL && !mrs_has_removals_per_line(rules) &&
        mrs_get_turn_length(morris_game_last_turn(game)) > 1)
        return "removals=per_line";
    return refusal == MORRIS_REFUSAL_PROTECTED ? "protect=never" : nullptr;
}

void mrs_set_illegal_turn_error(mrs_parser *parser, const morris_game *game, morris_step step)
{
    mrs_source_location location = mrs_get_token_location(parser);
    mrs_source_location token = {.token = location.token, .length = location.length};
    if (!parser->error) {
        parser->status = MORRIS_E_ILLEGAL;
        return;
    }
    mrs_refusal_reason reason = mrs_check_game_turn(game, step, false);
    morris_error *cause = nullptr;
    (void)mrs_fail_illegal(morris_game_rules(game), parser->token.turn, reason, &token, &cause);
    const char *override = suggest_override(game, reason.refusal);
    char hint[64] = "";
    if (override)
        (void)snprintf(hint, sizeof hint, "; the game may have been played with %s", override);
    mrs_wrap_error(parser, &location, "", cause, hint);
}

/* Sanmill's Morabaraba forbids the reverse move only while the man still stands in its new line. */
static bool is_sanmill_reverse_move(const morris_game *game, morris_step step)
{
    if (mrs_check_game_turn(game, step, false).refusal != MORRIS_REFUSAL_NO_RETURN)
        return false;
    const mrs_position *position = mrs_get_current_position(game);
    const mrs_lines *lines = &morris_game_rules(game)->lines_of[mrs_get_side_to_move(position)];
    return !mrs_test_bit(mrs_find_men_in_lines(lines, position->own),
                         mrs_get_step_origin((mrs_step)step));
}

/* Handles an illegal `step`, which the caller then retries: disables an unclaimed draw rule, plays
 * an omitted pass, or disables `no_return`. If none of those applies, it sets the error.
 * *has_passed allows only one pass per step. */
static void resolve_illegal_step(mrs_parser *parser, morris_step step, bool *has_passed)
{
    morris_game *game = mrs_get_main_game(parser->record);
    const morris_ending ending = morris_game_ending(game);
    if (ending == MORRIS_ENDING_REPETITION || ending == MORRIS_ENDING_QUIET_LIMIT) {
        mrs_disable_draw_rules(parser);
    } else if (!*has_passed && mrs_must_pass(game)) {
        *has_passed = true;
        parser->implicit_turn_count++;
        if (morris_game_play_step(game, morris_step_pass()))
            mrs_set_memory_error(parser);
    } else if (is_sanmill_reverse_move(game, step)) {
        mrs_source_location location = mrs_get_token_location(parser);
        mrs_add_warning(parser, &location,
                        "no_return forbids this move, which Sanmill allows once the new line is "
                        "broken, so the game is read with no_return=false");
        mrs_override_rules(parser, "no_return=false");
    } else {
        mrs_set_illegal_turn_error(parser, game, step);
    }
}

MRS_INLINE void play_step(mrs_parser *parser, morris_step step)
{
    for (bool has_passed = false; !parser->status;) {
        morris_game *game = mrs_get_main_game(parser->record);
        parser->node = MORRIS_NODE_ROOT + game->turn_count + 1;
        morris_status status = morris_game_play_step(game, step);
        if (MRS_LIKELY(!status))
            return;
        if (status == MORRIS_E_ILLEGAL)
            resolve_illegal_step(parser, step, &has_passed);
        else
            mrs_set_memory_error(parser);
    }
}

void mrs_parse_turn(mrs_parser *parser)
{
    /* A token is played step by step, because Sanmill joins a removal to the move before it even
     * when it is a turn of its own: "g4xe5xf4" can be three turns. */
    const morris_turn turn = parser->token.turn;
    play_step(parser, mrs_get_turn_step(turn, 0));
    for (unsigned i = 1; i < mrs_get_turn_length(turn); i++) {
        const morris_node node = parser->node;
        play_step(parser, mrs_get_turn_step(turn, i));
        parser->implicit_turn_count += parser->node != node;
    }
    if (!parser->point_notation)
        parser->point_notation = MRS_POINTS_NAMED;
    parser->turn_token_count++;
    parser->has_valid_turn_token = true;
    parser->ends_with_move_number = false;
    mrs_consume_token(parser);
}

/* For "1... d6" without a set-up position. */
static void start_with_black(mrs_parser *parser)
{
    mrs_position start = mrs_make_start_position(parser->lexer.rules, MORRIS_BLACK);
    mrs_restart_game(mrs_get_main_game(parser->record), &start);
    if (mrs_update_fen_tag(parser->record))
        mrs_set_memory_error(parser);
}

/* Whether fewer turns were written since the last number than the higher `number` implies. */
static bool are_turns_missing(mrs_parser *parser, uint32_t number)
{
    mrs_move_numbering *numbering = &parser->numbering;
    if (!numbering->last_number) {
        if (parser->has_setup && !parser->turn_token_count)
            parser->record->first_move_number = number;
        return !parser->has_setup && number > parser->turn_token_count + 1;
    }
    const size_t increase = number - numbering->last_number;
    const size_t turn_count = parser->node - MORRIS_NODE_ROOT - numbering->depth;
    /* Tokens are counted, because some programs number a removal as they do a turn. */
    const size_t token_count = parser->turn_token_count - numbering->turn_token_count;
    const size_t paired_count = token_count + numbering->starts_with_black;
    if (paired_count < 2 * increase) {
        /* A list may or may not leave a gap in its numbers for an omitted pass. */
        size_t implicit_count = parser->implicit_turn_count - numbering->implicit_turn_count +
                                mrs_must_pass(mrs_get_main_game(parser->record));
        if (implicit_count && paired_count + implicit_count >= 2 * increase)
            return false;
    }
    const bool fits_pairs = paired_count >= 2 * increase && numbering->turns_per_number != 1;
    const bool fits_singles =
        increase == 1 && token_count && turn_count <= 1 && numbering->turns_per_number != 2;
    if (fits_pairs != fits_singles)
        numbering->turns_per_number = fits_pairs ? 2 : 1;
    return !fits_pairs && !fits_singles;
}

/* A number that repeats or decreases hides no missing turn, so it is accepted. */
static void check_move_number(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    const morris_game *game = mrs_get_main_game(parser->record);
    bool is_turn_missing =
        token->number > parser->numbering.last_number && are_turns_missing(parser, token->number);
    if (token->is_for_black && !is_turn_missing && morris_game_side(game) == MORRIS_WHITE) {
        /* After an implicit turn, Sanmill's numbers no longer show whose turn it is. */
        if (!parser->turn_token_count && !parser->has_setup)
            start_with_black(parser);
        else
            is_turn_missing = token->number && !parser->implicit_turn_count &&
                              !morris_game_removals_owed(game) && !mrs_must_pass(game);
    }
    if (is_turn_missing) {
        mrs_source_location location = mrs_get_token_location(parser);
        mrs_set_parse_error(
            parser, MORRIS_E_NOTATION, &location,
            "the move number \"%.*s\" does not fit the turns before it: is one missing?",
            mrs_clamp_token_length(location.length), location.token);
    }
}

void mrs_parse_move_number(mrs_parser *parser)
{
    mrs_move_numbering *numbering = &parser->numbering;
    if (!parser->status)
        check_move_number(parser);
    if (parser->token.number > numbering->last_number) {
        numbering->last_number = parser->token.number;
        numbering->depth = parser->node - MORRIS_NODE_ROOT;
        numbering->turn_token_count = parser->turn_token_count;
        numbering->implicit_turn_count = parser->implicit_turn_count;
    }
    if (!parser->status && numbering->turn_token_count == parser->turn_token_count)
        numbering->starts_with_black =
            mrs_get_side_to_move(mrs_get_current_position(mrs_get_main_game(parser->record)));
    parser->ends_with_move_number = true;
    mrs_consume_token(parser);
}
