/* validate.c: forbidden combinations of keys, and invalid start positions. */
#include "definition/validate.h"

#include "rules/predicates.h"

/* The mrs_key of the option whose field is `field`. */
#define OPTION_KEY(field) \
    (MRS_KEY_FIRST_OPTION + offsetof(mrs_rule_options, field) / sizeof(uint32_t))

static morris_status validate_requirements(const morris_rules *rules,
                                           const mrs_definition *definition, morris_error **error)
{
    for (unsigned i = 0; i < MRS_OPTION_COUNT && !mrs_do_lines_remove(rules); i++) {
        const mrs_option *option = &mrs_option_table[i];
        const mrs_option_value *value = mrs_get_nondefault_value(&rules->options, option);
        if (!value || value->requirement == MRS_REQUIRES_NOTHING)
            continue;
        bool accepts_captures = value->requirement == MRS_REQUIRES_ANY_REMOVAL;
        const mrs_node *node = mrs_get_error_node(definition, MRS_KEY_FIRST_OPTION + i);
        if (!accepts_captures || !mrs_has_captures(rules))
            return mrs_fail_definition(
                error, node, "\"%s: %.*s\" needs \"on_line: remove\"%s, but \"on_line\" is \"win\"",
                option->key, MRS_SCALAR_TEXT(node), accepts_captures ? " or \"captures\"" : "");
    }
    return MORRIS_OK;
}

morris_status mrs_validate_combinations(const morris_rules *rules, const mrs_definition *definition,
                                        morris_error **error)
{
    MRS_TRY(validate_requirements(rules, definition, error));
    bool has_gravity = mrs_has_gravity(rules), has_edges = mrs_has_edges(rules);
    bool has_captures = mrs_has_captures(rules), has_flying = mrs_can_fly_with_men(rules, 1);
    /* A side could otherwise get a winning line by losing a man from an overline. */
    bool needs_fixed_men = mrs_are_overlines_ignored(rules) && mrs_do_lines_win(rules);
    static const char overlines[] = "\"overlines: ignore\" with \"on_line: win\"";
    const struct {
        bool applies;
        unsigned error_key;
        const char *first, *second;
    } conflicts[] = {
        {has_gravity && has_edges, MRS_KEY_EDGES, "\"gravity\"", "edges"},
        {has_gravity && has_flying, OPTION_KEY(fly_at), "\"gravity\"", "fly_at"},
        {has_gravity && has_captures, MRS_KEY_CAPTURES, "\"gravity\"", "captures"},
        {has_gravity && mrs_do_lines_remove(rules), OPTION_KEY(on_line), "\"gravity\"",
         "on_line: remove"},
        {mrs_has_losing_lines(rules) && mrs_do_lines_remove(rules), OPTION_KEY(on_line),
         "\"losing_lines\"", "on_line: remove"},
        {needs_fixed_men && has_edges, OPTION_KEY(overlines), overlines, "edges"},
        {needs_fixed_men && has_flying, OPTION_KEY(overlines), overlines, "fly_at"},
        {needs_fixed_men && has_captures, OPTION_KEY(overlines), overlines, "captures"},
    };
    for (size_t i = 0; i < MRS_COUNT_OF(conflicts); i++)
        if (conflicts[i].applies)
            return mrs_fail_definition(
                error, mrs_get_error_node(definition, conflicts[i].error_key),
                "%s cannot be combined with \"%s\"", conflicts[i].first, conflicts[i].second);
    return MORRIS_OK;
}

static morris_status validate_men(const morris_rules *rules, const mrs_definition *definition,
                                  morris_error **error)
{
    const mrs_node *node = mrs_get_error_node(
        definition, definition->values[MRS_KEY_HAND] ? MRS_KEY_HAND : MRS_KEY_START);
    uint32_t white_count = rules->total_men[MORRIS_WHITE],
             black_count = rules->total_men[MORRIS_BLACK];
    if (!white_count && !black_count)
        return mrs_fail_definition(error, node, "there are no men; set \"hand\" or \"start\"");
    if (mrs_has_too_few_men(rules, white_count) && mrs_has_too_few_men(rules, black_count))
        return mrs_fail_definition(error, node,
                                   "both sides would have lost at the start: they have %u and %u "
                                   "men, and \"lose_below\" is %u",
                                   white_count, black_count, rules->lose_below);
    return MORRIS_OK;
}

/* `node` is the value of `start`. */
static morris_status validate_start_lines(const morris_rules *rules, const mrs_node *node,
                                          unsigned side, morris_error **error)
{
    uint64_t men = rules->start[side];
    const mrs_lines *lines = &rules->lines_of[side];
    for (unsigned i = 0; i < lines->count; i++)
        if (!(lines->points[i] & ~men) &&
            !mrs_is_ignored_overline(rules, side, lines->points[i], men))
            return mrs_fail_definition(
                error, node,
                "\"start\" gives %s a complete line through \"%s\", which would win at once; "
                "\"own_lines\" can make it count for %s only",
                mrs_side_keys[side], rules->point_names[mrs_find_lsb(lines->points[i])],
                mrs_side_keys[!side]);
    for (unsigned i = 0; i < rules->losing_line_count; i++)
        if (!(rules->losing_lines[i].points & ~men))
            return mrs_fail_definition(
                error, node,
                "\"start\" gives %s one of \"losing_lines\" through \"%s\", which would lose at "
                "once",
                mrs_side_keys[side],
                rules->point_names[mrs_find_lsb(rules->losing_lines[i].points)]);
    return MORRIS_OK;
}

morris_status mrs_validate_start(const morris_rules *rules, const mrs_definition *definition,
                                 morris_error **error)
{
    MRS_TRY(validate_men(rules, definition, error));
    const mrs_node *node = mrs_get_error_node(definition, MRS_KEY_START);
    for (unsigned side = 0; side < 2 && mrs_do_lines_win(rules); side++)
        MRS_TRY(validate_start_lines(rules, node, side, error));
    uint64_t men = rules->start[0] | rules->start[1];
    uint64_t unsupported_men =
        mrs_has_gravity(rules) ? men & mrs_get_unsupported_points(rules, rules->board & ~men) : 0;
    if (unsupported_men)
        return mrs_fail_definition(error, node,
                                   "\"start\" has a man on \"%s\" above an empty point, which "
                                   "\"gravity\" does not allow",
                                   rules->point_names[mrs_find_lsb(unsupported_men)]);
    return MORRIS_OK;
}
