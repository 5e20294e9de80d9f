/* variant.c: see variant.h. */
#include "record/variant.h"

#include "definition/shipped.h"
#include "rules/option_table.h"

#include <string.h>

static constexpr size_t OVERRIDES_SIZE = 1024;
static constexpr size_t MAX_YAML_DEPTH = 4; /* Of the block collections in a written definition. */

char *mrs_duplicate_definition(const morris_rules *rules)
{
    size_t size = morris_rules_definition(rules, nullptr, 0) + 1;
    char *text = malloc(size);
    if (text)
        morris_rules_definition(rules, text, size);
    return text;
}

/* The Variant tag of a shipped game: its title, unless Sanmill knows it only by another. That one
 * is an alias of the game. */
static const char *get_shipped_title(const morris_rules *rules)
{
    static const char *const sanmill_titles[][2] = {{"One-Time Mill", "Russian Mill"},
                                                    {"Mul Mulan", "Mul-Mulan"}};
    const char *title = morris_rules_title(rules);
    for (size_t i = 0; i < MRS_COUNT_OF(sanmill_titles); i++)
        if (strcmp(title, sanmill_titles[i][0]) == 0)
            return sanmill_titles[i][1];
    return title;
}

/* Sets the title of `rules`, and as overrides their differences from those of `shipped`, the same
 * game as loaded from its shipped text. */
[[nodiscard]] static morris_status
describe_shipped_game(const morris_rules *rules, const morris_rules *shipped, mrs_variant *variant)
{
    char overrides[OVERRIDES_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(overrides, sizeof overrides);
    const bool has_other_hand = memcmp(rules->hand, shipped->base_hand, sizeof rules->hand) != 0;
    if (has_other_hand && rules->hand[0] != rules->hand[1])
        mrs_append_format(&writer, "hand={white: %u, black: %u}", rules->hand[0], rules->hand[1]);
    else if (has_other_hand)
        mrs_append_format(&writer, "hand=%u", rules->hand[0]);
    if (memcmp(&rules->options, &shipped->base_options, sizeof rules->options) != 0) {
        for (const mrs_option *option = mrs_option_table;
             option < mrs_option_table + MRS_OPTION_COUNT; option++) {
            if (mrs_get_option(&rules->options, option) ==
                mrs_get_option(&shipped->base_options, option))
                continue;
            mrs_append_format(&writer, "%s%s=", writer.length ? ", " : "", option->key);
            mrs_write_option_value(&writer, &rules->options, option);
        }
    }
    assert(writer.length < sizeof overrides);
    variant->title = get_shipped_title(rules);
    return mrs_append_text(&variant->overrides, overrides, writer.length);
}

/* Describes `rules` as the shipped game of the same name, if that with some overrides has exactly
 * their `definition`, labels and layout included. Any failure but MORRIS_E_MEMORY means it has not.
 */
[[nodiscard]] static morris_status match_shipped_game(const morris_rules *rules,
                                                      const char *definition, mrs_variant *variant)
{
    const char *name = morris_rules_name(rules);
    morris_rules *shipped = nullptr;
    MRS_TRY(morris_rules_load(name, nullptr, &shipped, nullptr));
    morris_status status = describe_shipped_game(rules, shipped, variant);
    morris_rules_free(shipped);
    MRS_TRY(status);

    MRS_TRY(morris_rules_load(name, variant->overrides.bytes, &shipped, nullptr));
    char *shipped_definition = mrs_duplicate_definition(shipped);
    morris_rules_free(shipped);
    if (!shipped_definition)
        return MORRIS_E_MEMORY;
    bool matches = strcmp(shipped_definition, definition) == 0;
    free(shipped_definition);
    return matches ? MORRIS_OK : MORRIS_E_MISMATCH;
}

/* A tag holds one line, so this converts block YAML, indented by two spaces, to flow YAML. */
static void write_flow_yaml(mrs_string_writer *writer, const char *line)
{
    char closing_brackets[MAX_YAML_DEPTH];
    size_t depth = 0;
    while (*line) {
        size_t indent = strspn(line, " ");
        bool is_list_item = line[indent] == '-';
        for (; depth > indent / 2 + 1; depth--)
            mrs_append_char(writer, closing_brackets[depth - 1]);
        if (depth > indent / 2 || depth == MAX_YAML_DEPTH) {
            mrs_append_string(writer, ", ");
        } else {
            mrs_append_string(writer, depth ? " " : "");
            mrs_append_char(writer, is_list_item ? '[' : '{');
            closing_brackets[depth++] = is_list_item ? ']' : '}';
        }
        line += indent + (is_list_item ? 2 : 0);
        size_t length = strcspn(line, "\n");
        mrs_append_bytes(writer, line, length);
        line += length + 1;
    }
    while (depth)
        mrs_append_char(writer, closing_brackets[--depth]);
}

[[nodiscard]] static morris_status
describe_custom_game(const morris_rules *rules, const char *definition, mrs_variant *variant)
{
    /* A program that ignores the Definition tag must not mistake the game for a shipped one. */
    const char *title = morris_rules_title(rules);
    bool has_usable_title = *title && !strpbrk(title, "\r\n") && !mrs_find_shipped_game(title);
    mrs_clear_text(&variant->overrides);
    variant->title = has_usable_title ? title : "Custom";

    mrs_string_writer writer = mrs_make_string_writer(nullptr, 0);
    write_flow_yaml(&writer, definition);
    size_t size = writer.length + 1;
    variant->definition =
        (mrs_string_buffer){malloc(size), (uint32_t)writer.length, .capacity = size & INT32_MAX};
    writer = mrs_make_string_writer(variant->definition.bytes, size);
    write_flow_yaml(&writer, definition);
    return variant->definition.bytes ? MORRIS_OK : MORRIS_E_MEMORY;
}

[[nodiscard]] static morris_status describe_parsed_rules(const morris_rules *rules,
                                                         mrs_variant *variant)
{
    char *definition = mrs_duplicate_definition(rules);
    if (!definition)
        return MORRIS_E_MEMORY;
    morris_status status = match_shipped_game(rules, definition, variant);
    if (status && status != MORRIS_E_MEMORY)
        status = describe_custom_game(rules, definition, variant);
    free(definition);
    return status;
}

/* Copies `source` to `storage`, which the result does not own. */
static mrs_string_buffer pack_text(char *storage, const mrs_string_buffer *source)
{
    memcpy(storage, mrs_get_text(source), source->length + 1);
    return (mrs_string_buffer){storage, source->length, .is_arena_owned = true};
}

/* describe_parsed_rules() into a single allocation, so that the rules can free it without depending
 * on this module. Returns null if memory ran out. */
static mrs_variant *create_packed_variant(const morris_rules *rules)
{
    mrs_variant variant = {};
    mrs_variant *packed = nullptr;
    if (!describe_parsed_rules(rules, &variant))
        packed = malloc(sizeof *packed + variant.overrides.length + variant.definition.length + 2);
    if (packed) {
        char *storage = (char *)(packed + 1);
        packed->title = variant.title;
        packed->overrides = pack_text(storage, &variant.overrides);
        packed->definition = pack_text(storage + variant.overrides.length + 1, &variant.definition);
    }
    mrs_destroy_variant(&variant);
    return packed;
}

morris_status mrs_describe_rules(const morris_rules *rules, mrs_variant *variant)
{
    if (rules->is_shipped)
        return describe_shipped_game(rules, rules, variant);
    /* Writing the definition takes a hundred times as long as creating a record, so the rules cache
     * the result. Threads that race compute equal results, and all but the first discard theirs. */
    _Atomic(void *) *cache = &((morris_rules *)rules)->record_tags;
    void *cached = atomic_load(cache);
    if (!cached) {
        mrs_variant *packed = create_packed_variant(rules);
        if (!packed)
            return MORRIS_E_MEMORY;
        if (atomic_compare_exchange_strong(cache, &cached, packed))
            cached = packed;
        else
            free(packed);
    }
    return mrs_copy_variant(variant, cached) ? MORRIS_OK : MORRIS_E_MEMORY;
}

bool mrs_copy_variant(mrs_variant *variant, const mrs_variant *source)
{
    variant->title = source->title;
    return mrs_copy_text(&variant->overrides, &source->overrides) &&
           mrs_copy_text(&variant->definition, &source->definition);
}

void mrs_destroy_variant(mrs_variant *variant)
{
    mrs_clear_text(&variant->overrides);
    mrs_clear_text(&variant->definition);
    variant->title = nullptr;
}
