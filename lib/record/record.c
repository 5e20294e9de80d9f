/* record.c: creates, copies and frees records, and gets and replaces their main line. */
#include "record/record.h"

#include "base/array.h"
#include "game/game.h"
#include "record/annotation.h"
#include "record/tags.h"
#include "record/tree.h"

#include <string.h>

typedef morris_status initializer(morris_record *record, const void *source);

/* Allocates a zeroed record and calls `initialize` on it. Frees it again if that fails. */
[[nodiscard]] static morris_status create_record(initializer *initialize, const void *source,
                                                 morris_record **out)
{
    if (out)
        *out = nullptr;
    if (!source || !out)
        return MORRIS_E_ARGUMENT;
    morris_record *record = calloc(1, sizeof *record);
    morris_status status = record ? initialize(record, source) : MORRIS_E_MEMORY;
    if (status)
        morris_record_free(record);
    else
        *out = record;
    return status;
}

[[nodiscard]] static morris_status init_from_game(morris_record *record, const void *game)
{
    record->first_move_number = 1;
    MRS_TRY(morris_game_copy(game, &record->main_cursor.game));
    MRS_TRY(mrs_build_main_line(record));
    MRS_TRY(mrs_describe_rules(morris_game_rules(game), &record->variant));
    return mrs_update_derived_tags(record);
}

morris_status morris_record_new(const morris_game *game, morris_record **out)
{
    return create_record(init_from_game, game, out);
}

[[nodiscard]] static bool copy_warnings(morris_record *record, const morris_record *source)
{
    if (!mrs_reserve_array(&record->warnings, &record->warning_capacity, source->warning_count))
        return false;
    for (size_t i = 0; i < source->warning_count; i++) {
        size_t size = sizeof(morris_error) + strlen(source->warnings[i]->message) + 1;
        morris_error *copy = malloc(size);
        if (!copy)
            return false;
        record->warnings[record->warning_count++] = memcpy(copy, source->warnings[i], size);
    }
    return true;
}

[[nodiscard]] static morris_status init_from_record(morris_record *record, const void *original)
{
    const morris_record *source = original;
    size_t main_node_count = mrs_get_main_line_length(source) + 1;
    if (!mrs_reserve_array(&record->nodes, &record->node_capacity, source->node_count) ||
        !mrs_reserve_array(&record->main_line, &record->main_line_capacity, main_node_count) ||
        !mrs_copy_annotations(record, source) || !copy_warnings(record, source) ||
        !mrs_copy_variant(&record->variant, &source->variant))
        return MORRIS_E_MEMORY;
    memcpy(record->nodes, source->nodes, source->node_count * sizeof *source->nodes);
    memcpy(record->main_line, source->main_line, main_node_count * sizeof *source->main_line);
    record->node_count = source->node_count;
    record->main_cursor.node = source->main_cursor.node;
    record->first_move_number = source->first_move_number;
    record->first_side = source->first_side;
    record->has_edited_variations = source->has_edited_variations;
    record->has_edited_game = source->has_edited_game;
    MRS_TRY(morris_game_copy(mrs_get_main_game(source), &record->main_cursor.game));
    return mrs_copy_tags(record, source);
}

morris_status morris_record_copy(const morris_record *record, morris_record **out)
{
    return create_record(init_from_record, record, out);
}

void morris_record_free(morris_record *record)
{
    if (!record)
        return;
    for (size_t i = 0; i < record->warning_count; i++)
        morris_error_free(record->warnings[i]);
    free(record->warnings);
    free(record->nodes);
    free(record->main_line);
    mrs_destroy_variant(&record->variant);
    mrs_destroy_cursor(&record->main_cursor);
    mrs_destroy_cursor(&record->edit_cursor);
    mrs_destroy_tags(record);
    mrs_destroy_annotations(record);
    mrs_destroy_string_arena(&record->arena);
    free(record);
}

/* Whether the same turns lead to the same positions in both games. */
static bool have_same_start(const morris_game *first, const morris_game *second)
{
    char positions[2][MRS_MAX_POSITION_TEXT_SIZE];
    morris_game_first_position(first, positions[0], sizeof positions[0]);
    morris_game_first_position(second, positions[1], sizeof positions[1]);
    return strcmp(positions[0], positions[1]) == 0 &&
           morris_rules_value_fingerprint(morris_game_rules(first)) ==
               morris_rules_value_fingerprint(morris_game_rules(second));
}

/* The number of leading turns that the main lines of `record` and `replacement` share. An
 * unfinished last turn of `record` matches any turn with the same first step. */
static size_t count_common_turns(const morris_record *record, const morris_record *replacement)
{
    for (size_t count = 0;; count++) {
        morris_node old_node = mrs_get_turn_node(record, count);
        morris_node new_node = mrs_get_turn_node(replacement, count);
        if (!old_node || !new_node)
            return count;
        morris_turn old_turn = record->nodes[old_node].turn;
        morris_turn new_turn = replacement->nodes[new_node].turn;
        if (old_turn != new_turn)
            return count + (old_node == record->main_cursor.node &&
                            mrs_is_turn_unfinished(record, &record->main_cursor) &&
                            mrs_get_turn_step(old_turn, 0) == mrs_get_turn_step(new_turn, 0));
    }
}

/* Gives `record` the main line of `replacement`, a new record, and takes over that one's game and
 * variant. On failure `record` can only be freed. */
[[nodiscard]] static morris_status replace_main_line(morris_record *record,
                                                     morris_record *replacement)
{
    const morris_game *game = mrs_get_main_game(replacement);
    const size_t length = mrs_get_main_line_length(replacement);
    size_t common_count = 0;
    if (have_same_start(mrs_get_main_game(record), game))
        common_count = count_common_turns(record, replacement);
    else
        record->first_move_number = 1;
    if (!mrs_reserve_array(&record->main_line, &record->main_line_capacity, length + 1))
        return MORRIS_E_MEMORY;

    morris_node node = record->main_line[common_count];
    while (record->nodes[node].first_child)
        mrs_delete_subtree(record, record->nodes[node].first_child);
    record->nodes[node].turn = replacement->nodes[replacement->main_line[common_count]].turn;
    record->nodes[node].ending = MORRIS_ENDING_NONE;
    for (size_t depth = common_count + 1; depth <= length; depth++) {
        morris_turn turn = replacement->nodes[replacement->main_line[depth]].turn;
        node = record->main_line[depth] = mrs_append_child(record, node, turn);
        if (!node)
            return MORRIS_E_MEMORY;
    }
    mrs_store_ending(&record->nodes[node], game);
    if (morris_game_ending(mrs_get_main_game(record)) == MORRIS_ENDING_TIME_FORFEIT &&
        morris_game_ending(game) != MORRIS_ENDING_TIME_FORFEIT)
        mrs_remove_tag(record, MRS_TAG_TERMINATION, "");

    mrs_destroy_cursor(&record->main_cursor);
    mrs_destroy_variant(&record->variant);
    record->main_cursor = (mrs_tree_cursor){.game = mrs_get_main_game(replacement), .node = node};
    record->variant = replacement->variant;
    record->first_side = replacement->first_side;
    replacement->main_cursor.game = nullptr;
    replacement->variant = (mrs_variant){};
    return mrs_update_derived_tags(record);
}

morris_status morris_record_set_game(morris_record *record, const morris_game *game)
{
    /* The work is done on a copy, so that a failure leaves `record` unchanged. */
    morris_record *copy = nullptr;
    morris_record *replacement = nullptr;
    MRS_TRY(morris_record_copy(record, &copy));
    morris_status status = morris_record_new(game, &replacement);
    if (!status)
        status = replace_main_line(copy, replacement);
    if (!status) {
        morris_record old = *record;
        *record = *copy;
        *copy = old;
    }
    morris_record_free(replacement);
    morris_record_free(copy);
    return status;
}

const morris_game *morris_record_game(const morris_record *record)
{
    return record ? mrs_get_main_game(record) : nullptr;
}

morris_status morris_record_game_at(const morris_record *record, size_t turn_count,
                                    morris_game **out)
{
    return morris_node_create_game(record, morris_record_get_node(record, turn_count), out);
}

size_t morris_record_turns(const morris_record *record, morris_turn *turns, size_t capacity)
{
    size_t count = mrs_get_main_line_length(record);
    for (size_t i = 0; turns && i < count && i < capacity; i++)
        turns[i] = record->nodes[record->main_line[i + 1]].turn;
    return count;
}

const char *morris_record_result(const morris_record *record)
{
    return record ? mrs_get_result_text(morris_game_outcome(mrs_get_main_game(record))) : "";
}

const morris_error *morris_record_get_warning(const morris_record *record, size_t index)
{
    return record && index < record->warning_count ? record->warnings[index] : nullptr;
}
