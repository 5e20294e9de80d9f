/* write.c: serializes rules as a definition without shorthand. It does not use libyaml's emitter,
 * which allocates, because morris_rules_definition() cannot fail. */
#include "definition/keys.h"
#include "rules/coordinates.h"
#include "rules/option_table.h"

#include <string.h>

/* Whether a YAML 1.1 parser reads the unquoted `word` as a boolean or as null. */
static bool is_reserved_word(const char *word)
{
    static const char *const reserved[] = {"y",   "n",    "yes",   "no",  "on",
                                           "off", "true", "false", "null"};
    size_t length = strlen(word);
    for (size_t i = 0; i < MRS_COUNT_OF(reserved); i++)
        if (mrs_equals_ignore_case(word, length, reserved[i]))
            return true;
    return false;
}

static bool needs_quotes(const char *label)
{
    if (!mrs_is_letter(label[0]))
        return true;
    const char *cursor = label;
    for (; *cursor; cursor++)
        if (!mrs_is_letter(*cursor) && !mrs_is_digit(*cursor) && !strchr(" -_.'", *cursor))
            return true;
    return cursor[-1] == ' ' ||
           ((size_t)(cursor - label) <= strlen("false") && is_reserved_word(label));
}

/* Writes the character at `cursor`, escaped if YAML forbids it or folds it. Returns its length in
 * bytes. */
static size_t write_character(mrs_string_writer *writer, const char *cursor,
                              size_t remaining_length)
{
    size_t length = mrs_get_utf8_length(cursor, remaining_length);
    uint32_t code_point = (unsigned char)cursor[0] & (length > 1 ? 0x7fU >> length : 0xffU);
    for (size_t i = 1; i < length; i++)
        code_point = code_point << 6 | (uint32_t)(cursor[i] & 0x3f);
    if (code_point == '\n')
        mrs_append_string(writer, "\\n");
    else if (code_point == '"' || code_point == '\\')
        mrs_append_format(writer, "\\%c", *cursor);
    else if (!length || code_point < ' ' || code_point == '%' ||
             (code_point >= 0x7f && code_point < 0xa0))
        mrs_append_format(writer, "\\x%02x", code_point);
    else if (code_point == 0x2028 || code_point == 0x2029 || code_point == 0xfeff ||
             code_point == 0xfffe || code_point == 0xffff)
        mrs_append_format(writer, "\\u%04x", code_point);
    else
        mrs_append_bytes(writer, cursor, length);
    return length ? length : 1;
}

static void write_scalar(mrs_string_writer *writer, const char *word)
{
    if (!needs_quotes(word)) {
        mrs_append_string(writer, word);
        return;
    }
    mrs_append_char(writer, '"');
    for (size_t cursor = 0, length = strlen(word); cursor < length;)
        cursor += write_character(writer, word + cursor, length - cursor);
    mrs_append_char(writer, '"');
}

static void write_label(mrs_string_writer *writer, const char *key, const char *label)
{
    if (!label)
        return;
    mrs_append_format(writer, "%s: ", key);
    write_scalar(writer, label);
    mrs_append_char(writer, '\n');
}

static void write_labels(mrs_string_writer *writer, const morris_rules *rules)
{
    write_label(writer, "name", rules->name);
    write_label(writer, "title", rules->title);
    write_label(writer, "description", rules->description);
    for (uint32_t i = 0; i < rules->alias_count; i++) {
        mrs_append_string(writer, i ? ", " : "aliases: [");
        write_scalar(writer, rules->aliases[i]);
    }
    if (rules->alias_count)
        mrs_append_string(writer, "]\n");
}

/* Writes `prefix`, `points` as a list, and `suffix`. */
static void write_points(mrs_string_writer *writer, const morris_rules *rules, const char *prefix,
                         uint64_t points, const char *suffix)
{
    mrs_append_string(writer, prefix);
    mrs_append_char(writer, '[');
    while (points) {
        write_scalar(writer, rules->point_names[mrs_pop_lsb(&points)]);
        mrs_append_string(writer, points ? ", " : "");
    }
    mrs_append_char(writer, ']');
    mrs_append_string(writer, suffix);
}

static void write_edges(mrs_string_writer *writer, const morris_rules *rules)
{
    if (rules->slides.count)
        mrs_append_string(writer, "edges:\n");
    for (unsigned point = 0; point < rules->point_count; point++)
        for (uint64_t targets = mrs_get_bits_above(rules->neighbors[point], point); targets;)
            write_points(writer, rules, "  - ", mrs_bit(point) | mrs_bit(mrs_pop_lsb(&targets)),
                         "\n");
}

/* Writes the lines whose side mask is exactly `sides`, under `heading` if there are any. */
static void write_lines_for_sides(mrs_string_writer *writer, const morris_rules *rules,
                                  uint32_t sides, const char *heading)
{
    for (uint32_t i = 0; i < rules->line_count; i++)
        if (rules->lines[i].sides == sides) {
            mrs_append_string(writer, heading);
            heading = "";
            write_points(writer, rules, sides == MRS_BOTH_SIDES ? "  - " : "    - ",
                         rules->lines[i].points, "\n");
        }
}

static void write_lines(mrs_string_writer *writer, const morris_rules *rules)
{
    write_lines_for_sides(writer, rules, MRS_BOTH_SIDES, "lines:\n");
    if (rules->lines_of[0].count + rules->lines_of[1].count < 2 * rules->line_count)
        mrs_append_string(writer, "own_lines:\n");
    write_lines_for_sides(writer, rules, 1, "  white:\n");
    write_lines_for_sides(writer, rules, 2, "  black:\n");
    for (uint32_t i = 0; i < rules->losing_line_count; i++)
        write_points(writer, rules, i ? "  - " : "losing_lines:\n  - ",
                     rules->losing_lines[i].points, "\n");
}

static void write_gravity(mrs_string_writer *writer, const morris_rules *rules)
{
    for (uint32_t i = 0; i < rules->gravity_column_count; i++) {
        const mrs_gravity_column *column = &rules->gravity_columns[i];
        mrs_append_string(writer, i ? "  - [" : "gravity:\n  - [");
        for (unsigned height = 0; height < column->length; height++) {
            write_scalar(writer, rules->point_names[column->points[height]]);
            mrs_append_string(writer, height + 1 < column->length ? ", " : "]\n");
        }
    }
}

static void write_coordinate(mrs_string_writer *writer, const char *prefix, double coordinate)
{
    int64_t fixed_point = mrs_convert_to_fixed_point(coordinate),
            size = fixed_point < 0 ? -fixed_point : fixed_point;
    mrs_append_format(writer, "%s%s%d", prefix, fixed_point < 0 ? "-" : "",
                      (int)(size / MRS_COORDINATE_SCALE));
    size %= MRS_COORDINATE_SCALE;
    if (size)
        mrs_append_char(writer, '.');
    for (; size; size = size * 10 % MRS_COORDINATE_SCALE)
        mrs_append_char(writer, (char)('0' + size * 10 / MRS_COORDINATE_SCALE));
}

static void write_layout(mrs_string_writer *writer, const morris_rules *rules)
{
    mrs_append_string(writer, "layout:\n");
    for (unsigned point = 0; point < rules->point_count; point++) {
        mrs_append_string(writer, "  ");
        write_scalar(writer, rules->point_names[point]);
        write_coordinate(writer, ": [", rules->x[point]);
        write_coordinate(writer, ", ", rules->y[point]);
        mrs_append_string(writer, "]\n");
    }
}

static void write_men(mrs_string_writer *writer, const morris_rules *rules)
{
    if (rules->hand[0] != rules->hand[1])
        mrs_append_format(writer, "hand: {white: %u, black: %u}\n", rules->hand[0], rules->hand[1]);
    else if (rules->hand[0])
        mrs_append_format(writer, "hand: %u\n", rules->hand[0]);
    if (rules->start[0] || rules->start[1]) {
        write_points(writer, rules, "start:\n  white: ", rules->start[0], "\n");
        write_points(writer, rules, "  black: ", rules->start[1], "\n");
    }
}

/* Writes "key: " in the flow mapping whose content begins at `start_length` of the output. */
static void write_entry_key(mrs_string_writer *writer, size_t start_length, const char *key)
{
    mrs_append_format(writer, "%s%s: ", writer->length > start_length ? ", " : "", key);
}

static void write_move_rule(mrs_string_writer *writer, const morris_rules *rules,
                            const mrs_move_rule *rule)
{
    mrs_append_string(writer, "  - {");
    size_t start_length = writer->length;
    if (rule->placing != rule->moving && rule->from == rules->board) {
        write_entry_key(writer, start_length, "during");
        mrs_append_string(writer, rule->placing ? "placing" : "moving");
    }
    if (rule->first_plies) {
        write_entry_key(writer, start_length, "first_plies");
        mrs_append_format(writer, "%u", rule->first_plies);
    }
    if (rule->sides != MRS_BOTH_SIDES) {
        write_entry_key(writer, start_length, "side");
        mrs_append_string(writer, mrs_side_keys[mrs_find_lsb(rule->sides)]);
    }
    if (rule->from != rules->board) {
        write_entry_key(writer, start_length, "from");
        write_scalar(writer, rules->point_names[mrs_find_lsb(rule->from)]);
    }
    /* A capture needs `to` even if that is the board's only point. */
    if (rule->to != rules->board || rule->remove) {
        write_entry_key(writer, start_length, "to");
        write_scalar(writer, rules->point_names[mrs_find_lsb(rule->to)]);
    }
    static const char *const set_keys[] = {"holding", "empty", "opponent", "remove"};
    const uint64_t sets[] = {rule->holding, rule->empty, rule->opponent, rule->remove};
    for (size_t i = 0; i < MRS_COUNT_OF(sets); i++)
        if (sets[i]) {
            write_entry_key(writer, start_length, set_keys[i]);
            write_points(writer, rules, "", sets[i], "");
        }
    mrs_append_string(writer, "}\n");
}

static void write_move_rules(mrs_string_writer *writer, const morris_rules *rules,
                             const char *heading, const mrs_move_rule *move_rules, uint32_t count)
{
    if (count)
        mrs_append_string(writer, heading);
    for (uint32_t i = 0; i < count; i++)
        write_move_rule(writer, rules, &move_rules[i]);
}

size_t morris_rules_definition(const morris_rules *rules, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    if (!rules)
        return 0;
    mrs_append_format(&writer, "format: %d\n", MRS_FORMAT);
    write_labels(&writer, rules);
    write_points(&writer, rules, "points: ", rules->board, "\n");
    write_edges(&writer, rules);
    write_lines(&writer, rules);
    write_gravity(&writer, rules);
    if (rules->has_layout)
        write_layout(&writer, rules);
    write_men(&writer, rules);
    write_move_rules(&writer, rules, "bans:\n", rules->bans, rules->ban_count);
    write_move_rules(&writer, rules, "captures:\n", rules->captures, rules->capture_count);
    for (size_t i = 0; i < MRS_OPTION_COUNT; i++)
        mrs_write_option_setting(&writer, &rules->options, &mrs_option_table[i]);
    return writer.length;
}
