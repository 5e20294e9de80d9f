/* random_board.c: the lists of a random definition, built to have a chosen symmetry. */
#include "support/random_board.h"

#include <stdio.h>
#include <string.h>

/* These keep the removals of a turn within the library's limit and the model's list of turns. */
constexpr int MAX_LINE_REMOVALS = 3;
constexpr int MAX_CAPTURED_MEN = 7;

typedef struct board_builder {
    rng_state *rng;
    model_rules *rules;
    /* Each item is added with all its images under this permutation, whose order is `period`. */
    int32_t images[MODEL_MAX_POINTS];
    int period;
} board_builder;

static int get_int(const board_builder *builder, int min, int max)
{
    return rng_get_int_between(builder->rng, min, max);
}

static bool get_one_in(const board_builder *builder, int n)
{
    return rng_get_bool_one_in(builder->rng, n);
}

static int get_point(const board_builder *builder)
{
    return get_int(builder, 0, builder->rules->point_count - 1);
}

static model_set get_set(const board_builder *builder, int size)
{
    int order[MODEL_MAX_POINTS];
    model_set set = {};
    rng_shuffle(builder->rng, order, builder->rules->point_count);
    for (int i = 0; i < size && i < builder->rules->point_count; i++)
        set.has[order[i]] = true;
    return set;
}

static void choose_symmetry(board_builder *builder)
{
    int order[MODEL_MAX_POINTS];
    int point_count = builder->rules->point_count;
    int period = builder->period = get_one_in(builder, 2) ? 1 : get_int(builder, 2, 4);
    rng_shuffle(builder->rng, order, point_count);
    for (int i = 0; i < point_count; i++) {
        int cycle_start = i - i % period;
        bool is_whole_cycle = cycle_start + period <= point_count;
        builder->images[order[i]] = order[is_whole_cycle ? cycle_start + (i + 1) % period : i];
    }
}

static void name_points(const board_builder *builder)
{
    bool has_grid_names = get_one_in(builder, 2);
    for (int point = 0; point < builder->rules->point_count; point++) {
        char *name = builder->rules->names[point];
        if (has_grid_names)
            sprintf(name, "%c%c", 'a' + point % 8, '1' + point / 8);
        else
            sprintf(name, "pt%c%c", 'a' + point / 8, 'a' + point % 8);
    }
}

static void add_edges(const board_builder *builder)
{
    model_rules *rules = builder->rules;
    int edge_count = get_one_in(builder, 12) ? 0 : rules->point_count * get_int(builder, 1, 3);
    for (int i = 0; i < edge_count; i += builder->period) {
        int from = get_point(builder);
        int to = get_point(builder);
        for (int k = 0; from != to && k < builder->period; k++) {
            rules->has_edge[from][to] = rules->has_edge[to][from] = true;
            from = builder->images[from];
            to = builder->images[to];
        }
    }
}

static bool contains_line(const model_line *lines, int count, const model_set *points)
{
    for (int i = 0; i < count; i++)
        if (memcmp(&lines[i].points, points, sizeof *points) == 0)
            return true;
    return false;
}

/* Appends `line` and its images to the `*count` `lines`. */
static void add_line_orbit(const board_builder *builder, model_line line, model_line *lines,
                           int *count)
{
    while (!contains_line(lines, *count, &line.points)) {
        lines[(*count)++] = line;
        line.points = model_permute_set(builder->rules, builder->images, &line.points);
    }
}

static bool has_too_many_line_removals(const model_rules *rules)
{
    for (int point = 0; rules->removes_per_line && point < rules->point_count; point++) {
        int degree = 0;
        for (int i = 0; i < rules->line_count; i++)
            degree += rules->lines[i].points.has[point];
        if (degree > MAX_LINE_REMOVALS)
            return true;
    }
    return false;
}

/* Exchanges one point of `set` for another, so that `overlines` applies to the pair. */
static model_set get_overlapping_set(const board_builder *builder, model_set set)
{
    int added = get_point(builder), dropped = get_point(builder);
    while (!set.has[dropped])
        dropped = get_point(builder);
    set.has[dropped] = set.has[added];
    set.has[added] = true;
    return set;
}

static void add_lines(const board_builder *builder)
{
    model_rules *rules = builder->rules;
    int target_count = get_int(builder, 0, rules->point_count + rules->point_count / 2);
    int min_length = get_int(builder, 2, 3);
    int max_length = min_length + get_int(builder, 0, 2);
    bool has_own_lines = get_one_in(builder, 4);
    for (int i = 0; i < target_count; i += builder->period) {
        int previous_count = rules->line_count;
        model_line line = {get_set(builder, get_int(builder, min_length, max_length)),
                           {true, true}};
        if (rules->ignores_overlines && previous_count > 0 && get_one_in(builder, 2))
            line.points = get_overlapping_set(builder, rules->lines[previous_count - 1].points);
        if (has_own_lines && get_one_in(builder, 2))
            line.counts_for[get_int(builder, 0, 1)] = false;
        add_line_orbit(builder, line, rules->lines, &rules->line_count);
        if (has_too_many_line_removals(rules))
            rules->line_count = previous_count;
    }
}

static void add_losing_lines(const board_builder *builder)
{
    model_rules *rules = builder->rules;
    for (int i = get_int(builder, 1, rules->point_count); i > 0; i -= builder->period) {
        model_line line = {get_set(builder, get_int(builder, 2, 4)), {true, true}};
        /* A move should sometimes complete a winning line and a losing line together. */
        if (rules->line_count > 0 && get_one_in(builder, 4))
            line.points = get_overlapping_set(
                builder, rules->lines[get_int(builder, 0, rules->line_count - 1)].points);
        add_line_orbit(builder, line, rules->losing_lines, &rules->losing_line_count);
    }
}

/* Mostly disjoint columns, as on a real board. Some points stay outside all columns. */
static void add_gravity(const board_builder *builder)
{
    model_rules *rules = builder->rules;
    bool can_overlap = get_one_in(builder, 6);
    int order[MODEL_MAX_POINTS];
    rng_shuffle(builder->rng, order, rules->point_count);
    model_set used = {};
    for (int i = 0; i < rules->point_count && rules->column_count + 4 <= MODEL_MAX_POINTS;) {
        model_column column = {};
        int target_length = get_int(builder, 2, 5);
        for (; i < rules->point_count && column.length < target_length; i++) {
            if (used.has[order[i]] && !can_overlap)
                continue;
            column.points[column.length++] = (int8_t)order[i];
            for (int point = order[i]; !used.has[point]; point = builder->images[point])
                used.has[point] = true;
        }
        if (column.length == 0 || (rules->column_count > 0 && get_one_in(builder, 6)))
            continue;
        for (int k = 0; k < builder->period; k++) {
            rules->columns[rules->column_count++] = column;
            column = model_permute_column(builder->images, &column);
        }
    }
}

static void add_entry_orbit(const board_builder *builder, model_entry entry, model_entry *entries,
                            int *count)
{
    for (int k = 0; k < builder->period; k++) {
        entries[(*count)++] = entry;
        entry = model_permute_entry(builder->rules, builder->images, &entry);
    }
}

/* Sets `during`, `first_plies` and `from`, each with a probability that falls with `rarity`. */
static model_entry get_entry(const board_builder *builder, int rarity)
{
    model_entry entry = {.from = MODEL_NONE, .to = MODEL_NONE, .side = MODEL_NONE};
    if (get_one_in(builder, 2 * rarity))
        entry.during = get_one_in(builder, 2) ? MODEL_PLACING : MODEL_MOVING;
    if (get_one_in(builder, 3 * rarity))
        entry.first_plies = get_int(builder, 1, 5);
    if (get_one_in(builder, 3 * rarity))
        entry.from = get_point(builder);
    return entry;
}

/* Sets at least one of `empty`, `opponent` and `side`. */
static void add_extended_conditions(const board_builder *builder, model_entry *entry)
{
    int conditions = get_one_in(builder, 3) ? get_int(builder, 1, 7) : 1 << get_int(builder, 0, 2);
    if (conditions & 1)
        entry->empty = get_set(builder, get_int(builder, 1, 2));
    if (conditions & 2)
        entry->opponent = get_set(builder, get_int(builder, 1, 2));
    if (conditions & 4)
        entry->side = get_int(builder, MODEL_WHITE, MODEL_BLACK);
}

static model_entry get_ban(const board_builder *builder)
{
    model_entry ban = get_entry(builder, 1);
    if (get_one_in(builder, 2))
        ban.to = get_point(builder);
    bool names_point = ban.from != MODEL_NONE || ban.to != MODEL_NONE;
    bool can_forbid_all = ban.first_plies > 0 && get_one_in(builder, 2);
    if ((!names_point && !can_forbid_all) || get_one_in(builder, 3))
        ban.holding = get_set(builder, get_int(builder, 1, 3));
    return ban;
}

static void add_bans(const board_builder *builder, bool has_extended_conditions)
{
    model_rules *rules = builder->rules;
    int core_orbit_count = get_one_in(builder, 3) ? get_int(builder, 1, 3) : 0;
    for (int i = 0; i < core_orbit_count; i++)
        add_entry_orbit(builder, get_ban(builder), rules->bans, &rules->ban_count);
    for (int i = has_extended_conditions ? get_int(builder, 1, 4) : 0; i > 0; i--) {
        model_entry ban = get_ban(builder);
        add_extended_conditions(builder, &ban);
        if (get_one_in(builder, 4))
            ban.holding = (model_set){};
        add_entry_orbit(builder, ban, rules->bans, &rules->ban_count);
    }
}

static bool has_too_many_captured_men(const model_rules *rules)
{
    int men_counts[MODEL_MAX_POINTS] = {};
    for (int i = 0; i < rules->capture_count; i++) {
        const model_entry *capture = &rules->captures[i];
        men_counts[capture->to] += model_count_members(rules, &capture->remove);
        if (men_counts[capture->to] > MAX_CAPTURED_MEN)
            return true;
    }
    return false;
}

static void add_captures(const board_builder *builder)
{
    model_rules *rules = builder->rules;
    int target_count = get_int(builder, 1, rules->point_count < 28 ? 2 * rules->point_count : 56);
    for (int i = 0; i < target_count || rules->capture_count == 0; i += builder->period) {
        model_entry capture = get_entry(builder, 3);
        if (capture.during == MODEL_PLACING)
            capture.from = MODEL_NONE;
        capture.to = get_point(builder);
        capture.remove = get_set(builder, get_one_in(builder, 2) ? 1 : get_int(builder, 2, 3));
        if (get_one_in(builder, 4))
            capture.holding = get_set(builder, 1);
        if (get_one_in(builder, 4))
            add_extended_conditions(builder, &capture);
        int previous_count = rules->capture_count;
        add_entry_orbit(builder, capture, rules->captures, &rules->capture_count);
        if (has_too_many_captured_men(rules))
            rules->capture_count = previous_count;
    }
}

void generate_board(rng_state *rng, unsigned extensions, model_rules *rules)
{
    board_builder builder = {.rng = rng, .rules = rules};
    choose_symmetry(&builder);
    name_points(&builder);
    if (extensions & RANDOM_GRAVITY)
        add_gravity(&builder);
    else if (!rules->ignores_overlines || rules->on_line == MODEL_LINE_REMOVES)
        add_edges(&builder);
    add_lines(&builder);
    add_bans(&builder, extensions & RANDOM_CONDITIONS);
    if (extensions & RANDOM_LOSING_LINES)
        add_losing_lines(&builder);
    if (extensions & RANDOM_CAPTURES)
        add_captures(&builder);
}
