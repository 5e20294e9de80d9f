/* model_text.c: writes the reference model's turns, positions and rules as text. */
#include "support/model.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const side_names[] = {"white", "black"};

static void write_set(FILE *stream, const model_rules *rules, const model_set *set)
{
    const char *separator = "";
    fputc('[', stream);
    for (int point = 0; point < rules->point_count; point++) {
        if (set->has[point]) {
            fprintf(stream, "%s%s", separator, rules->names[point]);
            separator = ", ";
        }
    }
    fputc(']', stream);
}

static void write_graph(FILE *stream, const model_rules *rules)
{
    model_set all = {};
    for (int point = 0; point < rules->point_count; point++)
        all.has[point] = true;
    fputs("points: ", stream);
    write_set(stream, rules, &all);
    fputc('\n', stream);

    const char *heading = "edges:\n";
    for (int from = 0; from < rules->point_count; from++) {
        for (int to = from + 1; to < rules->point_count; to++) {
            if (rules->has_edge[from][to]) {
                fprintf(stream, "%s  - [%s, %s]\n", heading, rules->names[from], rules->names[to]);
                heading = "";
            }
        }
    }
}

/* Writes those of the `count` `lines` that count for exactly the given sides. */
static void write_lines(FILE *stream, const model_rules *rules, const model_line *lines, int count,
                        bool counts_for_white, bool counts_for_black)
{
    const char *separator = "";
    fputc('[', stream);
    for (const model_line *line = lines; line < lines + count; line++)
        if (line->counts_for[MODEL_WHITE] == counts_for_white &&
            line->counts_for[MODEL_BLACK] == counts_for_black) {
            fputs(separator, stream);
            write_set(stream, rules, &line->points);
            separator = ", ";
        }
    fputs("]\n", stream);
}

static void write_gravity(FILE *stream, const model_rules *rules)
{
    for (int i = 0; i < rules->column_count; i++) {
        fputs(i ? "  - [" : "gravity:\n  - [", stream);
        for (int height = 0; height < rules->columns[i].length; height++)
            fprintf(stream, "%s%s", height ? ", " : "",
                    rules->names[rules->columns[i].points[height]]);
        fputs("]\n", stream);
    }
}

static void write_men(FILE *stream, const model_rules *rules)
{
    if (rules->hand[MODEL_WHITE] == rules->hand[MODEL_BLACK])
        fprintf(stream, "hand: %d\n", rules->hand[MODEL_WHITE]);
    else
        fprintf(stream, "hand: {white: %d, black: %d}\n", rules->hand[0], rules->hand[1]);

    const char *heading = "start:\n";
    for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++) {
        model_set men = {};
        for (int point = 0; point < rules->point_count; point++)
            men.has[point] = rules->start[point] == side;
        if (model_count_members(rules, &men) == 0)
            continue;
        fprintf(stream, "%s  %s: ", heading, side_names[side]);
        write_set(stream, rules, &men);
        fputc('\n', stream);
        heading = "";
    }
}

static void write_set_condition(FILE *stream, const model_rules *rules, const char *key,
                                const model_set *set)
{
    if (model_count_members(rules, set) == 0)
        return;
    fprintf(stream, "%s: ", key);
    write_set(stream, rules, set);
    fputs(", ", stream);
}

/* YAML allows the comma that this leaves before each closing brace. */
static void write_entries(FILE *stream, const model_rules *rules, const char *key,
                          const model_entry *entries, int count)
{
    if (count > 0)
        fprintf(stream, "%s:\n", key);
    for (const model_entry *entry = entries; entry < entries + count; entry++) {
        fputs("  - {", stream);
        if (entry->during != MODEL_ANY_MOVE)
            fprintf(stream, "during: %s, ", entry->during == MODEL_PLACING ? "placing" : "moving");
        if (entry->first_plies > 0)
            fprintf(stream, "first_plies: %d, ", entry->first_plies);
        if (entry->side != MODEL_NONE)
            fprintf(stream, "side: %s, ", side_names[entry->side]);
        if (entry->from != MODEL_NONE)
            fprintf(stream, "from: %s, ", rules->names[entry->from]);
        if (entry->to != MODEL_NONE)
            fprintf(stream, "to: %s, ", rules->names[entry->to]);
        write_set_condition(stream, rules, "holding", &entry->holding);
        write_set_condition(stream, rules, "empty", &entry->empty);
        write_set_condition(stream, rules, "opponent", &entry->opponent);
        write_set_condition(stream, rules, "remove", &entry->remove);
        fputs("}\n", stream);
    }
}

static void write_options(FILE *stream, const model_rules *rules)
{
    static const char *const protect[] = {"unless_all", "never", "always"};
    static const char *const blocked[] = {"lose", "pass", "draw", "release"};
    static const char *const placed_lines[] = {"count", "ignore", "hand", "mark", "tally"};
    static const char *const full_board[] = {"draw", "blocked", "remove_one", "remove_each"};
    static const char *const first_mover[] = {"next", "last_placer", "first_line"};
    fprintf(stream, "on_line: %s\n", rules->on_line == MODEL_LINE_WINS ? "win" : "remove");
    fprintf(stream, "placed_lines: %s\n", placed_lines[rules->placed_lines]);
    fprintf(stream, "move_early: %s\n", rules->move_early ? "true" : "false");
    fprintf(stream, "fly_at: %d\n", rules->fly_at);
    fprintf(stream, "protect: %s\n", protect[rules->protect]);
    fprintf(stream, "removals: %s\n", rules->removes_per_line ? "per_line" : "one");
    fprintf(stream, "lose_below: %d\n", rules->lose_below);
    fprintf(stream, "no_return: %s\n", rules->no_return ? "true" : "false");
    fprintf(stream, "blocked: %s\n", blocked[rules->blocked]);
    fprintf(stream, "full_board: %s\n", full_board[rules->full_board]);
    fprintf(stream, "repetition: %d\n", rules->repetition);
    fprintf(stream, "quiet_limit: %d\n", rules->quiet_limit);
    fprintf(stream, "quiet_limit_at: %d\n", rules->quiet_limit_at);
    fprintf(stream, "overlines: %s\n", rules->ignores_overlines ? "ignore" : "count");
    fprintf(stream, "reuse_lines: %s\n", rules->reuse_lines ? "true" : "false");
    fprintf(stream, "first_mover: %s\n", first_mover[rules->first_mover]);
}

char *model_format_definition(const model_rules *rules)
{
    FILE *stream = tmpfile();
    if (!stream)
        abort();
    fputs("format: 1\nname: random\n", stream);
    write_graph(stream, rules);
    fputs("lines: ", stream);
    write_lines(stream, rules, rules->lines, rules->line_count, true, true);
    fputs("own_lines:\n  white: ", stream);
    write_lines(stream, rules, rules->lines, rules->line_count, true, false);
    fputs("  black: ", stream);
    write_lines(stream, rules, rules->lines, rules->line_count, false, true);
    write_men(stream, rules);
    if (rules->losing_line_count > 0) {
        fputs("losing_lines: ", stream);
        write_lines(stream, rules, rules->losing_lines, rules->losing_line_count, true, true);
    }
    write_gravity(stream, rules);
    write_entries(stream, rules, "bans", rules->bans, rules->ban_count);
    write_entries(stream, rules, "captures", rules->captures, rules->capture_count);
    write_options(stream, rules);
    size_t length = (size_t)ftell(stream);
    char *text = calloc(length + 1, 1);
    if (!text || fseek(stream, 0, SEEK_SET) || fread(text, 1, length, stream) != length ||
        fclose(stream))
        abort();
    return text;
}

void model_format_turn(const model_rules *rules, const model_turn *turn, char *text)
{
    if (turn->from != MODEL_NONE)
        text += sprintf(text, "%s-", rules->names[turn->from]);
    if (turn->to != MODEL_NONE || turn->removal_count == 0)
        text += sprintf(text, "%s", turn->to == MODEL_NONE ? "pass" : rules->names[turn->to]);
    for (int i = 0; i < turn->removal_count; i++)
        text += sprintf(text, "x%s", rules->names[turn->removed[i]]);
}

void model_format_position(const model_rules *rules, const model_position *position, char *text)
{
    for (int point = 0; point < rules->point_count; point++)
        *text++ = ".WBX"[position->board[point] + 1];
    char side = position->side == MODEL_WHITE ? 'w' : 'b';
    sprintf(text, " %c %d %d", side, position->hand[0], position->hand[1]);
}
