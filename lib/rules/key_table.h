/* key_table.h: the top-level keys of a definition, and what implements each rule that they set. */
#ifndef MRS_KEY_TABLE_H
#define MRS_KEY_TABLE_H

#include "rules/option_table.h"

typedef enum mrs_key : uint8_t {
    MRS_KEY_FORMAT,
    MRS_KEY_NAME,
    MRS_KEY_TITLE,
    MRS_KEY_DESCRIPTION,
    MRS_KEY_ALIASES,
    MRS_KEY_EXTENDS,
    MRS_KEY_GRID,
    /* `extends` inherits the keys from here on. */
    MRS_KEY_POINTS,
    MRS_KEY_EDGES,
    MRS_KEY_LINES,
    MRS_KEY_OWN_LINES,
    MRS_KEY_LAYOUT,
    MRS_KEY_LOSING_LINES,
    MRS_KEY_GRAVITY,
    MRS_KEY_START,
    MRS_KEY_BANS,
    MRS_KEY_CAPTURES,
    /* Overrides can set the keys from here on. */
    MRS_KEY_HAND,
    MRS_KEY_FIRST_OPTION, /* Then the rest of mrs_option_table, in order. */
    MRS_KEY_COUNT = MRS_KEY_FIRST_OPTION + MRS_OPTION_COUNT
} mrs_key;

const char *mrs_get_key_name(unsigned key);

/* A key, a condition of `bans` or an option's value that a rule set uses. */
typedef struct mrs_used_rule {
    const char *key;
    const char *value_name; /* The condition or the enumerated value, or else null. */
    mrs_solver_path solver_path;
    bool is_core;
} mrs_used_rule;

constexpr size_t MRS_MAX_USED_RULES = 2 * (size_t)MRS_KEY_COUNT;

/* Stores the rules that `rules` use in `used_rules`, and returns their count. Options at their
 * defaults are omitted. */
size_t mrs_list_used_rules(const morris_rules *rules, mrs_used_rule used_rules[MRS_MAX_USED_RULES]);

#endif
