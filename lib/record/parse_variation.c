/* parse_variation.c: parses the variations of a finished main line into the tree.
 *
 *   variation = "(" { comment } line ")"
 *   line      = turn { turn | move number | glyph | comment | result | variation }
 *
 * A variation is an alternative to the turn before it. One with an error of its own is removed from
 * the tree with all that is nested in it, and kept as text; the variation around it is not
 * affected. Open variations are on an explicit stack, so nesting is limited only by memory. */
#include "base/array.h"
#include "position/turn.h"
#include "record/annotation.h"
#include "record/parser.h"
#include "record/tree.h"

/* An open variation. */
typedef struct frame {
    morris_node replaced_node; /* The turn to which it is an alternative. */
    morris_node first_node;    /* All the nodes from this one on were created inside it. */
    uint32_t text_offset;      /* Of its "(" in the record's `variation_text`. */
    size_t failure_count;      /* The number of failures when it was opened. */
} frame;

/* A variation that is kept as text, to be written after that of `node`. */
typedef struct failure {
    morris_node node;
    mrs_text_range text;
} failure;

typedef struct variation_parser {
    mrs_parser parser; /* Its status and error belong to the innermost open variation. */
    mrs_parser *game_parser;
    morris_error *warning;
    mrs_tree_cursor *cursor;
    frame *frames;
    size_t frame_count, frame_capacity;
    failure *failures; /* In source order. */
    size_t failure_count, failure_capacity;
} variation_parser;

static uint32_t get_text_offset(const mrs_parser *parser)
{
    return (uint32_t)(parser->input->cursor - parser->record->variation_text.bytes);
}

static morris_node get_branch_point(const variation_parser *state)
{
    return state->parser.record->nodes[state->frames[state->frame_count - 1].replaced_node].parent;
}

static void open_variation(variation_parser *state)
{
    mrs_parser *parser = &state->parser;
    if (parser->is_at_variation_start) {
        mrs_set_token_error(parser, "starts a variation, which must follow a turn");
    } else if (!mrs_reserve_array(&state->frames, &state->frame_capacity, state->frame_count + 1)) {
        mrs_set_memory_error(parser);
    } else {
        morris_node first_node = (morris_node)parser->record->node_count;
        state->frames[state->frame_count++] =
            (frame){parser->node, first_node, get_text_offset(parser), state->failure_count};
        parser->node = first_node;
        parser->is_at_variation_start = true;
        mrs_consume_token(parser);
    }
}

static void pop_frame(variation_parser *state)
{
    state->parser.node = state->frames[--state->frame_count].replaced_node;
    state->parser.is_at_variation_start = false;
}

/* Plays `step` at the cursor, and appends a node for it or extends the cursor's unfinished turn. */
[[nodiscard]] static morris_status add_step(morris_record *record, mrs_tree_cursor *cursor,
                                            morris_step step)
{
    const bool extends_turn = mrs_is_turn_unfinished(record, cursor);
    MRS_TRY(morris_game_play_step(cursor->game, step));
    if (extends_turn)
        record->nodes[cursor->node].turn = morris_game_last_turn(cursor->game);
    else
        cursor->node = mrs_append_child(record, cursor->node, step);
    return cursor->node ? MORRIS_OK : MORRIS_E_MEMORY;
}

/* Accepts the same omitted passes and joined removals as mrs_parse_turn() does in the main line. */
static void parse_turn(variation_parser *state)
{
    mrs_parser *parser = &state->parser;
    mrs_tree_cursor *cursor = state->cursor;
    const morris_turn turn = parser->token.turn;
    morris_status status =
        mrs_seek_node(parser->record, cursor,
                      parser->is_at_variation_start ? get_branch_point(state) : parser->node);
    for (unsigned i = 0; !status && i < mrs_get_turn_length(turn); i++) {
        const morris_step step = mrs_get_turn_step(turn, i);
        if (step != morris_step_pass() && mrs_must_pass(cursor->game))
            status = add_step(parser->record, cursor, morris_step_pass());
        if (!status)
            status = add_step(parser->record, cursor, step);
        if (status == MORRIS_E_ILLEGAL)
            mrs_set_illegal_turn_error(parser, cursor->game, step);
    }
    if (status) {
        mrs_set_memory_error(parser); /* Unless the error is already set. */
        return;
    }
    parser->node = cursor->node;
    parser->is_at_variation_start = false;
    mrs_consume_token(parser);
}

/* The first number shows whether the text is an alternative at all. In "1. d6 f4 (2. b4)" it is a
 * continuation, which must not be read as Black's turn. Later numbers are not checked. */
static void parse_move_number(variation_parser *state)
{
    mrs_parser *parser = &state->parser;
    const morris_record *record = parser->record;
    const mrs_token *token = &parser->token;
    if (parser->is_at_variation_start && parser->numbering.turns_per_number != 1 &&
        !parser->implicit_turn_count) {
        size_t ply = record->nodes[get_branch_point(state)].depth + (size_t)record->first_side;
        size_t number = record->first_move_number + ply / 2;
        if (ply % 2 ? !token->is_for_black && token->number == number + 1
                    : token->is_for_black && token->number == number)
            mrs_set_token_error(parser, "numbers the next turn, not an alternative to the last");
    }
    mrs_consume_token(parser);
}

static void parse_token(variation_parser *state)
{
    mrs_parser *parser = &state->parser;
    mrs_peek_next_token(parser);
    if (mrs_resolve_turn_token(parser)) {
        parse_turn(state);
        return;
    }
    switch (parser->token.kind) {
    case MRS_TOKEN_VARIATION_START:
        open_variation(state);
        break;
    case MRS_TOKEN_VARIATION_END:
        if (parser->is_at_variation_start) {
            mrs_set_token_error(parser, "ends a variation that has no turn");
        } else {
            mrs_consume_token(parser);
            pop_frame(state);
        }
        break;
    case MRS_TOKEN_MOVE_NUMBER:
        parse_move_number(state);
        break;
    case MRS_TOKEN_GLYPH:
        mrs_parse_glyph(parser);
        break;
    case MRS_TOKEN_BRACE_COMMENT:
    case MRS_TOKEN_SEMICOLON:
    case MRS_TOKEN_NOTE:
        mrs_parse_comment(parser);
        break;
    case MRS_TOKEN_RESULT: /* The tree has a result only for the main line. */
        mrs_parse_free_text(parser, parser->token.length, false);
        break;
    case MRS_TOKEN_SEPARATOR:
        mrs_consume_token(parser);
        break;
    default:
        if (parser->token.kind == MRS_TOKEN_INTEGER && parser->point_notation == MRS_POINTS_NAMED)
            mrs_consume_token(parser); /* A move number without its dot. */
        else
            mrs_set_unexpected_token_error(parser);
    }
}

/* Removes the innermost open variation from the tree after an error, and keeps its text instead. */
[[nodiscard]] static morris_status discard_variation(variation_parser *state)
{
    mrs_parser *parser = &state->parser;
    morris_record *record = parser->record;
    const frame *failed = &state->frames[state->frame_count - 1];
    const morris_node branch_point = get_branch_point(state);
    mrs_skip_variation(parser);
    MRS_TRY(mrs_seek_node(record, state->cursor, branch_point));
    mrs_clear_annotation(record, (morris_node)record->node_count); /* It may have an intro. */
    while (record->node_count > failed->first_node) {
        morris_node node = (morris_node)--record->node_count;
        mrs_unlink_node(record, node);
        mrs_clear_annotation(record, node);
    }

    state->failure_count = failed->failure_count;
    if (!mrs_reserve_array(&state->failures, &state->failure_capacity, state->failure_count + 1))
        return MORRIS_E_MEMORY;
    morris_node last_child =
        record->nodes[record->nodes[branch_point].first_child].previous_sibling;
    state->failures[state->failure_count++] =
        (failure){last_child, {failed->text_offset, get_text_offset(parser) - failed->text_offset}};
    pop_frame(state);
    if (parser->error)
        mrs_store_warning(state->game_parser, state->warning);
    state->warning = nullptr;
    parser->status = MORRIS_OK;
    return state->game_parser->status;
}

[[nodiscard]] static morris_status parse_variation(variation_parser *state,
                                                   const mrs_pending_variation *pending)
{
    mrs_parser *parser = &state->parser;
    *parser->input =
        mrs_make_memory_input(parser->record->variation_text.bytes + pending->text.offset,
                              pending->text.length, pending->line, pending->column);
    parser->node = pending->node;
    do {
        /* Past the limit of warnings, no time is spent on their messages. */
        parser->error =
            parser->record->warning_count < MRS_MAX_WARNINGS ? &state->warning : nullptr;
        parse_token(state);
        if (parser->status == MORRIS_E_MEMORY)
            return MORRIS_E_MEMORY;
        if (parser->status)
            MRS_TRY(discard_variation(state));
    } while (state->frame_count);
    return MORRIS_OK;
}

[[nodiscard]] static morris_status parse_all_variations(variation_parser *state)
{
    const mrs_reader_state *reader = state->parser.reader;
    morris_record *record = state->parser.record;
    MRS_TRY(mrs_init_cursor(record, state->cursor));
    for (size_t i = 0; i < reader->pending_count; i++)
        MRS_TRY(parse_variation(state, &reader->pending_variations[i]));
    for (size_t i = state->failure_count; i--;)
        if (!mrs_prepend_unchecked_variation(record, state->failures[i].node,
                                             state->failures[i].text))
            return MORRIS_E_MEMORY;
    return MORRIS_OK;
}

void mrs_parse_pending_variations(mrs_parser *parser)
{
    mrs_input_buffer input = {};
    mrs_tree_cursor cursor = {};
    variation_parser state = {.parser = *parser, .game_parser = parser, .cursor = &cursor};
    state.parser.input = &input;
    state.parser.lexer.is_in_variation = true;
    state.parser.has_tags = true; /* Consecutive ";" lines are one comment, as they are written. */
    if (parse_all_variations(&state))
        mrs_set_memory_error(parser);
    morris_error_free(state.warning);
    mrs_destroy_cursor(&cursor);
    free(state.frames);
    free(state.failures);
}
