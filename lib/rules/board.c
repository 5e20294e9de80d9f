/* board.c: the public getters of points, edges, lines, gravity columns and symmetries. */
#include "rules/rules.h"

#include <string.h>

static bool is_valid_point(const morris_rules *rules, morris_point point)
{
    return rules && (uint32_t)point < rules->point_count;
}

/* Stores up to `capacity` members of `set` in `points`, which may be null. Returns their count. */
static size_t list_points(uint64_t set, morris_point *points, size_t capacity)
{
    size_t count = mrs_popcount(set);
    for (size_t i = 0; points && i < count && i < capacity; i++)
        points[i] = (morris_point)mrs_pop_lsb(&set);
    return count;
}

/* As list_points(), for the `count` points of the array `source`. */
static size_t copy_points(const uint8_t *source, size_t count, morris_point *points,
                          size_t capacity)
{
    for (size_t i = 0; points && i < count && i < capacity; i++)
        points[i] = source[i];
    return count;
}

size_t morris_rules_point_count(const morris_rules *rules)
{
    return rules ? rules->point_count : 0;
}

const char *morris_rules_point_name(const morris_rules *rules, morris_point point)
{
    return is_valid_point(rules, point) ? rules->point_names[point] : nullptr;
}

morris_point morris_rules_find_point(const morris_rules *rules, const char *name)
{
    return rules && name ? mrs_find_point(rules, name, strlen(name)) : MORRIS_POINT_NONE;
}

morris_status morris_rules_point_coordinates(const morris_rules *rules, morris_point point,
                                             double *x, double *y)
{
    if (!is_valid_point(rules, point) || !x || !y)
        return MORRIS_E_ARGUMENT;
    *x = rules->x[point];
    *y = rules->y[point];
    return MORRIS_OK;
}

size_t morris_rules_neighbours(const morris_rules *rules, morris_point point, morris_point *points,
                               size_t capacity)
{
    return is_valid_point(rules, point) ? list_points(rules->neighbors[point], points, capacity)
                                        : 0;
}

size_t morris_rules_edge_count(const morris_rules *rules)
{
    return rules ? rules->slides.count / 2 : 0;
}

morris_status morris_rules_edge(const morris_rules *rules, size_t edge, morris_point *first,
                                morris_point *second)
{
    if (!rules || !first || !second)
        return MORRIS_E_ARGUMENT;
    for (unsigned point = 0; point < rules->point_count; point++) {
        uint64_t targets = mrs_get_bits_above(rules->neighbors[point], point);
        if (edge < mrs_popcount(targets)) {
            *first = (morris_point)point;
            *second = (morris_point)mrs_select_bit(targets, (unsigned)edge);
            return MORRIS_OK;
        }
        edge -= mrs_popcount(targets);
    }
    return MORRIS_E_ARGUMENT;
}

size_t morris_rules_line_count(const morris_rules *rules)
{
    return rules ? rules->line_count : 0;
}

size_t morris_rules_line(const morris_rules *rules, size_t line, morris_point *points,
                         size_t capacity)
{
    if (!rules || line >= rules->line_count)
        return 0;
    return list_points(rules->lines[line].points, points, capacity);
}

bool morris_rules_line_counts_for(const morris_rules *rules, size_t line, morris_side side)
{
    return rules && line < rules->line_count && (uint32_t)side < 2 &&
           mrs_test_bit(rules->lines[line].sides, (unsigned)side);
}

size_t morris_rules_count_losing_lines(const morris_rules *rules)
{
    return rules ? rules->losing_line_count : 0;
}

size_t morris_rules_get_losing_line(const morris_rules *rules, size_t line, morris_point *points,
                                    size_t capacity)
{
    if (!rules || line >= rules->losing_line_count)
        return 0;
    return list_points(rules->losing_lines[line].points, points, capacity);
}

size_t morris_rules_count_gravity_columns(const morris_rules *rules)
{
    return rules ? rules->gravity_column_count : 0;
}

size_t morris_rules_get_gravity_column(const morris_rules *rules, size_t column,
                                       morris_point *points, size_t capacity)
{
    if (!rules || column >= rules->gravity_column_count)
        return 0;
    const mrs_gravity_column *source = &rules->gravity_columns[column];
    return copy_points(source->points, source->length, points, capacity);
}

size_t morris_rules_symmetry_count(const morris_rules *rules)
{
    return rules ? rules->symmetry_count : 0;
}

size_t morris_rules_symmetry(const morris_rules *rules, size_t symmetry, morris_point *images,
                             size_t capacity)
{
    if (!rules || symmetry >= rules->symmetry_count)
        return 0;
    return copy_points(rules->symmetries[symmetry], rules->point_count, images, capacity);
}

size_t morris_rules_inverse_symmetry(const morris_rules *rules, size_t symmetry)
{
    if (!rules || symmetry >= rules->symmetry_count)
        return 0;
    uint8_t inverse[MRS_MAX_POINTS];
    for (unsigned point = 0; point < MRS_MAX_POINTS; point++)
        inverse[rules->symmetries[symmetry][point]] = (uint8_t)point;
    /* The symmetries form a group, so the inverse is among them. */
    size_t index = 0;
    while (memcmp(rules->symmetries[index], inverse, sizeof inverse) != 0)
        index++;
    return index;
}
