/* read_layout.c: reads `layout`, the coordinates at which the points are drawn. */
#include "base/text.h"
#include "definition/read.h"
#include "rules/coordinates.h"

#include <string.h>

constexpr uint32_t MAX_EXPONENT = 400;

static double scale_by_power_of_ten(double value, bool is_negative_exponent, uint32_t exponent)
{
    for (; exponent; exponent--)
        value = is_negative_exponent ? value / 10 : value * 10;
    return value;
}

/* Parses a number such as -1.5 or 6e-17, up to `end`. strtod() would depend on the locale. */
static bool parse_decimal(const char *cursor, const char *end, double *number)
{
    bool is_negative = *cursor == '-';
    cursor += is_negative || *cursor == '+';
    double value = 0, unit = 1;
    unsigned digit_count = 0;
    for (; mrs_is_digit(*cursor); cursor++, digit_count++)
        value = value * 10 + (*cursor - '0');
    if (*cursor == '.')
        for (cursor++; mrs_is_digit(*cursor); cursor++, digit_count++)
            value += (*cursor - '0') * (unit /= 10);
    if (mrs_to_lower(*cursor) == 'e') {
        bool is_negative_exponent = *++cursor == '-';
        cursor += is_negative_exponent || *cursor == '+';
        uint32_t exponent = 0;
        if (!mrs_parse_uint(cursor, (size_t)(end - cursor), MAX_EXPONENT, &exponent))
            return false;
        value = scale_by_power_of_ten(value, is_negative_exponent, exponent);
        cursor = end;
    }
    *number = is_negative ? -value : value;
    return digit_count && cursor == end;
}

static morris_status read_coordinate(const mrs_node *node, double *coordinate, morris_error **error)
{
    double value = 0;
    if (!parse_decimal(node->location.token, node->location.token + node->location.length, &value))
        return mrs_fail_mismatch(node, "a coordinate", "a number such as 2 or -0.5", error);
    if (value < -MRS_MAX_COORDINATE || value > MRS_MAX_COORDINATE)
        return mrs_fail_limit(error, node,
                              "the coordinate %.*s exceeds the limit of %d in absolute value",
                              MRS_SCALAR_TEXT(node), MRS_MAX_COORDINATE);
    *coordinate = mrs_round_coordinate(value);
    return MORRIS_OK;
}

static morris_status read_coordinates(morris_rules *rules, unsigned point, const mrs_node *node,
                                      morris_error **error)
{
    const char *name = rules->point_names[point];
    if (node->kind != MRS_NODE_LIST || mrs_count_items(node->first) != 2)
        return mrs_fail_definition(
            error, node, "the coordinates of \"%s\" must be two numbers, as in [2, 0.5]", name);
    MRS_TRY(read_coordinate(node->first, &rules->x[point], error));
    MRS_TRY(read_coordinate(node->first->next, &rules->y[point], error));
    for (unsigned other = 0; other < point; other++)
        if (rules->x[other] == rules->x[point] && rules->y[other] == rules->y[point])
            return mrs_fail_definition(error, node, "\"%s\" would be drawn on top of \"%s\"", name,
                                       rules->point_names[other]);
    return MORRIS_OK;
}

morris_status mrs_read_layout(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    const char *names[MRS_MAX_POINTS];
    const mrs_node *values[MRS_MAX_POINTS] = {nullptr};
    for (unsigned point = 0; point < MRS_MAX_POINTS; point++)
        names[point] = rules->point_names[point];
    MRS_TRY(
        mrs_read_mapping(node, "\"layout\"", "point", names, rules->point_count, values, error));
    rules->has_layout = node && node->first;
    for (unsigned point = 0; rules->has_layout && point < rules->point_count; point++) {
        if (!values[point]) {
            const mrs_source_location location = {node->location.line, node->location.column,
                                                  names[point], strlen(names[point])};
            return mrs_fail_at(
                error, MORRIS_E_DEFINITION, &location,
                "\"layout\" has no coordinates for \"%s\"; it needs them for every point",
                names[point]);
        }
        MRS_TRY(read_coordinates(rules, point, values[point], error));
    }
    return MORRIS_OK;
}
