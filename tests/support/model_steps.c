/* model_steps.c: the reference model's legality and effects of the steps of one turn. */
#include "support/model.h"

#include <stdlib.h>

constexpr int MAX_TALLY_REMOVALS = 7;

static int get_min(int a, int b)
{
    return a < b ? a : b;
}

static bool has_men_in_hand(const model_position *position)
{
    return position->hand[MODEL_WHITE] > 0 || position->hand[MODEL_BLACK] > 0;
}

static bool is_full(const model_rules *rules, const model_position *position)
{
    return model_count_points(rules, position, MODEL_NONE) == 0;
}

static bool does_full_board_remove(const model_rules *rules)
{
    return rules->full_board == MODEL_FULL_REMOVE_ONE ||
           rules->full_board == MODEL_FULL_REMOVE_EACH;
}

bool model_is_removal_turn(const model_rules *rules, const model_position *position)
{
    return !position->must_pass && (position->scheduled_removals[position->side] > 0 ||
                                    (does_full_board_remove(rules) && is_full(rules, position)));
}

/* `position` with the man placed or moved, and nothing else changed but the hand. */
static model_position move_man(const model_position *position, int from, int to)
{
    model_position after = *position;
    if (from == MODEL_NONE)
        after.hand[after.side]--;
    else
        after.board[from] = MODEL_NONE;
    after.board[to] = (int8_t)after.side;
    return after;
}

static bool do_conditions_hold(const model_rules *rules, const model_entry *entry,
                               const model_position *after, int from, int to)
{
    model_during kind = from == MODEL_NONE ? MODEL_PLACING : MODEL_MOVING;
    return (entry->during == MODEL_ANY_MOVE || entry->during == kind) &&
           (entry->first_plies == 0 || after->plies < entry->first_plies) &&
           (entry->from == MODEL_NONE || entry->from == from) &&
           (entry->to == MODEL_NONE || entry->to == to) &&
           (entry->side == MODEL_NONE || entry->side == after->side) &&
           model_have_content(rules, after, &entry->holding, after->side) &&
           model_have_content(rules, after, &entry->empty, MODEL_NONE) &&
           model_have_content(rules, after, &entry->opponent, !after->side);
}

/* Whether the move that led to `after`, and ended on `to`, completed `line`. */
static bool is_line_completed(const model_rules *rules, const model_position *after,
                              const model_line *line, int to)
{
    return line->points.has[to] && model_scores_line(rules, after, line, after->side);
}

static bool is_any_line_completed(const model_rules *rules, const model_position *after, int to)
{
    for (int i = 0; i < rules->line_count; i++)
        if (is_line_completed(rules, after, &rules->lines[i], to))
            return true;
    return false;
}

static bool is_losing_line_completed(const model_rules *rules, const model_position *after, int to)
{
    for (int i = 0; i < rules->losing_line_count; i++)
        if (rules->losing_lines[i].points.has[to] &&
            model_holds_line(rules, after, &rules->losing_lines[i], after->side))
            return true;
    return false;
}

static bool can_reach(const model_rules *rules, const model_position *position, int from, int to)
{
    int side = position->side;
    if (position->board[to] != MODEL_NONE)
        return false;
    if (from == MODEL_NONE)
        return position->hand[side] > 0 && model_is_supported(rules, position, to);
    if (position->board[from] != side || (position->hand[side] > 0 && !rules->move_early))
        return false;
    return rules->has_edge[from][to] || model_count_men(rules, position, side) <= rules->fly_at;
}

bool model_is_banned(const model_rules *rules, const model_position *position, int from, int to)
{
    model_position after = move_man(position, from, to);
    for (int i = 0; i < rules->ban_count; i++)
        if (do_conditions_hold(rules, &rules->bans[i], &after, from, to))
            return true;
    return false;
}

static bool is_legal_without_release(const model_rules *rules, const model_position *position,
                                     int from, int to)
{
    if (!can_reach(rules, position, from, to) ||
        (rules->ban_count > 0 && model_is_banned(rules, position, from, to)))
        return false;
    if (from != position->return_from[position->side] || to != position->return_to[position->side])
        return true;
    model_position after = move_man(position, from, to);
    return !is_any_line_completed(rules, &after, to);
}

static bool is_adjacent_to_opponent(const model_rules *rules, const model_position *position,
                                    int point)
{
    for (int other = 0; point != MODEL_NONE && other < rules->point_count; other++)
        if (rules->has_edge[point][other] && position->board[other] == !position->side)
            return true;
    return false;
}

static bool has_releasing_move(const model_rules *rules, const model_position *position)
{
    for (int from = 0; from < rules->point_count; from++)
        for (int to = 0; to < rules->point_count; to++)
            if (is_legal_without_release(rules, position, from, to) &&
                is_adjacent_to_opponent(rules, position, from))
                return true;
    return false;
}

bool model_is_move_legal(const model_rules *rules, const model_position *position, int from, int to)
{
    return is_legal_without_release(rules, position, from, to) &&
           (!position->must_release || is_adjacent_to_opponent(rules, position, from) ||
            !has_releasing_move(rules, position));
}

static bool is_subset(const model_rules *rules, const model_set *subset, const model_set *set)
{
    for (int point = 0; point < rules->point_count; point++)
        if (subset->has[point] && !set->has[point])
            return false;
    return true;
}

/* Records the lines that the move of `partial` completed. Returns how many of them are not used up
 * under `reuse_lines`. `before` is the position before the move. */
static int record_lines(const model_rules *rules, const model_position *before,
                        model_partial_turn *partial)
{
    model_position *after = &partial->position;
    int side = after->side, from = partial->turn.from, to = partial->turn.to, unused_count = 0;
    for (const model_line *line = rules->lines; line < rules->lines + rules->line_count; line++) {
        if (!is_line_completed(rules, after, line, to))
            continue;
        unused_count += !is_subset(rules, &line->points, &before->used_points[side]);
        for (int point = 0; !rules->reuse_lines && point < rules->point_count; point++)
            after->used_points[side].has[point] |= line->points.has[point];
        if (rules->first_mover == MODEL_FIRST_FIRST_LINE && partial->had_men_in_hand &&
            after->first_line_side == MODEL_NONE)
            after->first_line_side = side;
        if (rules->no_return && from != MODEL_NONE && model_is_in_line(rules, before, from)) {
            after->return_from[side] = to;
            after->return_to[side] = from;
        }
    }
    return unused_count;
}

static model_set find_captured_men(const model_rules *rules, const model_position *after, int from,
                                   int to)
{
    model_set captured = {};
    for (int i = 0; i < rules->capture_count; i++) {
        const model_entry *entry = &rules->captures[i];
        if (!do_conditions_hold(rules, entry, after, from, to) ||
            !model_have_content(rules, after, &entry->remove, !after->side))
            continue;
        for (int point = 0; point < rules->point_count; point++)
            if (entry->remove.has[point] && !model_is_protected(rules, after, point))
                captured.has[point] = true;
    }
    return captured;
}

/* Sets the removals of the move in `partial`, which completed `line_count` lines that can earn. */
static void earn_removals(const model_rules *rules, model_partial_turn *partial, int line_count)
{
    model_position *after = &partial->position;
    int from = partial->turn.from, to = partial->turn.to;
    if (rules->on_line == MODEL_LINE_WINS &&
        (line_count > 0 || is_losing_line_completed(rules, after, to)))
        return;
    partial->captured = find_captured_men(rules, after, from, to);
    partial->owed_count = model_count_members(rules, &partial->captured);
    partial->is_capture = partial->owed_count > 0;
    bool is_placing = from == MODEL_NONE;
    if (partial->is_capture || (is_placing && (rules->placed_lines == MODEL_PLACED_IGNORE ||
                                               rules->placed_lines == MODEL_PLACED_TALLY)))
        return;
    partial->owed_count = rules->removes_per_line ? line_count : get_min(line_count, 1);
    if (is_placing && rules->placed_lines == MODEL_PLACED_HAND) {
        int paid_count = get_min(partial->owed_count, after->hand[!after->side]);
        after->hand[!after->side] -= paid_count;
        partial->owed_count -= paid_count;
    }
}

static void begin_removal_turn(const model_rules *rules, model_partial_turn *partial)
{
    model_position *position = &partial->position;
    int side = position->side;
    if (position->scheduled_removals[side] > 0) {
        partial->owed_count = position->scheduled_removals[side];
        partial->victim_side = position->removes_own_man[side] ? side : !side;
        position->scheduled_removals[side] = 0;
        position->removes_own_man[side] = false;
    } else {
        partial->owed_count = 1;
        if (rules->full_board == MODEL_FULL_REMOVE_EACH)
            position->scheduled_removals[!side] = 1;
    }
}

model_partial_turn model_begin_turn(const model_rules *rules, const model_position *position,
                                    int from, int to)
{
    int side = position->side;
    model_partial_turn partial = {.position =
                                      to == MODEL_NONE ? *position : move_man(position, from, to),
                                  .turn = {.from = from, .to = to},
                                  .victim_side = !side,
                                  .had_men_in_hand = has_men_in_hand(position)};
    partial.position.return_from[side] = partial.position.return_to[side] = MODEL_NONE;
    partial.position.must_pass = partial.position.must_release = false;
    if (to != MODEL_NONE) {
        int line_count = record_lines(rules, position, &partial);
        if (!position->must_release)
            earn_removals(rules, &partial, line_count);
    } else if (model_is_removal_turn(rules, position)) {
        begin_removal_turn(rules, &partial);
    } else if (!position->must_pass) {
        partial.position.must_release = rules->blocked == MODEL_BLOCKED_RELEASE;
    }
    return partial;
}

bool model_can_remove(const model_rules *rules, const model_partial_turn *partial, int point)
{
    if (partial->owed_count == 0 || partial->position.board[point] != partial->victim_side)
        return false;
    return partial->is_capture ? partial->captured.has[point]
                               : !model_is_protected(rules, &partial->position, point);
}

bool model_has_removal(const model_rules *rules, const model_partial_turn *partial)
{
    for (int point = 0; point < rules->point_count; point++)
        if (model_can_remove(rules, partial, point))
            return true;
    return false;
}

void model_remove_man(const model_rules *rules, model_partial_turn *partial, int point)
{
    if (partial->turn.removal_count == MODEL_MAX_REMOVALS)
        abort();
    bool leaves_mark =
        rules->placed_lines == MODEL_PLACED_MARK && has_men_in_hand(&partial->position);
    partial->position.board[point] = (int8_t)(leaves_mark ? MODEL_MARK : MODEL_NONE);
    partial->turn.removed[partial->turn.removal_count++] = point;
    partial->owed_count--;
}

static void schedule_tally(const model_rules *rules, model_position *position)
{
    int line_counts[2] = {};
    for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++)
        for (int i = 0; i < rules->line_count; i++)
            line_counts[side] += model_holds_line(rules, position, &rules->lines[i], side);
    int min_count = get_min(line_counts[MODEL_WHITE], line_counts[MODEL_BLACK]);
    for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++) {
        int owed_count = (min_count > 1 ? min_count : 1) + (line_counts[side] > min_count);
        position->scheduled_removals[side] = get_min(owed_count, MAX_TALLY_REMOVALS);
        position->removes_own_man[side] = line_counts[side] == 0 && line_counts[!side] == 0;
    }
}

/* `position->side` is the last placer. */
static void end_placing(const model_rules *rules, model_position *position)
{
    for (int point = 0; point < rules->point_count; point++)
        if (position->board[point] == MODEL_MARK)
            position->board[point] = MODEL_NONE;
    position->must_pass =
        rules->first_mover != MODEL_FIRST_NEXT && position->first_line_side != !position->side;
    position->first_line_side = MODEL_NONE;
    if (rules->placed_lines == MODEL_PLACED_TALLY)
        schedule_tally(rules, position);
    else if (is_full(rules, position) && !does_full_board_remove(rules))
        position->must_pass = false;
}

static bool counts_quiet_turns(const model_rules *rules, const model_position *position)
{
    return rules->quiet_limit_at == 0 ||
           model_count_men(rules, position, MODEL_WHITE) <= rules->quiet_limit_at ||
           model_count_men(rules, position, MODEL_BLACK) <= rules->quiet_limit_at;
}

model_position model_play_turn(const model_rules *rules, const model_position *position,
                               const model_turn *turn)
{
    model_partial_turn partial = model_begin_turn(rules, position, turn->from, turn->to);
    for (int i = 0; i < turn->removal_count; i++)
        model_remove_man(rules, &partial, turn->removed[i]);
    model_position after = partial.position;
    if (partial.had_men_in_hand && !has_men_in_hand(&after))
        end_placing(rules, &after);

    bool is_placing = turn->from == MODEL_NONE && turn->to != MODEL_NONE;
    if (is_placing || turn->removal_count > 0)
        after.quiet_turns = 0;
    else if (counts_quiet_turns(rules, &after))
        after.quiet_turns++;
    if (after.plies < model_get_max_first_plies(rules))
        after.plies++;
    after.side = !position->side;
    return after;
}
