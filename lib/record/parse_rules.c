/* parse_rules.c: chooses the rules and the first position of the game being parsed, and changes
 * those rules where the record shows that its players had others. */
#include "game/game.h"
#include "position/setup.h"
#include "record/parser.h"
#include "record/tags.h"
#include "rules/predicates.h"

#include <stdio.h>

/* Sets the error `cause` of the tag of that `kind`, and frees `cause`. */
static void set_tag_error(mrs_parser *parser, mrs_tag_kind kind, morris_error *cause)
{
    char prefix[64] = "";
    if (kind != MRS_TAG_VARIANT)
        (void)snprintf(prefix, sizeof prefix, "in the %s tag: ", mrs_tag_names[kind]);
    mrs_source_location location = mrs_get_tag_location(parser, kind);
    mrs_wrap_error(parser, &location, prefix, cause, "");
}

/* Makes `game`, which has the rules of `entry`, the record's game. */
static void adopt_game(mrs_parser *parser, mrs_rules_entry *entry, morris_game *game)
{
    morris_record *record = parser->record;
    mrs_destroy_variant(&record->variant);
    morris_game_free(record->main_cursor.game);
    record->main_cursor.game = game;
    parser->lexer.rules = entry->rules;
    const mrs_variant *variant = mrs_ensure_variant(entry);
    if (!variant || !mrs_copy_variant(&record->variant, variant))
        mrs_set_memory_error(parser);
}

void mrs_begin_game(mrs_parser *parser)
{
    if (parser->status)
        return;
    morris_record *record = parser->record;
    mrs_rules_cache *cache = &parser->reader->rules_cache;
    mrs_rules_entry *entry = &cache->fallback;
    mrs_tag_kind error_tag = MRS_TAG_VARIANT;
    morris_error *cause = nullptr;
    if (!parser->reader->forces_rules &&
        mrs_find_record_rules(cache, record, &entry, &error_tag, &cause)) {
        set_tag_error(parser, error_tag, cause);
        return;
    }

    const char *fen = mrs_get_tag_value(record, MRS_TAG_FEN);
    mrs_position first = mrs_make_start_position(entry->rules, MORRIS_WHITE);
    morris_game *game = nullptr;
    parser->has_setup = *fen;
    if (!*fen && strcmp(mrs_get_tag_value(record, MRS_TAG_SETUP), "1") == 0) {
        mrs_source_location location = mrs_get_tag_location(parser, MRS_TAG_SETUP);
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location,
                            "the SetUp tag is 1, but there is no FEN tag");
    } else if (*fen && mrs_parse_position(entry->rules, fen, strlen(fen), &first,
                                          &record->first_move_number, &cause)) {
        set_tag_error(parser, MRS_TAG_FEN, cause);
    } else if (mrs_create_game(entry->rules, &first, &game)) {
        mrs_set_memory_error(parser);
    } else {
        adopt_game(parser, entry, game);
    }
}

/* Creates in `out` a game with `rules` and the steps of `game`. The caller frees it in any case.
 * `drops_state` receives whether the first position had state that `rules` do not use. */
[[nodiscard]] static morris_status replay_game(const morris_game *game, const morris_rules *rules,
                                               morris_game **out, bool *drops_state)
{
    mrs_setup setup = mrs_describe_position(mrs_get_first_position(game));
    *drops_state = false;
    if (!rules->options.quiet_limit) {
        *drops_state |= setup.quiet_turns > 0;
        setup.quiet_turns = 0;
    }
    if (!mrs_has_no_return(rules)) {
        *drops_state |= setup.reverse_moves[0] || setup.reverse_moves[1];
        setup.reverse_moves[0] = setup.reverse_moves[1] = 0;
    }
    mrs_position first;
    MRS_TRY(mrs_build_position(rules, &setup, nullptr, &first, nullptr));
    MRS_TRY(mrs_create_game(rules, &first, out));
    for (uint32_t index = MRS_FIRST_ENTRY + 1; index <= game->top; index++)
        MRS_TRY(morris_game_play_step(*out, game->entries[index].step));
    return MORRIS_OK;
}

void mrs_override_rules(mrs_parser *parser, const char *overrides)
{
    mrs_rules_entry *entry = nullptr;
    morris_game *game = nullptr;
    bool drops_state = false;
    morris_status status = mrs_find_overridden_rules(
        &parser->reader->rules_cache, parser->lexer.rules, overrides, &entry, nullptr);
    if (!status)
        status = replay_game(mrs_get_main_game(parser->record), entry->rules, &game, &drops_state);
    if (status) {
        morris_game_free(game);
        mrs_set_parse_error(parser, status, nullptr, "cannot be read with %s", overrides);
        return;
    }
    adopt_game(parser, entry, game);
    if (drops_state && mrs_update_fen_tag(parser->record))
        mrs_set_memory_error(parser);
}

void mrs_disable_draw_rules(mrs_parser *parser)
{
    while (!parser->status) {
        morris_ending ending = morris_game_ending(mrs_get_main_game(parser->record));
        if (ending != MORRIS_ENDING_REPETITION && ending != MORRIS_ENDING_QUIET_LIMIT)
            return;
        mrs_override_rules(parser,
                           ending == MORRIS_ENDING_REPETITION ? "repetition=0" : "quiet_limit=0");
    }
}
