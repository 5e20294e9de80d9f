/* read_board.c: reads `points`, and the keys whose values are lists of points. */
#include "base/array.h"
#include "definition/read.h"

#include <string.h>

static const char *get_comma_hint(const mrs_node *node)
{
    return strchr(node->location.token, ' ') ? " (separate points with commas)" : "";
}

/* Why the scalar `node` is not a valid point name, or null if it is one. */
static const char *find_name_error(const mrs_node *node)
{
    const char *name = node->location.token;
    for (size_t i = 0; i < node->location.length; i++)
        if (!mrs_is_letter(name[i]) && !mrs_is_digit(name[i]))
            return "a name contains only ASCII letters and digits";
    if (!mrs_is_letter(name[0]))
        return "a name starts with a letter";
    if (strpbrk(name, "xX"))
        return "\"x\" marks a removal in a turn";
    return mrs_is_scalar_equal(node, "pass") ? "it is the name of a turn" : nullptr;
}

static morris_status add_point(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    if (node->kind != MRS_NODE_SCALAR)
        return mrs_fail_mismatch(node, "a point", "a name", error);
    const char *reason = find_name_error(node);
    if (reason)
        return mrs_fail_definition(error, node, "a point cannot be named \"%.*s\": %s%s",
                                   MRS_SCALAR_TEXT(node), reason, get_comma_hint(node));
    if (node->location.length >= MRS_NAME_SIZE)
        return mrs_fail_limit(error, node, "the name \"%.*s\" is longer than %d characters",
                              MRS_SCALAR_TEXT(node), MRS_NAME_SIZE - 1);
    if (mrs_find_point(rules, node->location.token, node->location.length) != MORRIS_POINT_NONE)
        return mrs_fail_definition(error, node, "\"%.*s\" is in \"points\" twice",
                                   MRS_SCALAR_TEXT(node));
    if (rules->point_count == MRS_MAX_POINTS)
        return mrs_fail_limit(error, node, "\"%.*s\" exceeds the limit of %d points",
                              MRS_SCALAR_TEXT(node), MRS_MAX_POINTS);
    mrs_add_point(rules, node->location.token, node->location.length);
    return MORRIS_OK;
}

morris_status mrs_read_points(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const mrs_node *item = nullptr;
    MRS_TRY(mrs_read_list(node, "\"points\"", &item, error));
    for (; item; item = item->next)
        MRS_TRY(add_point(rules, item, error));
    return MORRIS_OK;
}

morris_status mrs_read_point(const morris_rules *rules, const mrs_node *node, unsigned *point,
                             morris_error **error)
{
    if (node->kind != MRS_NODE_SCALAR || !node->location.length)
        return mrs_fail_mismatch(node, "a point", "a name", error);
    morris_point found = mrs_find_point(rules, node->location.token, node->location.length);
    if (found == MORRIS_POINT_NONE)
        return mrs_fail_definition(error, node, "\"%.*s\" is not in \"points\"%s",
                                   MRS_SCALAR_TEXT(node), get_comma_hint(node));
    *point = (unsigned)found;
    return MORRIS_OK;
}

morris_status mrs_read_point_set(const morris_rules *rules, const mrs_node *node,
                                 const char *subject, bool rejects_duplicates, uint64_t *points,
                                 morris_error **error)
{
    const mrs_node *item = nullptr;
    MRS_TRY(mrs_read_list(node, subject, &item, error));
    for (; item; item = item->next) {
        unsigned point = 0;
        MRS_TRY(mrs_read_point(rules, item, &point, error));
        if (rejects_duplicates && mrs_test_bit(*points, point))
            return mrs_fail_definition(error, item, "\"%.*s\" is in %s twice",
                                       MRS_SCALAR_TEXT(item), subject);
        *points |= mrs_bit(point);
    }
    return MORRIS_OK;
}

static morris_status read_path(morris_rules *rules, const mrs_node *path, morris_error **error)
{
    const mrs_node *item = nullptr;
    MRS_TRY(mrs_read_list(path, "each path in \"edges\"", &item, error));
    if (!item || !item->next)
        return mrs_fail_definition(error, item ? item : path, "a path needs at least two points%s",
                                   item ? get_comma_hint(item) : "");
    unsigned from = 0, to = 0;
    MRS_TRY(mrs_read_point(rules, item, &from, error));
    for (item = item->next; item; item = item->next, from = to) {
        MRS_TRY(mrs_read_point(rules, item, &to, error));
        if (from == to)
            return mrs_fail_definition(error, item, "an edge cannot join \"%.*s\" to itself",
                                       MRS_SCALAR_TEXT(item));
        rules->neighbors[from] |= mrs_bit(to);
        rules->neighbors[to] |= mrs_bit(from);
    }
    return MORRIS_OK;
}

morris_status mrs_read_edges(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const mrs_node *path = nullptr;
    MRS_TRY(mrs_read_list(node, "\"edges\"", &path, error));
    for (; path; path = path->next)
        MRS_TRY(read_path(rules, path, error));
    return MORRIS_OK;
}

/* Adds the list of lines `node` to the array `*lines` of `*line_count` items, for the mask `sides`.
 * A line that is already there gains those sides. */
static morris_status add_lines(const morris_rules *rules, const mrs_node *node, const char *subject,
                               uint32_t sides, mrs_line **lines, uint32_t *line_count,
                               morris_error **error)
{
    const mrs_node *item = nullptr;
    MRS_TRY(mrs_read_list(node, subject, &item, error));
    for (size_t capacity = *line_count; item; item = item->next) {
        uint64_t points = 0;
        MRS_TRY(mrs_read_point_set(rules, item, "a line", true, &points, error));
        if (mrs_popcount(points) < 2)
            return mrs_fail_definition(error, points ? item->first : item,
                                       "a line needs at least two points");
        uint32_t index = 0;
        while (index < *line_count && (*lines)[index].points != points)
            index++;
        if (index == MRS_MAX_LINES)
            return mrs_fail_limit(error, item, "%s exceeds the limit of %d lines", subject,
                                  MRS_MAX_LINES);
        if (!mrs_reserve_array(lines, &capacity, index + 1))
            return mrs_fail_memory(error);
        if (index == *line_count)
            (*lines)[(*line_count)++] = (mrs_line){.points = points};
        (*lines)[index].sides |= sides;
    }
    return MORRIS_OK;
}

morris_status mrs_read_lines(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    return add_lines(rules, node, "\"lines\"", MRS_BOTH_SIDES, &rules->lines, &rules->line_count,
                     error);
}

morris_status mrs_read_own_lines(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const mrs_node *side_values[2] = {};
    MRS_TRY(mrs_read_sides(node, "\"own_lines\"", side_values, error));
    for (unsigned side = 0; side < 2; side++)
        MRS_TRY(add_lines(rules, side_values[side], "a side's \"own_lines\"", 1U << side,
                          &rules->lines, &rules->line_count, error));
    return MORRIS_OK;
}

morris_status mrs_read_losing_lines(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    return add_lines(rules, node, "\"losing_lines\"", MRS_BOTH_SIDES, &rules->losing_lines,
                     &rules->losing_line_count, error);
}

static morris_status read_gravity_column(const morris_rules *rules, const mrs_node *node,
                                         mrs_gravity_column *column, morris_error **error)
{
    uint64_t points = 0;
    MRS_TRY(mrs_read_point_set(rules, node, "a column of \"gravity\"", true, &points, error));
    if (!points)
        return mrs_fail_definition(error, node, "a column of \"gravity\" needs at least one point");
    *column = (mrs_gravity_column){};
    for (const mrs_node *item = node->first; item; item = item->next)
        column->points[column->length++] =
            (uint8_t)mrs_find_point(rules, item->location.token, item->location.length);
    return MORRIS_OK;
}

morris_status mrs_read_gravity(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    if (!mrs_is_absent(node) && node->kind != MRS_NODE_LIST)
        return mrs_fail_mismatch(node, "\"gravity\" outside \"grid\"",
                                 "a list of columns such as [[a1, a2], [b1, b2]]", error);
    size_t capacity = 0;
    for (const mrs_node *item = node ? node->first : nullptr; item; item = item->next) {
        if (rules->gravity_column_count == MRS_MAX_LINES)
            return mrs_fail_limit(error, item, "\"gravity\" exceeds the limit of %d columns",
                                  MRS_MAX_LINES);
        if (!mrs_reserve_array(&rules->gravity_columns, &capacity, rules->gravity_column_count + 1))
            return mrs_fail_memory(error);
        MRS_TRY(read_gravity_column(rules, item,
                                    &rules->gravity_columns[rules->gravity_column_count++], error));
    }
    return MORRIS_OK;
}

morris_status mrs_read_start(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const mrs_node *side_values[2] = {};
    MRS_TRY(mrs_read_sides(node, "\"start\"", side_values, error));
    uint64_t occupied = 0;
    for (unsigned side = 0; side < 2; side++) {
        MRS_TRY(mrs_read_point_set(rules, side_values[side], "a side's \"start\"", false,
                                   &rules->start[side], error));
        MRS_TRY(mrs_read_point_set(rules, side_values[side], "\"start\"", true, &occupied, error));
    }
    return MORRIS_OK;
}
