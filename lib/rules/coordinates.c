/* coordinates.c: coordinates for a definition without `layout`. */
#include "rules/coordinates.h"

#include "base/text.h"

#include <string.h>

constexpr uint32_t MAX_ROW_NUMBER = 99;
constexpr unsigned MIN_WHEEL_POINTS = 5;

/* Reads each name as a column letter and a row number. Returns false if any name is not one. */
static bool assign_coordinates_from_names(morris_rules *rules)
{
    bool has_one_letter = true;
    for (unsigned point = 0; point < rules->point_count; point++) {
        const char *name = rules->point_names[point];
        uint32_t row = 0;
        if (!mrs_parse_uint(name + 1, strlen(name + 1), MAX_ROW_NUMBER, &row) ||
            (name[1] == '0' && name[2]))
            return false;
        rules->x[point] = name[0] - 'a' + 1;
        rules->y[point] = row;
        has_one_letter &= name[0] == rules->point_names[0][0];
    }
    /* Names like p1, p2, p3 are serial numbers, and do not mean column p. */
    return !has_one_letter || rules->point_names[0][0] == 'a';
}

/* The only point that is adjacent to all the others, or point_count if there is none. */
static unsigned find_hub(const morris_rules *rules)
{
    uint64_t hubs = 0;
    for (unsigned point = 0; point < rules->point_count; point++)
        if ((rules->neighbors[point] | mrs_bit(point)) == rules->board)
            hubs |= mrs_bit(point);
    bool is_wheel = mrs_popcount(hubs) == 1 && rules->point_count >= MIN_WHEEL_POINTS;
    return is_wheel ? mrs_find_lsb(hubs) : rules->point_count;
}

/* Sums the Taylor series, so that a program that only plays games does not link libm. */
static void compute_sine_and_cosine(double angle, double *sine, double *cosine)
{
    double sums[4] = {}, term = 1;
    for (unsigned power = 0; power < 40; power++) {
        sums[power % 4] += term;
        term *= angle / (power + 1);
    }
    *sine = sums[1] - sums[3];
    *cosine = sums[0] - sums[2];
}

void mrs_compute_circle_layout(const morris_rules *rules, double *x, double *y)
{
    constexpr double TWO_PI = 6.283185307179586;
    unsigned hub = find_hub(rules), rim_index = 0;
    unsigned rim_count = rules->point_count - (hub < rules->point_count);
    double radius = rim_count > 6 ? rim_count / TWO_PI : 1;
    for (unsigned point = 0; point < rules->point_count; point++) {
        double sine = 0, cosine = 0;
        if (point != hub)
            compute_sine_and_cosine(TWO_PI * rim_index++ / rim_count, &sine, &cosine);
        x[point] = mrs_round_coordinate(radius * sine);
        y[point] = mrs_round_coordinate(radius * cosine);
    }
}

void mrs_assign_default_coordinates(morris_rules *rules)
{
    if (!assign_coordinates_from_names(rules))
        mrs_compute_circle_layout(rules, rules->x, rules->y);
}
