/* option_table.h: the one table of options. It drives parsing, validation, writing, fingerprints
 * and the choice of the solver's path. */
#ifndef MRS_OPTION_TABLE_H
#define MRS_OPTION_TABLE_H

#include "base/text.h"
#include "rules/rules.h"

constexpr size_t MRS_OPTION_COUNT = sizeof(mrs_rule_options) / sizeof(uint32_t);
constexpr size_t MRS_MAX_OPTION_VALUES = 5;

/* The fastest solver algorithm that implements a rule. Each path also implements the rules of the
 * paths after it. A declaration that omits the path gets 0, so a new rule is refused. */
typedef enum mrs_solver_path : uint8_t {
    MRS_SOLVER_PATH_NONE,
    MRS_SOLVER_PATH_GRAPH, /* Retrograde analysis of an explicit graph, from the move generator. */
    MRS_SOLVER_PATH_VECTOR /* Retrograde analysis of bitmaps, with its own statement of the rules.
                            */
} mrs_solver_path;

/* What the rest of a definition must have for an option's value to be valid. */
typedef enum mrs_option_requirement : uint8_t {
    MRS_REQUIRES_NOTHING,
    MRS_REQUIRES_LINE_REMOVAL, /* `on_line: remove` */
    MRS_REQUIRES_ANY_REMOVAL   /* `on_line: remove` or `captures` */
} mrs_option_requirement;

typedef struct mrs_option_value {
    const char *name; /* Null for a number. */
    mrs_solver_path solver_path;
    mrs_option_requirement requirement;
    bool is_core; /* The builds of the move generator without extensions implement it. */
} mrs_option_value;

typedef struct mrs_option {
    const char *key;
    size_t offset; /* Of its field in mrs_rule_options. */
    uint32_t default_value;
    bool is_draw_rule; /* Exact values and the value fingerprint ignore it. */
    /* An enumerated option has one entry for each value, and its default needs only a name. A
     * numeric option has one unnamed entry, which describes every number but the default. */
    mrs_option_value values[MRS_MAX_OPTION_VALUES];
} mrs_option;

/* Fingerprints and morris_option_key() depend on the order, so new options go last. */
extern const mrs_option mrs_option_table[MRS_OPTION_COUNT];

static inline bool mrs_is_numeric_option(const mrs_option *option)
{
    return !option->values[0].name;
}

uint32_t mrs_get_option(const mrs_rule_options *options, const mrs_option *option);
void mrs_set_option(mrs_rule_options *options, const mrs_option *option, uint32_t value);

/* The entry that describes the value of `option` in `options`, or null if that is the default. */
const mrs_option_value *mrs_get_nondefault_value(const mrs_rule_options *options,
                                                 const mrs_option *option);

/* Appends the value of `option` as a definition spells it. */
void mrs_write_option_value(mrs_string_writer *writer, const mrs_rule_options *options,
                            const mrs_option *option);
/* Appends the line "key: value", unless `option` has its default value. */
void mrs_write_option_setting(mrs_string_writer *writer, const mrs_rule_options *options,
                              const mrs_option *option);

#endif
