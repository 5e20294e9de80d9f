/* fingerprint.c: hashes the canonical text that docs/definitions.md specifies. Stored tables and
 * records hold the result, so the text of existing rules never changes. A new key adds text only
 * when it is in use. */
#include "rules/compile.h"
#include "rules/option_table.h"

#include <stdlib.h>
#include <xxhash.h>

/* Appends " N". It is much faster than mrs_append_format(), which matters to the time of a load. */
static void write_point(mrs_string_writer *writer, unsigned point)
{
    static_assert(MRS_MAX_POINTS <= 100);
    mrs_append_char(writer, ' ');
    if (point >= 10)
        mrs_append_char(writer, (char)('0' + point / 10));
    mrs_append_char(writer, (char)('0' + point % 10));
}

/* Appends `label` and `points`, unless `points` is empty. */
static void write_points(mrs_string_writer *writer, const char *label, uint64_t points)
{
    if (points)
        mrs_append_string(writer, label);
    while (points)
        write_point(writer, mrs_pop_lsb(&points));
}

static void write_row(mrs_string_writer *writer, const char *label, uint64_t points)
{
    write_points(writer, label, points);
    if (points)
        mrs_append_char(writer, '\n');
}

static void write_move_rule(mrs_string_writer *writer, const char *label, const mrs_move_rule *rule,
                            uint64_t board)
{
    static const char *const side_labels[] = {nullptr, " side white", " side black", ""};
    mrs_append_string(writer, label);
    if (rule->placing)
        mrs_append_string(writer, " placing");
    if (rule->moving)
        mrs_append_string(writer, " moving");
    if (rule->first_plies)
        mrs_append_format(writer, " first_plies %u", rule->first_plies);
    write_points(writer, " from", rule->from == board ? 0 : rule->from);
    write_points(writer, " to", rule->to == board ? 0 : rule->to);
    write_points(writer, " holding", rule->holding);
    write_points(writer, " empty", rule->empty);
    write_points(writer, " opponent", rule->opponent);
    mrs_append_string(writer, side_labels[rule->sides]);
    write_points(writer, " remove", rule->remove);
    mrs_append_char(writer, '\n');
}

static void write_gravity_column(mrs_string_writer *writer, const mrs_gravity_column *column)
{
    mrs_append_string(writer, "gravity:");
    for (unsigned height = 0; height < column->length; height++)
        write_point(writer, column->points[height]);
    mrs_append_char(writer, '\n');
}

/* Appends the draw rules if `is_draw_rule`, and otherwise the other options. */
static void write_options(mrs_string_writer *writer, const morris_rules *rules, bool is_draw_rule)
{
    for (size_t i = 0; i < MRS_OPTION_COUNT; i++)
        if (mrs_option_table[i].is_draw_rule == is_draw_rule)
            mrs_write_option_setting(writer, &rules->options, &mrs_option_table[i]);
}

/* Returns the length of the prefix that the value fingerprint covers. */
static size_t write_canonical_text(mrs_string_writer *writer, const morris_rules *rules)
{
    static const char *const line_labels[] = {nullptr, "white line:", "black line:", "line:"};
    mrs_append_format(writer, "points: %u\nhand: %u %u\n", rules->point_count, rules->hand[0],
                      rules->hand[1]);
    write_row(writer, "white start:", rules->start[0]);
    write_row(writer, "black start:", rules->start[1]);
    for (unsigned point = 0; point < rules->point_count; point++)
        for (uint64_t targets = mrs_get_bits_above(rules->neighbors[point], point); targets;)
            write_row(writer, "edge:", mrs_bit(point) | mrs_bit(mrs_pop_lsb(&targets)));
    for (unsigned i = 0; i < rules->line_count; i++)
        write_row(writer, line_labels[rules->lines[i].sides], rules->lines[i].points);
    for (unsigned i = 0; i < rules->ban_count; i++)
        write_move_rule(writer, "ban:", &rules->bans[i], rules->board);
    for (unsigned i = 0; i < rules->capture_count; i++)
        write_move_rule(writer, "capture:", &rules->captures[i], rules->board);
    for (unsigned i = 0; i < rules->losing_line_count; i++)
        write_row(writer, "losing line:", rules->losing_lines[i].points);
    for (unsigned i = 0; i < rules->gravity_column_count; i++)
        write_gravity_column(writer, &rules->gravity_columns[i]);
    write_options(writer, rules, false);
    size_t value_length = writer->length;
    write_options(writer, rules, true);
    return value_length;
}

bool mrs_compute_fingerprints(morris_rules *rules)
{
    mrs_string_writer writer = mrs_make_string_writer(nullptr, 0);
    write_canonical_text(&writer, rules);
    char *text = malloc(writer.length + 1);
    if (!text)
        return false;
    writer = mrs_make_string_writer(text, writer.length + 1);
    rules->value_fingerprint = XXH3_64bits(text, write_canonical_text(&writer, rules));
    rules->fingerprint = XXH3_64bits(text, writer.length);
    free(text);
    return true;
}
