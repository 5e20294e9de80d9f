/* values.c: reads lists, mappings, choices and numbers from nodes. */
#include "definition/values.h"

#include "base/text.h"
#include "definition/suggest.h"

#include <string.h>

constexpr size_t LIST_SIZE = 1024; /* Of a list of choices in a message. */

const char *const mrs_side_keys[3] = {"white", "black", nullptr};

bool mrs_is_scalar_equal(const mrs_node *node, const char *text)
{
    return node->kind == MRS_NODE_SCALAR &&
           mrs_equals_ignore_case(node->location.token, node->location.length, text);
}

bool mrs_is_absent(const mrs_node *node)
{
    return !node ||
           (!node->is_quoted && (mrs_is_scalar_equal(node, "") || mrs_is_scalar_equal(node, "~") ||
                                 mrs_is_scalar_equal(node, "null")));
}

void mrs_set_mismatch_error(const mrs_node *node, const char *subject, const char *expected,
                            morris_error **error)
{
    if (node->kind != MRS_NODE_SCALAR)
        (void)mrs_fail_definition(error, node, "%s must be %s, not a %s", subject, expected,
                                  node->kind == MRS_NODE_LIST ? "list" : "mapping");
    else if (!node->location.length)
        (void)mrs_fail_definition(error, node, "%s is empty; it must be %s", subject, expected);
    else
        (void)mrs_fail_definition(error, node, "%s must be %s, not \"%.*s\"", subject, expected,
                                  MRS_SCALAR_TEXT(node));
}

morris_status mrs_read_list(const mrs_node *node, const char *subject, const mrs_node **first,
                            morris_error **error)
{
    *first = nullptr;
    if (mrs_is_absent(node))
        return MORRIS_OK;
    if (node->kind != MRS_NODE_LIST)
        return mrs_fail_mismatch(node, subject, "a list, in brackets and with commas", error);
    *first = node->first;
    return MORRIS_OK;
}

size_t mrs_count_items(const mrs_node *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

/* Writes "a, b or c" to `list`, which has LIST_SIZE bytes. */
static void join_choices(char *list, const char *const *choices, size_t count)
{
    mrs_string_writer writer = mrs_make_string_writer(list, LIST_SIZE);
    for (size_t i = 0; i < count; i++) {
        if (i)
            mrs_append_string(&writer, i + 1 < count ? ", " : " or ");
        mrs_append_string(&writer, choices[i]);
    }
}

/* The arguments of mrs_read_mapping(). */
typedef struct mapping_reader {
    const char *key_noun;
    const char *const *keys;
    size_t count;
    const mrs_node **values;
    morris_error **error;
} mapping_reader;

static morris_status fail_unknown_key(const mapping_reader *reader, const mrs_node *key)
{
    if (key->kind != MRS_NODE_SCALAR)
        return mrs_fail_mismatch(key, "a key", "a name", reader->error);
    mrs_suggestion suggestion = mrs_make_suggestion(key->location.token, key->location.length);
    for (size_t i = 0; i < reader->count; i++)
        mrs_add_candidate(&suggestion, reader->keys[i], strlen(reader->keys[i]), reader->keys[i]);
    if (mrs_get_close_match(&suggestion))
        return mrs_fail_definition(reader->error, key, "unknown %s \"%.*s\"; did you mean \"%s\"?",
                                   reader->key_noun, MRS_SCALAR_TEXT(key), suggestion.best);
    char list[LIST_SIZE];
    join_choices(list, reader->keys, reader->count);
    return mrs_fail_definition(reader->error, key,
                               "unknown %s \"%.*s\"; the nearest is \"%s\", out of %s",
                               reader->key_noun, MRS_SCALAR_TEXT(key), suggestion.best, list);
}

/* Sets only the values that are still null, so that a mapping's own keys take precedence over
 * those that it merges with "<<". MRS_MAX_NESTING bounds the recursion. */
static morris_status read_pairs(const mapping_reader *reader, const mrs_node *mapping,
                                const char *subject)
{
    if (mapping->kind != MRS_NODE_MAPPING)
        return mrs_fail_mismatch(mapping, subject, "a mapping of \"key: value\" pairs",
                                 reader->error);
    const mrs_node *merged = nullptr;
    uint64_t seen_keys = 0;
    for (const mrs_node *key = mapping->first; key; key = key->next->next) {
        if (!merged && mrs_is_scalar_equal(key, "<<")) {
            merged = key->next;
            continue;
        }
        size_t index = 0;
        while (index < reader->count && !mrs_is_scalar_equal(key, reader->keys[index]))
            index++;
        if (index == reader->count)
            return fail_unknown_key(reader, key);
        if (seen_keys >> index & 1)
            return mrs_fail_definition(reader->error, key, "the %s \"%.*s\" appears twice",
                                       reader->key_noun, MRS_SCALAR_TEXT(key));
        seen_keys |= (uint64_t)1 << index;
        if (!reader->values[index])
            reader->values[index] = key->next;
    }
    if (merged && merged->kind != MRS_NODE_LIST)
        return read_pairs(reader, merged, "\"<<\"");
    for (const mrs_node *item = merged ? merged->first : nullptr; item; item = item->next)
        MRS_TRY(read_pairs(reader, item, "\"<<\""));
    return MORRIS_OK;
}

morris_status mrs_read_mapping(const mrs_node *node, const char *subject, const char *key_noun,
                               const char *const *keys, size_t key_count, const mrs_node **values,
                               morris_error **error)
{
    assert(key_count <= 64);
    const mapping_reader reader = {key_noun, keys, key_count, values, error};
    return mrs_is_absent(node) ? MORRIS_OK : read_pairs(&reader, node, subject);
}

morris_status mrs_read_sides(const mrs_node *node, const char *subject, const mrs_node *values[2],
                             morris_error **error)
{
    if (!mrs_is_absent(node) && node->kind != MRS_NODE_MAPPING)
        return mrs_fail_mismatch(node, subject, "a mapping such as {white: [...], black: [...]}",
                                 error);
    return mrs_read_mapping(node, subject, "side", mrs_side_keys, 2, values, error);
}

/* YAML 1.1 has three spellings of each boolean. */
static bool matches_choice(const mrs_node *node, const char *text)
{
    if (strcmp(text, "true") == 0 &&
        (mrs_is_scalar_equal(node, "yes") || mrs_is_scalar_equal(node, "on")))
        return true;
    if (strcmp(text, "false") == 0 &&
        (mrs_is_scalar_equal(node, "no") || mrs_is_scalar_equal(node, "off")))
        return true;
    return mrs_is_scalar_equal(node, text);
}

morris_status mrs_read_choice(const mrs_node *node, const char *subject, const char *const *choices,
                              uint32_t *index, morris_error **error)
{
    uint32_t count = 0;
    for (; choices[count]; count++)
        if (matches_choice(node, choices[count])) {
            *index = count;
            return MORRIS_OK;
        }
    char list[LIST_SIZE];
    join_choices(list, choices, count);
    return mrs_fail_mismatch(node, subject, list, error);
}

morris_status mrs_read_count(const mrs_node *node, const char *subject, uint32_t max,
                             uint32_t *count, morris_error **error)
{
    const mrs_source_location *digits = &node->location;
    if (!digits->length || strspn(digits->token, "0123456789") != digits->length)
        return mrs_fail_mismatch(node, subject, "a whole number, 0 or more", error);
    if (!mrs_parse_uint(digits->token, digits->length, max, count))
        return mrs_fail_limit(error, node, "%s is %.*s; the limit is %u", subject,
                              MRS_SCALAR_TEXT(node), max);
    return MORRIS_OK;
}
