/* read.c: reads the labels, `hand` and the options, and runs the other readers in order. */
#include "definition/read.h"

#include "definition/validate.h"
#include "definition/yaml_error.h"
#include "rules/compile.h"

#include <stdlib.h>
#include <string.h>

static morris_status copy_label(const mrs_node *node, const char *subject, char **label,
                                morris_error **error)
{
    if (node->kind != MRS_NODE_SCALAR)
        return mrs_fail_mismatch(node, subject, "text (in quotes, if it has brackets)", error);
    if (strlen(node->location.token) != node->location.length)
        return mrs_fail_definition(error, node, "%s cannot contain a NUL character", subject);
    *label = malloc(node->location.length + 1);
    if (!*label)
        return mrs_fail_memory(error);
    memcpy(*label, node->location.token, node->location.length + 1);
    return MORRIS_OK;
}

static morris_status read_label(const mrs_node *node, const char *subject, char **label,
                                morris_error **error)
{
    if (mrs_is_absent(node) || mrs_is_scalar_equal(node, ""))
        return MORRIS_OK;
    return copy_label(node, subject, label, error);
}

static morris_status read_aliases(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const mrs_node *alias = nullptr;
    MRS_TRY(mrs_read_list(node, "\"aliases\"", &alias, error));
    if (!alias)
        return MORRIS_OK;
    rules->aliases = calloc(mrs_count_items(alias), sizeof(char *));
    if (!rules->aliases)
        return mrs_fail_memory(error);
    for (; alias; alias = alias->next)
        MRS_TRY(copy_label(alias, "an alias", &rules->aliases[rules->alias_count++], error));
    return MORRIS_OK;
}

static morris_status read_labels(morris_rules *rules, const mrs_node *const *values,
                                 morris_error **error)
{
    MRS_TRY(read_label(values[MRS_KEY_NAME], "\"name\"", &rules->name, error));
    MRS_TRY(read_label(values[MRS_KEY_TITLE], "\"title\"", &rules->title, error));
    MRS_TRY(read_label(values[MRS_KEY_DESCRIPTION], "\"description\"", &rules->description, error));
    return read_aliases(rules, values[MRS_KEY_ALIASES], error);
}

/* Reads the keys that name points. */
static morris_status read_board(morris_rules *rules, const mrs_definition *definition,
                                morris_error **error)
{
    static mrs_key_reader *const readers[MRS_KEY_HAND] = {
        [MRS_KEY_POINTS] = mrs_read_points,   [MRS_KEY_EDGES] = mrs_read_edges,
        [MRS_KEY_LINES] = mrs_read_lines,     [MRS_KEY_OWN_LINES] = mrs_read_own_lines,
        [MRS_KEY_LAYOUT] = mrs_read_layout,   [MRS_KEY_LOSING_LINES] = mrs_read_losing_lines,
        [MRS_KEY_GRAVITY] = mrs_read_gravity, [MRS_KEY_START] = mrs_read_start,
        [MRS_KEY_BANS] = mrs_read_bans,       [MRS_KEY_CAPTURES] = mrs_read_captures,
    };
    for (unsigned key = MRS_KEY_POINTS; key < MRS_KEY_HAND; key++) {
        morris_status status = readers[key](rules, definition->values[key], error);
        if (status == MORRIS_E_DEFINITION && mrs_test_bit(definition->inherited_keys, key))
            mrs_append_to_error(error, " (in the \"%s\" that \"extends\" supplies)",
                                mrs_get_key_name(key));
        MRS_TRY(status);
        if (!rules->point_count)
            return mrs_fail_definition(error, mrs_get_error_node(definition, MRS_KEY_POINTS),
                                       "the definition needs \"points\", a list of names such as "
                                       "[a1, b1, c1], or \"grid\" or \"extends\"");
    }
    return MORRIS_OK;
}

/* A side that a mapping omits keeps its current hand, so that an override can change one side. */
static morris_status read_hand(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const mrs_node *side_values[2] = {};
    if (node->kind == MRS_NODE_LIST)
        return mrs_fail_mismatch(node, "\"hand\"", "a number or {white: 5, black: 4}", error);
    if (node->kind == MRS_NODE_MAPPING)
        MRS_TRY(mrs_read_sides(node, "\"hand\"", side_values, error));
    else
        side_values[0] = side_values[1] = node;
    for (unsigned side = 0; side < 2; side++)
        if (side_values[side])
            MRS_TRY(mrs_read_count(side_values[side], "\"hand\"",
                                   MRS_MAX_MEN - mrs_popcount(rules->start[side]),
                                   &rules->hand[side], error));
    return MORRIS_OK;
}

static morris_status read_option(morris_rules *rules, const mrs_option *option,
                                 const mrs_node *node, morris_error **error)
{
    char subject[MRS_TOKEN_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(subject, sizeof subject);
    mrs_append_format(&writer, "\"%s\"", option->key);
    const char *choices[MRS_MAX_OPTION_VALUES + 1] = {};
    for (size_t i = 0; i < MRS_MAX_OPTION_VALUES; i++)
        choices[i] = option->values[i].name;
    uint32_t value = 0;
    MRS_TRY(mrs_is_numeric_option(option)
                ? mrs_read_count(node, subject, MRS_MAX_OPTION, &value, error)
                : mrs_read_choice(node, subject, choices, &value, error));
    mrs_set_option(&rules->options, option, value);
    return MORRIS_OK;
}

/* Reads `hand` and the options from `values`, which are the definition's or the overrides'. */
static morris_status read_settings(morris_rules *rules, const mrs_node *const *values,
                                   morris_error **error)
{
    if (values[MRS_KEY_HAND])
        MRS_TRY(read_hand(rules, values[MRS_KEY_HAND], error));
    for (size_t i = 0; i < MRS_OPTION_COUNT; i++)
        if (values[MRS_KEY_FIRST_OPTION + i])
            MRS_TRY(
                read_option(rules, &mrs_option_table[i], values[MRS_KEY_FIRST_OPTION + i], error));
    return MORRIS_OK;
}

/* Also replaces the values in `definition`, so that validation errors point at the override. */
static morris_status apply_overrides(morris_rules *rules, mrs_tree *tree,
                                     mrs_definition *definition, const char *overrides,
                                     morris_error **error)
{
    const mrs_node *values[MRS_KEY_COUNT] = {};
    MRS_TRY(mrs_parse_override_values(tree, overrides, values, error));
    for (unsigned key = MRS_KEY_HAND; key < MRS_KEY_COUNT; key++)
        if (values[key])
            definition->values[key] = values[key];
    return read_settings(rules, values, error);
}

static morris_status build_from_tree(morris_rules *rules, mrs_tree *tree, const char *text,
                                     size_t length, const char *overrides, morris_error **error)
{
    mrs_definition definition;
    MRS_TRY(mrs_parse_definition(tree, text, length, &definition, error));
    MRS_TRY(read_labels(rules, definition.values, error));
    MRS_TRY(read_board(rules, &definition, error));
    MRS_TRY(read_settings(rules, definition.values, error));
    rules->base_options = rules->options;
    memcpy(rules->base_hand, rules->hand, sizeof rules->hand);
    if (overrides) {
        morris_status status = apply_overrides(rules, tree, &definition, overrides, error);
        if (status)
            mrs_prefix_error(error, "in the overrides");
        MRS_TRY(status);
    }
    MRS_TRY(mrs_validate_combinations(rules, &definition, error));
    MRS_TRY(mrs_compile_rules(rules, error));
    return mrs_validate_start(rules, &definition, error);
}

morris_status mrs_build_rules(morris_rules *rules, const char *text, size_t length,
                              const char *overrides, morris_error **error)
{
    mrs_tree tree = {};
    morris_status status = build_from_tree(rules, &tree, text, length, overrides, error);
    mrs_destroy_tree(&tree);
    if (status == MORRIS_E_DEFINITION)
        mrs_add_no_break_space_hint(error, text, length);
    return status;
}
