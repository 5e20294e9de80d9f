/* eval_handcrafted.c: a weighted sum of material, mobility and open lines. The rules decide which
 * terms apply. It is compiled once for each CPU level. */
#include "engine/eval_handcrafted.h"

#include "base/numeric.h"
#include "position/lines.h"
#include "rules/predicates.h"

/* The weights where lines remove men. A line counts only if it is open: no opposing man is in it.
 */
typedef struct eval_weights {
    int man;
    int hand_bonus; /* Added for a man in hand, for the mobility and lines that it will claim. */
    int slide;
    int open_line;        /* It lacks two men or more. */
    int threat;           /* It lacks one man. */
    int reachable_threat; /* Added if one move can complete it. */
    int complete_line;
} eval_weights;

/* Mobility and lines weigh more during placing, because they are hard to gain later. */
static const eval_weights placing_weights = {70, 60, 11, 29, 48, 0, 21};
static const eval_weights moving_weights = {100, 0, 8, 7, 12, 20, 15};

constexpr int TEMPO_BONUS = 4;
constexpr int FLYING_MOBILITY = 60;
/* Where a line wins, mobility is divided by this. */
constexpr int MOBILITY_DIVISOR = 12;

/* The weights of the extensions. */
constexpr int TALLIED_LINE_BONUS = 70;   /* A complete line that `tally` will count. */
constexpr int FIRST_LINE_BONUS = 40;     /* The right to move first when placing ends. */
constexpr int LOSING_POINT_PENALTY = 6;  /* An empty point that would complete a losing line. */
constexpr int MARK_SLIDE_BONUS = 20;     /* A slide that opens when the marks are cleared. */
constexpr int GRAVITY_THREAT_BONUS = 30; /* A point that wins once it is playable. */
constexpr int ZUGZWANG_BONUS = 100;      /* The opponent will have to make such a point playable. */

typedef struct side_features {
    const eval_weights *weights;
    const mrs_lines *lines, *opponent_lines;
    uint64_t men, empty, marks;
    uint64_t blockers;    /* The points that close a line to this side. */
    uint64_t used_points; /* A line within these earns nothing. */
    unsigned hand;
    bool can_fly;
} side_features;

MRS_INLINE unsigned count_slides(const morris_rules *rules, uint64_t men, uint64_t targets)
{
    unsigned count = 0;
    for (unsigned word = 0; word < rules->slides.outgoing.word_count; word++)
        count += mrs_popcount(mrs_get_slides_between(rules, word, men, targets));
    return count;
}

/* Where a blocked side loses, its last few moves have the greatest weight. */
MRS_INLINE int evaluate_mobility(const morris_rules *rules, const side_features *side)
{
    static const int low_mobility_penalties[] = {70, 40, 22, 10, 4};
    if (!rules->slides.count)
        return 0;
    if (side->can_fly)
        return FLYING_MOBILITY;
    unsigned slide_count = count_slides(rules, side->men, side->empty),
             mobility = slide_count + 2 * side->hand;
    int score = (int)slide_count * side->weights->slide;
    if (mrs_does_blocked_side_lose(rules) && mobility < MRS_COUNT_OF(low_mobility_penalties))
        score -= low_mobility_penalties[mobility];
    return score;
}

/* Whether a man outside `line` can move to its one `missing` point. */
MRS_INLINE bool can_complete_line(const morris_rules *rules, const side_features *side,
                                  uint64_t line, uint64_t missing)
{
    return side->can_fly || (rules->neighbors[mrs_find_lsb(missing)] & side->men & ~line);
}

/* Of the 64 lines from `first_index`, the set of those with a man of the side and no blocker. */
MRS_INLINE uint64_t find_open_lines(const side_features *side, uint32_t first_index)
{
    const mrs_lookup *lines_by_point = &side->lines->lines_by_point;
    return mrs_lookup_word(lines_by_point, first_index / 64, side->men) &
           ~mrs_lookup_word(lines_by_point, first_index / 64, side->blockers);
}

/* Under `on_line: remove`, a line scores by the removals that it can earn. */
MRS_INLINE int evaluate_removing_lines(const morris_rules *rules, const side_features *side,
                                       int complete_line_bonus)
{
    int score = 0;
    for (uint32_t first = 0; first < side->lines->count; first += 64) {
        for (uint64_t open = find_open_lines(side, first); open;) {
            uint64_t line = side->lines->points[first + mrs_pop_lsb(&open)];
            uint64_t missing = line & ~side->men;
            if (side->used_points && !(line & ~side->used_points))
                continue;
            if (!missing)
                score += side->weights->complete_line + complete_line_bonus;
            else if (missing & (missing - 1))
                score += side->weights->open_line;
            else
                score += side->weights->threat + side->weights->reachable_threat *
                                                     can_complete_line(rules, side, line, missing);
        }
    }
    return score;
}

/* Under `on_line: win`, an open line scores higher the fewer men it lacks. */
MRS_INLINE int evaluate_winning_lines(const side_features *side, bool has_gravity)
{
    /* Under gravity, evaluate_gravity_threats() scores the lines that lack one man. */
    static const int weights[2][5] = {{0, 24, 9, 2, 1}, {0, 10, 9, 4, 1}};
    const int *weights_by_missing_count = weights[has_gravity];
    int score = 0;
    for (uint32_t first = 0; first < side->lines->count; first += 64) {
        for (uint64_t open = find_open_lines(side, first); open;) {
            uint64_t missing = side->lines->points[first + mrs_pop_lsb(&open)] & ~side->men;
            score += weights_by_missing_count[mrs_min(mrs_popcount(missing), 4U)];
        }
    }
    return score;
}

/* Under gravity, a placing below a threat lets the opponent win or block. If all other points are
 * filled first, their parity decides who must make it. A threat above an opposing one is unlikely
 * ever to be played. */
MRS_INLINE int evaluate_gravity_threats(const morris_rules *rules, const side_features *side,
                                        bool is_to_move)
{
    uint64_t threats = mrs_find_closing_points(side->lines, side->men) & side->empty;
    if (!threats)
        return 0;
    uint64_t opposing_threats = mrs_find_closing_points(side->opponent_lines, side->blockers) &
                                side->empty & mrs_get_unsupported_points(rules, side->empty);
    threats &= ~mrs_get_unsupported_points(rules, opposing_threats);
    int score = 0;
    while (threats) {
        uint64_t point = mrs_bit(mrs_pop_lsb(&threats));
        uint64_t filled_first = side->empty & ~point & ~mrs_get_unsupported_points(rules, point);
        bool has_zugzwang = mrs_popcount(filled_first) % 2 != is_to_move;
        score += GRAVITY_THREAT_BONUS + ZUGZWANG_BONUS * has_zugzwang;
    }
    return score;
}

MRS_INLINE int evaluate_material(const side_features *side)
{
    return side->weights->man * (int)(mrs_popcount(side->men) + side->hand) +
           side->weights->hand_bonus * (int)side->hand;
}

/* The terms that only extensions have. `flags` are the side's mrs_side_flag bits. */
MRS_INLINE int evaluate_extensions(const morris_rules *rules, const side_features *side,
                                   unsigned flags, bool is_to_move)
{
    int removal_score = side->weights->man * (int)(flags & MRS_SCHEDULED_REMOVALS);
    int score = flags & MRS_REMOVES_OWN_MAN ? -removal_score : removal_score;
    if (flags & MRS_MADE_FIRST_LINE)
        score += FIRST_LINE_BONUS;
    if (mrs_do_lines_win(rules) && mrs_has_captures(rules))
        score += evaluate_material(side);
    if (side->marks)
        score += MARK_SLIDE_BONUS * (int)count_slides(rules, side->men, side->marks);
    if (mrs_has_losing_lines(rules))
        score -= LOSING_POINT_PENALTY *
                 (int)mrs_popcount(mrs_find_closing_points(&rules->losing_line_table, side->men) &
                                   side->empty);
    if (mrs_has_gravity(rules))
        score += evaluate_gravity_threats(rules, side, is_to_move);
    return score;
}

/* The score of the side to move or of its opponent. Both flags are constants at each call. */
MRS_INLINE int evaluate_side(const morris_rules *rules, const mrs_position *position,
                             bool is_to_move, bool has_extensions)
{
    bool is_placing = position->own_hand || position->opponent_hand;
    uint64_t marks = has_extensions ? position->marks : 0;
    uint64_t used_points = is_to_move ? position->own_used_points : position->opponent_used_points;
    side_features side = {.weights = is_placing ? &placing_weights : &moving_weights,
                          .lines = &rules->lines_of[position->side ^ !is_to_move],
                          .opponent_lines = &rules->lines_of[position->side ^ is_to_move],
                          .men = is_to_move ? position->own : position->opponent,
                          .empty = rules->board ^ position->own ^ position->opponent ^ marks,
                          .marks = marks,
                          .blockers = (is_to_move ? position->opponent : position->own) | marks,
                          .used_points = has_extensions ? used_points : 0,
                          .hand = is_to_move ? position->own_hand : position->opponent_hand};
    side.can_fly = mrs_can_fly(rules, side.men, side.hand);
    unsigned flags = is_to_move ? position->own_flags : position->opponent_flags;
    int score = has_extensions ? evaluate_extensions(rules, &side, flags, is_to_move) : 0;
    if (mrs_do_lines_win(rules))
        return score + evaluate_winning_lines(&side, has_extensions && mrs_has_gravity(rules)) +
               evaluate_mobility(rules, &side) / (side.lines->count ? MOBILITY_DIVISOR : 1);
    bool is_tallied = has_extensions && is_placing && mrs_has_tally(rules);
    return score + evaluate_material(&side) + evaluate_mobility(rules, &side) +
           evaluate_removing_lines(rules, &side, is_tallied ? TALLIED_LINE_BONUS : 0);
}

int MRS_PER_CPU(mrs_evaluate_basic)(const morris_rules *rules, const mrs_position *position)
{
    return TEMPO_BONUS + evaluate_side(rules, position, true, false) -
           evaluate_side(rules, position, false, false);
}

int MRS_PER_CPU(mrs_evaluate_extended)(const morris_rules *rules, const mrs_position *position)
{
    return TEMPO_BONUS + evaluate_side(rules, position, true, true) -
           evaluate_side(rules, position, false, true);
}
