/* option_table.c: the table of options, and access to their values. */
#include "rules/option_table.h"

#include <string.h>

#define KEY(field) .key = #field, .offset = offsetof(mrs_rule_options, field)
#define VECTOR .solver_path = MRS_SOLVER_PATH_VECTOR
#define GRAPH .solver_path = MRS_SOLVER_PATH_GRAPH
#define LINE_REMOVAL .requirement = MRS_REQUIRES_LINE_REMOVAL
#define ANY_REMOVAL .requirement = MRS_REQUIRES_ANY_REMOVAL
#define CORE .is_core = true

/* clang-format off */
const mrs_option mrs_option_table[MRS_OPTION_COUNT] = {
    {KEY(on_line), .values = {
        [MRS_ON_LINE_WIN] = {.name = "win"},
        [MRS_ON_LINE_REMOVE] = {.name = "remove", VECTOR, CORE}}},
    {KEY(placed_lines), .values = {
        [MRS_PLACED_LINES_COUNT] = {.name = "count"},
        [MRS_PLACED_LINES_IGNORE] = {.name = "ignore", VECTOR, LINE_REMOVAL, CORE},
        [MRS_PLACED_LINES_HAND] = {.name = "hand", GRAPH, LINE_REMOVAL},
        [MRS_PLACED_LINES_MARK] = {.name = "mark", GRAPH, LINE_REMOVAL},
        [MRS_PLACED_LINES_TALLY] = {.name = "tally", GRAPH, LINE_REMOVAL}}},
    {KEY(move_early), .values = {
        [false] = {.name = "false"},
        [true] = {.name = "true", VECTOR, CORE}}},
    {KEY(fly_at), .values = {{VECTOR, CORE}}},
    {KEY(protect), .values = {
        [MRS_PROTECT_UNLESS_ALL] = {.name = "unless_all"},
        [MRS_PROTECT_NEVER] = {.name = "never", VECTOR, LINE_REMOVAL, CORE},
        [MRS_PROTECT_ALWAYS] = {.name = "always", VECTOR, LINE_REMOVAL, CORE}}},
    {KEY(removals), .values = {
        [MRS_REMOVALS_ONE] = {.name = "one"},
        [MRS_REMOVALS_PER_LINE] = {.name = "per_line", VECTOR, LINE_REMOVAL, CORE}}},
    {KEY(lose_below), .default_value = 3, .values = {{VECTOR, ANY_REMOVAL, CORE}}},
    {KEY(no_return), .values = {
        [false] = {.name = "false"},
        [true] = {.name = "true", GRAPH, LINE_REMOVAL, CORE}}},
    {KEY(blocked), .values = {
        [MRS_BLOCKED_LOSE] = {.name = "lose"},
        [MRS_BLOCKED_PASS] = {.name = "pass", VECTOR, CORE},
        [MRS_BLOCKED_DRAW] = {.name = "draw", VECTOR, CORE},
        [MRS_BLOCKED_RELEASE] = {.name = "release", GRAPH, LINE_REMOVAL}}},
    {KEY(full_board), .values = {
        [MRS_FULL_BOARD_DRAW] = {.name = "draw"},
        [MRS_FULL_BOARD_BLOCKED] = {.name = "blocked", VECTOR, CORE},
        [MRS_FULL_BOARD_REMOVE_ONE] = {.name = "remove_one", GRAPH, LINE_REMOVAL},
        [MRS_FULL_BOARD_REMOVE_EACH] = {.name = "remove_each", GRAPH, LINE_REMOVAL}}},
    {KEY(repetition), .default_value = 3, .is_draw_rule = true, .values = {{VECTOR, CORE}}},
    {KEY(quiet_limit), .is_draw_rule = true, .values = {{VECTOR, CORE}}},
    {KEY(quiet_limit_at), .is_draw_rule = true, .values = {{VECTOR, CORE}}},
    {KEY(overlines), .values = {
        [MRS_OVERLINES_COUNT] = {.name = "count"},
        [MRS_OVERLINES_IGNORE] = {.name = "ignore", GRAPH}}},
    {KEY(reuse_lines), .default_value = true, .values = {
        [false] = {.name = "false", GRAPH, LINE_REMOVAL},
        [true] = {.name = "true"}}},
    {KEY(first_mover), .values = {
        [MRS_FIRST_MOVER_NEXT] = {.name = "next"},
        [MRS_FIRST_MOVER_LAST_PLACER] = {.name = "last_placer", GRAPH},
        [MRS_FIRST_MOVER_FIRST_LINE] = {.name = "first_line", GRAPH, LINE_REMOVAL}}},
};
/* clang-format on */

uint32_t mrs_get_option(const mrs_rule_options *options, const mrs_option *option)
{
    uint32_t value = 0;
    memcpy(&value, (const char *)options + option->offset, sizeof value);
    return value;
}

void mrs_set_option(mrs_rule_options *options, const mrs_option *option, uint32_t value)
{
    assert(mrs_is_numeric_option(option) || option->values[value].name);
    memcpy((char *)options + option->offset, &value, sizeof value);
}

const mrs_option_value *mrs_get_nondefault_value(const mrs_rule_options *options,
                                                 const mrs_option *option)
{
    uint32_t value = mrs_get_option(options, option);
    if (value == option->default_value)
        return nullptr;
    return &option->values[mrs_is_numeric_option(option) ? 0 : value];
}

void mrs_write_option_value(mrs_string_writer *writer, const mrs_rule_options *options,
                            const mrs_option *option)
{
    uint32_t value = mrs_get_option(options, option);
    if (mrs_is_numeric_option(option))
        mrs_append_format(writer, "%u", value);
    else
        mrs_append_string(writer, option->values[value].name);
}

void mrs_write_option_setting(mrs_string_writer *writer, const mrs_rule_options *options,
                              const mrs_option *option)
{
    if (!mrs_get_nondefault_value(options, option))
        return;
    mrs_append_format(writer, "%s: ", option->key);
    mrs_write_option_value(writer, options, option);
    mrs_append_char(writer, '\n');
}

size_t morris_option_count(void)
{
    return MRS_OPTION_COUNT;
}

const char *morris_option_key(size_t index)
{
    return index < MRS_OPTION_COUNT ? mrs_option_table[index].key : nullptr;
}

size_t morris_rules_option(const morris_rules *rules, const char *key, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    for (size_t i = 0; rules && key && i < MRS_OPTION_COUNT; i++)
        if (mrs_equals_ignore_case(key, strlen(key), mrs_option_table[i].key))
            mrs_write_option_value(&writer, &rules->options, &mrs_option_table[i]);
    return writer.length;
}
