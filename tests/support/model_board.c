/* model_board.c: the reference model's set-up, and its questions about one board. */
#include "support/model.h"

#include <string.h>

void model_init_rules(model_rules *rules, int point_count)
{
    memset(rules, 0, sizeof *rules);
    memset(rules->start, MODEL_NONE, sizeof rules->start);
    rules->point_count = point_count;
    rules->lose_below = 3;
    rules->repetition = 3;
    rules->reuse_lines = true;
}

static int raise_to_first_plies(int max, const model_entry *entries, int count)
{
    for (const model_entry *entry = entries; entry < entries + count; entry++)
        if (entry->first_plies > max &&
            (entry->during != MODEL_PLACING || entry->from == MODEL_NONE))
            max = entry->first_plies;
    return max;
}

int model_get_max_first_plies(const model_rules *rules)
{
    return raise_to_first_plies(raise_to_first_plies(0, rules->bans, rules->ban_count),
                                rules->captures, rules->capture_count);
}

model_position model_make_empty_position(const model_rules *rules)
{
    model_position position = {.side = MODEL_WHITE,
                               .return_from = {MODEL_NONE, MODEL_NONE},
                               .return_to = {MODEL_NONE, MODEL_NONE},
                               .plies = model_get_max_first_plies(rules),
                               .first_line_side = MODEL_NONE};
    memset(position.board, MODEL_NONE, sizeof position.board);
    return position;
}

model_position model_make_start(const model_rules *rules, int first_side)
{
    model_position position = model_make_empty_position(rules);
    memcpy(position.board, rules->start, sizeof position.board);
    memcpy(position.hand, rules->hand, sizeof position.hand);
    position.side = first_side;
    position.plies = 0;
    return position;
}

int model_count_points(const model_rules *rules, const model_position *position, int content)
{
    int count = 0;
    for (int point = 0; point < rules->point_count; point++)
        count += position->board[point] == content;
    return count;
}

int model_count_men(const model_rules *rules, const model_position *position, int side)
{
    return model_count_points(rules, position, side) + position->hand[side];
}

int model_count_members(const model_rules *rules, const model_set *set)
{
    int count = 0;
    for (int point = 0; point < rules->point_count; point++)
        count += set->has[point];
    return count;
}

bool model_have_content(const model_rules *rules, const model_position *position,
                        const model_set *set, int content)
{
    for (int point = 0; point < rules->point_count; point++)
        if (set->has[point] && position->board[point] != content)
            return false;
    return true;
}

bool model_holds_line(const model_rules *rules, const model_position *position,
                      const model_line *line, int side)
{
    return line->counts_for[side] && model_have_content(rules, position, &line->points, side);
}

static bool shares_all_points_but_one(const model_rules *rules, const model_set *a,
                                      const model_set *b)
{
    int shared_count = 0;
    for (int point = 0; point < rules->point_count; point++)
        shared_count += a->has[point] && b->has[point];
    return model_count_members(rules, a) == shared_count + 1 &&
           model_count_members(rules, b) == shared_count + 1;
}

bool model_scores_line(const model_rules *rules, const model_position *position,
                       const model_line *line, int side)
{
    if (!model_holds_line(rules, position, line, side))
        return false;
    for (int i = 0; rules->ignores_overlines && i < rules->line_count; i++)
        if (model_holds_line(rules, position, &rules->lines[i], side) &&
            shares_all_points_but_one(rules, &line->points, &rules->lines[i].points))
            return false;
    return true;
}

bool model_is_in_line(const model_rules *rules, const model_position *position, int point)
{
    for (const model_line *line = rules->lines; line < rules->lines + rules->line_count; line++)
        if (line->points.has[point] &&
            model_holds_line(rules, position, line, position->board[point]))
            return true;
    return false;
}

bool model_is_protected(const model_rules *rules, const model_position *position, int point)
{
    if (rules->protect == MODEL_PROTECT_NEVER || !model_is_in_line(rules, position, point))
        return false;
    if (rules->protect == MODEL_PROTECT_ALWAYS)
        return true;
    for (int other = 0; other < rules->point_count; other++)
        if (position->board[other] == position->board[point] &&
            !model_is_in_line(rules, position, other))
            return true;
    return false;
}

bool model_is_supported(const model_rules *rules, const model_position *position, int point)
{
    for (int i = 0; i < rules->column_count; i++) {
        const model_column *column = &rules->columns[i];
        bool has_gap = false;
        for (int height = 0; height < column->length; height++) {
            if (column->points[height] == point && has_gap)
                return false;
            has_gap |= position->board[column->points[height]] == MODEL_NONE;
        }
    }
    return true;
}

bool model_is_same_position(const model_rules *rules, const model_position *a,
                            const model_position *b)
{
    size_t point_count = (size_t)rules->point_count;
    for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++)
        if (a->hand[side] != b->hand[side] || a->return_from[side] != b->return_from[side] ||
            a->return_to[side] != b->return_to[side] ||
            a->scheduled_removals[side] != b->scheduled_removals[side] ||
            a->removes_own_man[side] != b->removes_own_man[side] ||
            memcmp(&a->used_points[side], &b->used_points[side], point_count) != 0)
            return false;
    return memcmp(a->board, b->board, point_count) == 0 && a->side == b->side &&
           a->plies == b->plies && a->first_line_side == b->first_line_side &&
           a->must_pass == b->must_pass && a->must_release == b->must_release;
}
