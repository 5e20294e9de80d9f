/* model_game.c: the reference model's outcomes, lists of turns and games with a history. */
#include "support/model.h"

#include <stdlib.h>

static const model_turn pass = {.from = MODEL_NONE, .to = MODEL_NONE};
static const model_outcome playing = {MODEL_PLAYING, MODEL_NONE};
static const model_outcome invalid = {MODEL_INVALID, MODEL_NONE};

static bool has_winning_line(const model_rules *rules, const model_position *position, int side)
{
    for (int i = 0; rules->on_line == MODEL_LINE_WINS && i < rules->line_count; i++)
        if (model_scores_line(rules, position, &rules->lines[i], side))
            return true;
    return false;
}

static bool has_losing_line(const model_rules *rules, const model_position *position, int side)
{
    for (int i = 0; i < rules->losing_line_count; i++)
        if (model_holds_line(rules, position, &rules->losing_lines[i], side))
            return true;
    return false;
}

static bool has_too_few_men(const model_rules *rules, const model_position *position, int side)
{
    bool can_lose_men = rules->on_line == MODEL_LINE_REMOVES || rules->capture_count > 0;
    return can_lose_men && model_count_men(rules, position, side) < rules->lose_below;
}

static bool is_board_valid(const model_rules *rules, const model_position *position)
{
    bool allows_marks = rules->placed_lines == MODEL_PLACED_MARK &&
                        position->hand[MODEL_WHITE] + position->hand[MODEL_BLACK] > 0;
    for (int point = 0; point < rules->point_count; point++)
        if ((position->board[point] == MODEL_MARK && !allows_marks) ||
            (position->board[point] != MODEL_NONE && !model_is_supported(rules, position, point)))
            return false;
    return true;
}

static model_outcome get_line_or_material_outcome(const model_rules *rules,
                                                  const model_position *position)
{
    int side = position->side;
    if (!is_board_valid(rules, position) || has_winning_line(rules, position, side) ||
        (has_too_few_men(rules, position, side) && has_too_few_men(rules, position, !side)))
        return invalid;
    if (has_winning_line(rules, position, !side))
        return (model_outcome){MODEL_BY_LINE, !side};
    if (has_losing_line(rules, position, side))
        return invalid;
    if (has_losing_line(rules, position, !side))
        return (model_outcome){MODEL_BY_LOSING_LINE, side};
    for (int loser = MODEL_WHITE; loser <= MODEL_BLACK; loser++)
        if (has_too_few_men(rules, position, loser))
            return (model_outcome){MODEL_BY_TOO_FEW, !loser};
    return playing;
}

static bool has_unprotected_man(const model_rules *rules, const model_position *position)
{
    for (int point = 0; point < rules->point_count; point++)
        if ((position->board[point] == MODEL_WHITE || position->board[point] == MODEL_BLACK) &&
            !model_is_protected(rules, position, point))
            return true;
    return false;
}

static bool is_blocked(const model_rules *rules, const model_position *position)
{
    for (int from = MODEL_NONE; from < rules->point_count; from++)
        for (int to = 0; to < rules->point_count; to++)
            if (model_is_move_legal(rules, position, from, to))
                return false;
    return true;
}

model_outcome model_get_outcome(const model_rules *rules, const model_position *position)
{
    model_outcome outcome = get_line_or_material_outcome(rules, position);
    if (outcome.reason != MODEL_PLAYING)
        return outcome;
    if (position->must_pass || position->scheduled_removals[position->side] > 0)
        return playing;
    if (rules->full_board != MODEL_FULL_BLOCKS &&
        model_count_points(rules, position, MODEL_NONE) == 0) {
        bool is_draw =
            rules->full_board == MODEL_FULL_DRAWS || !has_unprotected_man(rules, position);
        return is_draw ? (model_outcome){MODEL_BY_FULL_BOARD, MODEL_NONE} : playing;
    }
    if (!is_blocked(rules, position))
        return playing;
    if (rules->blocked == MODEL_BLOCKED_LOSES)
        return (model_outcome){MODEL_BY_BLOCK, !position->side};
    if (rules->blocked == MODEL_BLOCKED_DRAWS)
        return (model_outcome){MODEL_BY_BLOCK, MODEL_NONE};
    model_position after_pass = model_play_turn(rules, position, &pass);
    return is_blocked(rules, &after_pass) ? (model_outcome){MODEL_BY_BOTH_BLOCKED, MODEL_NONE}
                                          : playing;
}

typedef struct turn_list {
    model_turn *turns;
    int count;
    /* The sets of men that the current move has removed so far, in any order. */
    uint64_t visited_sets[MODEL_MAX_TURNS];
    int visited_count;
} turn_list;

/* Appends each way to finish `partial`, which has removed the men of `removed_set`. Points are
 * tried in ascending order, so the first order found for a set is the one in which it is written.
 */
static void append_completions(const model_rules *rules, const model_partial_turn *partial,
                               uint64_t removed_set, turn_list *list)
{
    for (int i = 0; i < list->visited_count; i++)
        if (list->visited_sets[i] == removed_set)
            return;
    if (list->visited_count == MODEL_MAX_TURNS || list->count == MODEL_MAX_TURNS)
        abort();
    list->visited_sets[list->visited_count++] = removed_set;
    if (!model_has_removal(rules, partial)) {
        list->turns[list->count++] = partial->turn;
        return;
    }
    for (int point = 0; point < rules->point_count; point++)
        if (model_can_remove(rules, partial, point)) {
            model_partial_turn next = *partial;
            model_remove_man(rules, &next, point);
            append_completions(rules, &next, removed_set | (uint64_t)1 << point, list);
        }
}

static void append_turns(const model_rules *rules, const model_position *position, int from, int to,
                         turn_list *list)
{
    model_partial_turn partial = model_begin_turn(rules, position, from, to);
    list->visited_count = 0;
    append_completions(rules, &partial, 0, list);
}

int model_list_turns(const model_rules *rules, const model_position *position, model_turn *turns)
{
    if (model_get_outcome(rules, position).reason != MODEL_PLAYING)
        return 0;
    turn_list list; /* `visited_sets` is large, and is written before it is read. */
    list.turns = turns;
    list.count = 0;
    if (!position->must_pass && !model_is_removal_turn(rules, position))
        for (int from = MODEL_NONE; from < rules->point_count; from++)
            for (int to = 0; to < rules->point_count; to++)
                if (model_is_move_legal(rules, position, from, to))
                    append_turns(rules, position, from, to, &list);
    if (list.count == 0)
        append_turns(rules, position, MODEL_NONE, MODEL_NONE, &list);
    return list.count;
}

uint64_t model_count_leaves(const model_rules *rules, const model_position *position, int depth)
{
    if (depth == 0)
        return 1;
    model_turn *turns = malloc(MODEL_MAX_TURNS * sizeof *turns);
    if (!turns)
        abort();
    uint64_t leaf_count = 0;
    int turn_count = model_list_turns(rules, position, turns);
    for (int i = 0; i < turn_count; i++) {
        model_position after = model_play_turn(rules, position, &turns[i]);
        leaf_count += model_count_leaves(rules, &after, depth - 1);
    }
    free(turns);
    return leaf_count;
}

void model_init_game(model_game *game, const model_rules *rules, const model_position *first)
{
    game->rules = rules;
    game->turn_count = 0;
    game->positions[0] = *first;
}

void model_play_game_turn(model_game *game, const model_turn *turn)
{
    if (game->turn_count == MODEL_MAX_HISTORY)
        abort();
    game->positions[game->turn_count + 1] =
        model_play_turn(game->rules, &game->positions[game->turn_count], turn);
    game->turn_count++;
}

model_outcome model_get_game_outcome(const model_game *game)
{
    const model_rules *rules = game->rules;
    const model_position *current = &game->positions[game->turn_count];
    model_outcome outcome = model_get_outcome(rules, current);
    if (outcome.reason != MODEL_PLAYING)
        return outcome;

    int occurrence_count = 0;
    for (int i = 0; i <= game->turn_count; i++)
        occurrence_count += model_is_same_position(rules, &game->positions[i], current);
    if (rules->repetition > 0 && occurrence_count >= rules->repetition)
        outcome.reason = MODEL_BY_REPETITION;
    else if (rules->quiet_limit > 0 && current->quiet_turns >= rules->quiet_limit)
        outcome.reason = MODEL_BY_QUIET_LIMIT;
    return outcome;
}
