/* tags.c: see tags.h. It also has the public functions for tags. */
#include "record/tags.h"

#include "base/array.h"
#include "base/numeric.h"
#include "game/game.h"
#include "position/fen.h"

#include <stdio.h>
#include <string.h>

const char mrs_tag_names[MRS_TAG_OTHER][MRS_KNOWN_TAG_NAME_SIZE] = {
    "Event",   "Site",      "Date",       "Round", "White", "Black",    "Result",
    "Variant", "Overrides", "Definition", "SetUp", "FEN",   "PlyCount", "Termination"};

mrs_tag_kind mrs_classify_tag(const char *name, size_t length)
{
    if (!length || length >= MRS_KNOWN_TAG_NAME_SIZE)
        return MRS_TAG_OTHER;
    for (mrs_tag_kind kind = 0; kind < MRS_TAG_OTHER; kind++) {
        /* The first letter and the length reject most names without a call. */
        const char *known = mrs_tag_names[kind];
        if ((*name | ' ') == (*known | ' ') && known[length - 1] && !known[length] &&
            (memcmp(name, known, length) == 0 || mrs_equals_ignore_case(name, length, known)))
            return kind;
    }
    return MRS_TAG_OTHER;
}

mrs_tag *mrs_find_tag(const morris_record *record, mrs_tag_kind kind, const char *name,
                      size_t length)
{
    if (!mrs_test_bit(record->tag_kind_mask, kind))
        return nullptr;
    for (size_t i = 0; i < record->tag_count; i++) {
        mrs_tag *tag = &record->tags[i];
        if (tag->kind == kind &&
            (kind != MRS_TAG_OTHER ||
             (tag->name.length == length && mrs_equals_ignore_case(name, length, tag->name.bytes))))
            return tag;
    }
    return nullptr;
}

const char *mrs_get_tag_name(const mrs_tag *tag)
{
    return tag->kind == MRS_TAG_OTHER ? tag->name.bytes : mrs_tag_names[tag->kind];
}

const char *mrs_get_tag_value(const morris_record *record, mrs_tag_kind kind)
{
    const mrs_tag *tag = mrs_find_tag(record, kind, "", 0);
    return tag ? mrs_get_text(&tag->value) : "";
}

static size_t count_other_tags(const morris_record *record)
{
    size_t count = 0;
    for (size_t i = 0; i < record->tag_count; i++)
        count += record->tags[i].kind == MRS_TAG_OTHER;
    return count;
}

morris_status mrs_append_tag(morris_record *record, mrs_tag_kind kind, const char *name,
                             size_t length, mrs_string_buffer *value)
{
    if (kind == MRS_TAG_OTHER && record->tag_count >= MRS_MAX_OTHER_TAGS &&
        count_other_tags(record) == MRS_MAX_OTHER_TAGS)
        return MORRIS_E_LIMIT;
    /* The first allocation holds all the known tags. */
    size_t min_capacity = mrs_max(record->tag_count + 1, (size_t)MRS_TAG_OTHER);
    if (!mrs_reserve_array(&record->tags, &record->tag_capacity, min_capacity))
        return MORRIS_E_MEMORY;
    mrs_tag tag = {.kind = kind, .value = *value};
    if (kind == MRS_TAG_OTHER)
        MRS_TRY(mrs_append_text(&tag.name, name, length));
    record->tags[record->tag_count++] = tag;
    record->tag_kind_mask |= 1U << kind;
    *value = (mrs_string_buffer){};
    return MORRIS_OK;
}

void mrs_remove_tag(morris_record *record, mrs_tag_kind kind, const char *name)
{
    mrs_tag *tag = mrs_find_tag(record, kind, name, strlen(name));
    if (!tag)
        return;
    mrs_clear_text(&tag->name);
    mrs_clear_text(&tag->value);
    record->tag_count--;
    memmove(tag, tag + 1, (size_t)(record->tags + record->tag_count - tag) * sizeof *tag);
}

/* Adds or changes a tag, or removes it if `value` is null. */
[[nodiscard]] static morris_status set_tag(morris_record *record, mrs_tag_kind kind,
                                           const char *name, const char *value)
{
    if (!value) {
        mrs_remove_tag(record, kind, name);
        return MORRIS_OK;
    }
    mrs_string_buffer copy = {};
    MRS_TRY(mrs_append_text(&copy, value, strlen(value)));
    mrs_tag *tag = mrs_find_tag(record, kind, name, strlen(name));
    if (tag) {
        mrs_clear_text(&tag->value);
        tag->value = copy;
        return MORRIS_OK;
    }
    morris_status status = mrs_append_tag(record, kind, name, strlen(name), &copy);
    mrs_clear_text(&copy);
    return status;
}

const char *mrs_derive_tag(const morris_record *record, mrs_tag_kind kind,
                           char scratch[MRS_DERIVED_TAG_SIZE])
{
    const morris_game *game = mrs_get_main_game(record);
    const char *fen = nullptr;
    switch (kind) {
    case MRS_TAG_RESULT:
        return mrs_get_result_text(morris_game_outcome(game));
    case MRS_TAG_VARIANT:
        return record->variant.title;
    case MRS_TAG_OVERRIDES:
        return record->variant.overrides.bytes;
    case MRS_TAG_DEFINITION:
        return record->variant.definition.bytes;
    case MRS_TAG_PLY_COUNT: /* As in Sanmill, a removal is counted separately from its move. */
        (void)snprintf(scratch, MRS_DERIVED_TAG_SIZE, "%zu",
                       morris_game_played_steps(game, nullptr, 0));
        return scratch;
    default:
        fen = mrs_get_tag_value(record, MRS_TAG_FEN);
        return !*fen ? nullptr : kind == MRS_TAG_SETUP ? "1" : fen;
    }
}

bool mrs_is_time_termination(const char *value)
{
    /* PGN has "time forfeit"; game servers also write "timeout" and "Ada won on time". */
    static const char *const values[] = {"time forfeit", "time", "timeout", "time out"};
    static const char suffix[] = "on time";
    constexpr size_t SUFFIX_LENGTH = sizeof suffix - 1;
    size_t length = strlen(value);
    for (size_t i = 0; i < MRS_COUNT_OF(values); i++)
        if (mrs_equals_ignore_case(value, length, values[i]))
            return true;
    return length >= SUFFIX_LENGTH &&
           mrs_equals_ignore_case(value + length - SUFFIX_LENGTH, SUFFIX_LENGTH, suffix);
}

const char *mrs_derive_termination(const morris_record *record)
{
    const mrs_tag *tag = mrs_find_tag(record, MRS_TAG_TERMINATION, "", 0);
    const char *value = tag ? mrs_get_text(&tag->value) : nullptr;
    if (morris_game_ending(mrs_get_main_game(record)) != MORRIS_ENDING_TIME_FORFEIT)
        return value;
    return value && mrs_is_time_termination(value) ? value : "time forfeit";
}

morris_status mrs_update_fen_tag(morris_record *record)
{
    const morris_game *game = mrs_get_main_game(record);
    const morris_rules *rules = morris_game_rules(game);
    const mrs_position start = mrs_make_start_position(rules, MORRIS_WHITE);
    const mrs_position *first = mrs_get_first_position(game);
    if (mrs_is_same_position(first, &start) && first->quiet_turns == start.quiet_turns)
        return set_tag(record, MRS_TAG_FEN, "", nullptr);
    char fen[MRS_MAX_POSITION_TEXT_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(fen, sizeof fen);
    mrs_write_fen(rules, first, record->first_move_number, &writer);
    return set_tag(record, MRS_TAG_FEN, "", fen);
}

morris_status mrs_update_derived_tags(morris_record *record)
{
    MRS_TRY(mrs_update_fen_tag(record));
    for (mrs_tag_kind kind = MRS_TAG_RESULT; mrs_is_derived_tag(kind); kind++) {
        char scratch[MRS_DERIVED_TAG_SIZE];
        MRS_TRY(set_tag(record, kind, "", mrs_derive_tag(record, kind, scratch)));
    }
    return set_tag(record, MRS_TAG_TERMINATION, "", mrs_derive_termination(record));
}

morris_status mrs_copy_tags(morris_record *record, const morris_record *source)
{
    for (size_t i = 0; i < source->tag_count; i++) {
        const mrs_tag *tag = &source->tags[i];
        MRS_TRY(set_tag(record, tag->kind, mrs_get_text(&tag->name), mrs_get_text(&tag->value)));
    }
    return MORRIS_OK;
}

void mrs_destroy_tags(morris_record *record)
{
    for (size_t i = 0; i < record->tag_count; i++) {
        mrs_clear_text(&record->tags[i].name);
        mrs_clear_text(&record->tags[i].value);
    }
    free(record->tags);
}

size_t morris_record_tag_count(const morris_record *record)
{
    return record ? record->tag_count : 0;
}

size_t morris_record_tag_name(const morris_record *record, size_t index, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    if (index < morris_record_tag_count(record))
        mrs_append_string(&writer, mrs_get_tag_name(&record->tags[index]));
    return writer.length;
}

size_t morris_record_tag(const morris_record *record, const char *name, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    if (!record || !name)
        return 0;
    size_t length = strlen(name);
    const mrs_tag *tag = mrs_find_tag(record, mrs_classify_tag(name, length), name, length);
    if (!tag)
        return 0;
    char scratch[MRS_DERIVED_TAG_SIZE];
    bool is_stale =
        record->has_edited_game && (tag->kind == MRS_TAG_RESULT || tag->kind == MRS_TAG_PLY_COUNT);
    mrs_append_string(&writer, is_stale ? mrs_derive_tag(record, tag->kind, scratch)
                                        : mrs_get_text(&tag->value));
    return writer.length;
}

static bool is_tag_name(const char *name)
{
    size_t length = 0;
    while (mrs_is_tag_name_character(name[length]))
        length++;
    return !name[length] && length <= MRS_MAX_TAG_NAME_LENGTH &&
           (mrs_is_letter(*name) || mrs_is_digit(*name));
}

morris_status morris_record_set_tag(morris_record *record, const char *name, const char *value,
                                    morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, record);
    MRS_REQUIRE_NON_NULL(error, name);
    if (!is_tag_name(name))
        return mrs_fail(error, MORRIS_E_ARGUMENT,
                        "name \"%.*s\" is not a tag name: use up to %zu ASCII letters, digits and "
                        "underscores, starting with a letter or digit",
                        mrs_clamp_token_length(strlen(name)), name, MRS_MAX_TAG_NAME_LENGTH);
    mrs_tag_kind kind = mrs_classify_tag(name, strlen(name));
    if (mrs_is_derived_tag(kind))
        return mrs_fail(error, MORRIS_E_ARGUMENT,
                        "the %s tag is derived from the record's game, and cannot be set",
                        mrs_tag_names[kind]);
    if (value && strpbrk(value, "\r\n"))
        return mrs_fail(error, MORRIS_E_ARGUMENT, "the value of the %s tag has a line break", name);
    morris_status status = set_tag(record, kind, name, value);
    if (status == MORRIS_E_LIMIT)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "cannot set the %s tag: a record holds at most %zu other tags, and a value "
                        "at most 16 MiB",
                        name, MRS_MAX_OTHER_TAGS);
    return status ? mrs_fail_memory(error) : MORRIS_OK;
}
