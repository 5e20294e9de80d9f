/* annotation.c: see annotation.h. */
#include "review/annotation.h"

#include "base/numeric.h"
#include "position/notation.h"

#include <stdlib.h>

/* The minimum loss of score for each mark. A man is worth about 100. */
constexpr int32_t DUBIOUS_THRESHOLD = 50;
constexpr int32_t MISTAKE_THRESHOLD = 100;
constexpr int32_t BLUNDER_THRESHOLD = 200;
/* Scores are clamped to this, so that a slower win or a quicker loss is not a mistake. */
constexpr int32_t MAX_COMPARED_SCORE = 250;

static bool is_exact(const mrs_move_evaluation *move)
{
    return move->value == MORRIS_VALUE_WIN || move->value == MORRIS_VALUE_DRAW ||
           move->value == MORRIS_VALUE_LOSS;
}

static int32_t get_clamped_score(const mrs_move_evaluation *move)
{
    return mrs_clamp(move->score, -MAX_COMPARED_SCORE, MAX_COMPARED_SCORE);
}

morris_mark mrs_choose_mark(const mrs_move_evaluation *played, const mrs_move_evaluation *best)
{
    int32_t score_loss = get_clamped_score(best) - get_clamped_score(played);
    if (is_exact(played) && is_exact(best)) {
        if (score_loss <= 0)
            return MORRIS_MARK_NONE;
        return played->value == MORRIS_VALUE_LOSS ? MORRIS_MARK_BLUNDER : MORRIS_MARK_MISTAKE;
    }
    if (score_loss >= BLUNDER_THRESHOLD && played->score <= -MISTAKE_THRESHOLD)
        return MORRIS_MARK_BLUNDER;
    return score_loss >= MISTAKE_THRESHOLD   ? MORRIS_MARK_MISTAKE
           : score_loss >= DUBIOUS_THRESHOLD ? MORRIS_MARK_DUBIOUS
                                             : MORRIS_MARK_NONE;
}

static void write_evaluation(mrs_string_writer *writer, const morris_rules *rules,
                             const mrs_move_evaluation *move)
{
    mrs_write_turn(rules, move->turn, writer);
    if (move->value == MORRIS_VALUE_UNKNOWN) {
        mrs_append_format(writer, " scores %c%d.%02d", move->score < 0 ? '-' : '+',
                          abs(move->score) / 100, abs(move->score) % 100);
        return;
    }
    mrs_append_string(writer, move->score > 0 ? " wins" : move->score < 0 ? " loses" : " draws");
    if (move->distance != MORRIS_DISTANCE_NONE)
        mrs_append_format(writer, " in %d", move->distance);
    if (!is_exact(move))
        mrs_append_string(writer, " unless a draw rule prevents it");
}

void mrs_write_review_comment(mrs_string_writer *writer, const morris_rules *rules,
                              const mrs_move_evaluation *played, const mrs_move_evaluation *best)
{
    mrs_append_string(writer, is_exact(played) && is_exact(best) ? "Exact: " : "Estimate: ");
    write_evaluation(writer, rules, played);
    mrs_append_string(writer, "; ");
    write_evaluation(writer, rules, best);
    mrs_append_char(writer, '.');
}
