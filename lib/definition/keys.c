/* keys.c: finds the value of each top-level key, following `extends` to the shipped games. */
#include "definition/keys.h"

#include "definition/grid.h"
#include "definition/shipped.h"

#include <string.h>

/* Reads the mapping `root`, which may have the keys from `first_key` on. */
static morris_status read_values(const mrs_node *root, unsigned first_key, const char *key_noun,
                                 const mrs_node **values, morris_error **error)
{
    const char *names[MRS_KEY_COUNT];
    for (unsigned key = 0; key < MRS_KEY_COUNT; key++)
        names[key] = mrs_get_key_name(key);
    return mrs_read_mapping(root, "a definition", key_noun, names + first_key,
                            MRS_KEY_COUNT - first_key, values + first_key, error);
}

/* This runs before the keys are read, because a newer format can have unknown keys. */
static morris_status check_format(const mrs_node *root, morris_error **error)
{
    for (const mrs_node *key = root->first; key; key = key->next->next) {
        if (!mrs_is_scalar_equal(key, "format"))
            continue;
        const mrs_node *value = key->next;
        uint32_t format = 0;
        if (mrs_read_count(value, "\"format\"", MRS_FORMAT, &format, nullptr) == MORRIS_E_LIMIT)
            return mrs_fail_at(error, MORRIS_E_UNSUPPORTED, &value->location,
                               "format %.*s needs a newer libmorris; this one reads format %d",
                               MRS_SCALAR_TEXT(value), MRS_FORMAT);
        if (format != MRS_FORMAT)
            return mrs_fail_mismatch(value, "\"format\"", "1", error);
    }
    return MORRIS_OK;
}

/* Parses the shipped game that `name_node` names. Its nodes get the line and column of `name_node`,
 * since their own refer to a text that the user has not written. */
static morris_status parse_base(mrs_tree *tree, const mrs_node *name_node, mrs_definition *base,
                                morris_error **error)
{
    const mrs_source_location *name = &name_node->location;
    if (name_node->kind != MRS_NODE_SCALAR || strlen(name->token) != name->length)
        return mrs_fail_mismatch(name_node, "\"extends\"", "the name of a shipped game", error);
    const mrs_shipped_game *game = mrs_find_shipped_game(name->token);
    if (!game)
        return mrs_fail_unknown_game(error, MORRIS_E_DEFINITION, name, "shipped game");
    const mrs_node *last_own_node = tree->last_allocation;
    MRS_TRY(mrs_parse_definition(tree, game->text, strlen(game->text), base, error));
    for (mrs_node *node = tree->last_allocation; node != last_own_node;
         node = node->previous_allocation) {
        node->location.line = name->line;
        node->location.column = name->column;
    }
    return MORRIS_OK;
}

/* The base is fully expanded first, so the result does not depend on whether its file uses `grid`.
 * For the same reason the definition's own `grid` replaces every key that a grid can stand for. */
static morris_status inherit_values(mrs_tree *tree, mrs_definition *definition,
                                    morris_error **error)
{
    mrs_definition base;
    MRS_TRY(parse_base(tree, definition->values[MRS_KEY_EXTENDS], &base, error));
    if (!mrs_is_absent(definition->values[MRS_KEY_GRID])) {
        static const mrs_key board_keys[] = {MRS_KEY_POINTS, MRS_KEY_EDGES, MRS_KEY_LINES,
                                             MRS_KEY_GRAVITY, MRS_KEY_LAYOUT};
        for (size_t i = 0; i < MRS_COUNT_OF(board_keys); i++)
            base.values[board_keys[i]] = nullptr;
    }
    for (unsigned key = MRS_KEY_POINTS; key < MRS_KEY_COUNT; key++)
        if (!definition->values[key] && base.values[key]) {
            definition->values[key] = base.values[key];
            definition->inherited_keys |= mrs_bit(key);
        }
    return MORRIS_OK;
}

morris_status mrs_parse_definition(mrs_tree *tree, const char *text, size_t length,
                                   mrs_definition *definition, morris_error **error)
{
    *definition = (mrs_definition){};
    MRS_TRY(mrs_parse_yaml(tree, text, length, &definition->root, error));
    const mrs_node *root = definition->root;
    if (mrs_is_absent(root))
        return mrs_fail(error, MORRIS_E_DEFINITION, "the definition is empty");
    if (root->kind != MRS_NODE_MAPPING)
        return mrs_fail_mismatch(root, "a definition", "lines of \"key: value\"", error);
    MRS_TRY(check_format(root, error));
    MRS_TRY(read_values(root, 0, "key", definition->values, error));
    if (!mrs_is_absent(definition->values[MRS_KEY_GRID]))
        MRS_TRY(mrs_expand_grid(tree, definition, error));
    if (!mrs_is_absent(definition->values[MRS_KEY_EXTENDS]))
        MRS_TRY(inherit_values(tree, definition, error));
    return MORRIS_OK;
}

morris_status mrs_parse_override_values(mrs_tree *tree, const char *text,
                                        const mrs_node *values[MRS_KEY_COUNT], morris_error **error)
{
    const mrs_node *root = nullptr;
    MRS_TRY(mrs_parse_overrides(tree, text, &root, error));
    return read_values(root, MRS_KEY_HAND, "option", values, error);
}
