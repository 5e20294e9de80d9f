/* key_table.c: the keys that are not options. A key cannot be parsed without a row here, and a row
 * that declares nothing else is an extension that the solver refuses. */
#include "rules/key_table.h"

#include "rules/predicates.h"

typedef struct key_row {
    const char *name;
    bool (*is_used)(const morris_rules *rules); /* Null if every rule set counts as using it. */
    mrs_solver_path solver_path;
    bool is_core;
} key_row;

#define CORE .solver_path = MRS_SOLVER_PATH_VECTOR, .is_core = true
#define GRAPH .solver_path = MRS_SOLVER_PATH_GRAPH

static const key_row key_rows[MRS_KEY_FIRST_OPTION] = {
    [MRS_KEY_FORMAT] = {.name = "format", CORE},
    [MRS_KEY_NAME] = {.name = "name", CORE},
    [MRS_KEY_TITLE] = {.name = "title", CORE},
    [MRS_KEY_DESCRIPTION] = {.name = "description", CORE},
    [MRS_KEY_ALIASES] = {.name = "aliases", CORE},
    [MRS_KEY_EXTENDS] = {.name = "extends", CORE},
    [MRS_KEY_GRID] = {.name = "grid", CORE},
    [MRS_KEY_POINTS] = {.name = "points", CORE},
    [MRS_KEY_EDGES] = {.name = "edges", CORE},
    [MRS_KEY_LINES] = {.name = "lines", CORE},
    [MRS_KEY_OWN_LINES] = {.name = "own_lines", CORE},
    [MRS_KEY_LAYOUT] = {.name = "layout", CORE},
    [MRS_KEY_LOSING_LINES] = {.name = "losing_lines", .is_used = mrs_has_losing_lines, GRAPH},
    [MRS_KEY_GRAVITY] = {.name = "gravity", .is_used = mrs_has_gravity, GRAPH},
    [MRS_KEY_START] = {.name = "start", CORE},
    [MRS_KEY_BANS] = {.name = "bans", CORE},
    [MRS_KEY_CAPTURES] = {.name = "captures", .is_used = mrs_has_captures, GRAPH},
    [MRS_KEY_HAND] = {.name = "hand", CORE},
};

const char *mrs_get_key_name(unsigned key)
{
    assert(key < MRS_KEY_COUNT);
    return key < MRS_KEY_FIRST_OPTION ? key_rows[key].name
                                      : mrs_option_table[key - MRS_KEY_FIRST_OPTION].key;
}

/* The row of `bans` covers the conditions on the move and on the mover's men. This stores the
 * other conditions that some ban has, and returns their count. */
static size_t list_ban_conditions(const morris_rules *rules, mrs_used_rule *used_rules)
{
    mrs_ban all_bans = {.sides = MRS_BOTH_SIDES};
    for (unsigned i = 0; i < rules->ban_count; i++) {
        all_bans.empty |= rules->bans[i].empty;
        all_bans.opponent |= rules->bans[i].opponent;
        all_bans.sides &= rules->bans[i].sides;
    }
    size_t count = 0;
    if (all_bans.empty)
        used_rules[count++] = (mrs_used_rule){.key = "bans", .value_name = "empty", GRAPH};
    if (all_bans.opponent)
        used_rules[count++] = (mrs_used_rule){.key = "bans", .value_name = "opponent", GRAPH};
    if (all_bans.sides != MRS_BOTH_SIDES)
        used_rules[count++] = (mrs_used_rule){.key = "bans", .value_name = "side", GRAPH};
    return count;
}

size_t mrs_list_used_rules(const morris_rules *rules, mrs_used_rule used_rules[MRS_MAX_USED_RULES])
{
    size_t count = list_ban_conditions(rules, used_rules);
    for (const key_row *row = key_rows; row < key_rows + MRS_COUNT_OF(key_rows); row++)
        if (!row->is_used || row->is_used(rules))
            used_rules[count++] =
                (mrs_used_rule){row->name, nullptr, row->solver_path, row->is_core};
    for (size_t i = 0; i < MRS_OPTION_COUNT; i++) {
        const mrs_option *option = &mrs_option_table[i];
        const mrs_option_value *value = mrs_get_nondefault_value(&rules->options, option);
        if (value)
            used_rules[count++] =
                (mrs_used_rule){option->key, value->name, value->solver_path, value->is_core};
    }
    return count;
}
