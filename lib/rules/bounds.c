/* bounds.c: upper bounds on the removals, steps, turns and text of any position. Callers size their
 * buffers by them, so they cover set-up positions that play cannot reach. */
#include "base/error.h"
#include "base/numeric.h"
#include "rules/capture_bound.h"
#include "rules/compile.h"
#include "rules/predicates.h"

#include <inttypes.h>
#include <string.h>

/* An upper bound on the moves of `side` with `own_count` men on the board and `empty_count` empty
 * points. `max_degree` is the maximum number of neighbors of a point. */
static unsigned get_max_moves(const morris_rules *rules, unsigned side, unsigned own_count,
                              unsigned empty_count, unsigned max_degree)
{
    unsigned move_count = own_count * empty_count;
    if (!mrs_can_fly_with_men(rules, own_count)) {
        unsigned slide_count = mrs_min(own_count, empty_count) * max_degree;
        move_count = mrs_min(move_count, mrs_min(slide_count, rules->slides.count / 2));
    }
    /* A set-up position can have men in hand that `start` has on the board. */
    unsigned placing_count = own_count < rules->total_men[side] ? empty_count : 0;
    return mrs_can_move_with_hand(rules, 1) ? move_count + placing_count
                                            : mrs_max(move_count, placing_count);
}

/* The largest binomial coefficient C(men_count, k) for k <= max_removals. */
static uint64_t get_max_removal_sets(unsigned men_count, unsigned max_removals)
{
    uint64_t set_count = 1;
    for (unsigned k = 1; k <= max_removals && 2 * k <= men_count + 1; k++)
        set_count = set_count * (men_count + 1 - k) / k;
    return set_count;
}

/* An upper bound on the men that the lines of one move of `side` remove from the board. */
static unsigned get_max_line_removals(const morris_rules *rules, unsigned side)
{
    if (!mrs_do_lines_remove(rules))
        return 0;
    const mrs_lines *lines = &rules->lines_of[side];
    unsigned removal_count = 0;
    for (unsigned point = 0; point < rules->point_count; point++) {
        unsigned degree = 0;
        for (unsigned i = 0; i < lines->count; i++)
            degree += mrs_test_bit(lines->points[i], point);
        removal_count = mrs_max(removal_count, degree);
    }
    if (!mrs_has_removals_per_line(rules))
        removal_count = mrs_min(removal_count, 1U);
    return mrs_min(removal_count, mrs_min(rules->total_men[!side], rules->point_count - 2));
}

/* An upper bound on the removals of a turn that has no move. */
static unsigned get_max_turn_only_removals(const morris_rules *rules)
{
    if (!mrs_has_tally(rules))
        return mrs_does_full_board_remove(rules);
    /* A side owes max(1, the smaller line count), and one more if its own count is the larger. */
    unsigned owed_count =
        mrs_max(mrs_min(rules->lines_of[0].count, rules->lines_of[1].count), 1U) + 1;
    return mrs_min(owed_count, (unsigned)MRS_MAX_REMOVALS);
}

static morris_status compute_removal_bounds(morris_rules *rules, morris_error **error)
{
    rules->max_line_removals =
        mrs_max(get_max_line_removals(rules, 0), get_max_line_removals(rules, 1));
    if (rules->max_line_removals > MRS_MAX_REMOVALS)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "with \"removals: per_line\" one move could remove %u men; the limit is %d",
                        rules->max_line_removals, MRS_MAX_REMOVALS);
    unsigned capture_point = 0;
    unsigned max_captured = mrs_get_max_captured_men(rules, &capture_point);
    if (max_captured > MRS_MAX_REMOVALS)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "with \"captures\" one move to \"%s\" could remove %u men; the limit is %d",
                        rules->point_names[capture_point], max_captured, MRS_MAX_REMOVALS);
    rules->max_chosen_removals =
        mrs_max(rules->max_line_removals, get_max_turn_only_removals(rules));
    rules->max_removals = mrs_max(rules->max_chosen_removals, max_captured);
    return MORRIS_OK;
}

static morris_status compute_turn_bounds(morris_rules *rules, morris_error **error)
{
    unsigned max_degree = 0;
    for (unsigned point = 0; point < rules->point_count; point++)
        max_degree = mrs_max(max_degree, mrs_popcount(rules->neighbors[point]));

    uint64_t max_turns = 1;
    rules->max_steps = 1;
    for (unsigned side = 0; side < 2; side++)
        for (unsigned own_count = 0;
             own_count <= mrs_min(rules->total_men[side], rules->point_count); own_count++) {
            unsigned other_point_count = rules->point_count - own_count;
            unsigned max_opponent_count =
                rules->max_removals ? mrs_min(rules->total_men[!side], other_point_count) : 0;
            for (unsigned opponent_count = 0; opponent_count <= max_opponent_count;
                 opponent_count++) {
                unsigned move_count =
                    mrs_max(get_max_moves(rules, side, own_count,
                                          other_point_count - opponent_count, max_degree),
                            1U);
                /* A move's captures are forced, so only its lines give a choice of men. A position
                 * that already owes removals has no move, and can owe up to `max_chosen_removals`.
                 */
                uint64_t turn_count = mrs_max(
                    move_count * get_max_removal_sets(opponent_count, rules->max_line_removals),
                    get_max_removal_sets(opponent_count, rules->max_chosen_removals));
                max_turns = mrs_max(max_turns, turn_count);
                rules->max_steps = mrs_max(rules->max_steps, mrs_max(move_count, opponent_count));
            }
        }
    if (max_turns > MRS_MAX_TURNS)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "with \"%s\" a position could have up to %" PRIu64
                        " legal turns; the limit is %d",
                        rules->max_line_removals > 1 ? "removals: per_line" : "placed_lines: tally",
                        max_turns, MRS_MAX_TURNS);
    rules->max_turns = (uint32_t)max_turns;
    return MORRIS_OK;
}

static void compute_text_bound(morris_rules *rules)
{
    unsigned max_name_length = 0;
    for (unsigned point = 0; point < rules->point_count; point++)
        max_name_length = mrs_max(max_name_length, (unsigned)strlen(rules->point_names[point]));
    /* The fields of position text at their longest, without the four names of the two returns. */
    static const char fields[] =
        " w 255 255 owed=7 quiet=1000000 ply=255 white_return=- black_return=-";
    unsigned position_size = rules->point_count + (unsigned)sizeof fields + 4 * max_name_length;
    /* The same for the fields of extensions, without the values of `captured` and `used`. */
    static const char extension_fields[] = " captured= used= white_removes=own black_removes=own "
                                           "first_line=w pass=1 release=1 last_placing=1";
    if (rules->has_extensions)
        position_size += (unsigned)sizeof extension_fields + rules->point_count +
                         MRS_MAX_REMOVALS * (max_name_length + 1);
    unsigned turn_size = (2 + MRS_MAX_REMOVALS) * (max_name_length + 1);
    rules->max_text = mrs_max(position_size, turn_size);
}

morris_status mrs_compute_bounds(morris_rules *rules, morris_error **error)
{
    compute_text_bound(rules);
    MRS_TRY(compute_removal_bounds(rules, error));
    return compute_turn_bounds(rules, error);
}
