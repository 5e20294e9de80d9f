/* position_writer.c: writes position text, which position_parser.c describes. */
#include "position/notation.h"
#include "position/position_symbols.h"
#include "position/setup.h"

#include <string.h>

/* Several times faster than mrs_append_format(). */
static void write_number(mrs_string_writer *writer, uint32_t number)
{
    if (number >= 10)
        write_number(writer, number / 10);
    mrs_append_char(writer, (char)('0' + number % 10));
}

static void write_key(mrs_string_writer *writer, unsigned field)
{
    mrs_append_char(writer, ' ');
    mrs_append_string(writer, mrs_setup_field_keys[field]);
    mrs_append_char(writer, '=');
}

/* Omits the field if `number` is its default, 0. */
MRS_INLINE void write_field(mrs_string_writer *writer, unsigned field, uint32_t number)
{
    if (number) {
        write_key(writer, field);
        write_number(writer, number);
    }
}

/* Writes one character for each point; see position_symbols.h. */
MRS_INLINE void write_bitboards(const morris_rules *rules, uint64_t first, uint64_t second,
                                char both_symbol, mrs_string_writer *writer)
{
    char text[MRS_MAX_POINTS];
    memset(text, '.', sizeof text);
    for (uint64_t points = first; points;)
        text[mrs_pop_lsb(&points)] = 'W';
    for (uint64_t points = second; points;)
        text[mrs_pop_lsb(&points)] = 'B';
    for (uint64_t points = first & second; MRS_UNLIKELY(points);)
        text[mrs_pop_lsb(&points)] = both_symbol;
    mrs_append_bytes(writer, text, rules->point_count);
}

static MRS_NOINLINE void write_extension_fields(const morris_rules *rules,
                                                const mrs_position *position,
                                                mrs_string_writer *writer)
{
    const mrs_setup description = mrs_describe_position(position), *setup = &description;
    if (setup->captured)
        write_key(writer, MRS_SETUP_CAPTURED);
    for (uint64_t points = setup->captured; points;) {
        mrs_append_string(writer, rules->point_names[mrs_pop_lsb(&points)]);
        mrs_append_string(writer, points ? "," : "");
    }
    if (setup->used_points[0] | setup->used_points[1]) {
        write_key(writer, MRS_SETUP_USED_POINTS);
        write_bitboards(rules, setup->used_points[0], setup->used_points[1],
                        MRS_USED_BY_BOTH_SYMBOL, writer);
    }
    for (unsigned side = 0; side < 2; side++) {
        if (setup->removes_own_man[side]) {
            write_key(writer, MRS_SETUP_WHITE_SCHEDULED_REMOVALS + side);
            mrs_append_string(writer, "own");
        } else {
            write_field(writer, MRS_SETUP_WHITE_SCHEDULED_REMOVALS + side,
                        setup->scheduled_removals[side]);
        }
    }
    if (setup->made_first_line[0] || setup->made_first_line[1]) {
        write_key(writer, MRS_SETUP_FIRST_LINE);
        mrs_append_char(writer, "wb"[setup->made_first_line[1]]);
    }
    write_field(writer, MRS_SETUP_MUST_PASS, setup->must_pass);
    write_field(writer, MRS_SETUP_MUST_RELEASE, setup->must_release);
    write_field(writer, MRS_SETUP_ENDS_PLACING, setup->ends_placing);
}

void mrs_write_position(const morris_rules *rules, const mrs_position *position,
                        mrs_string_writer *writer)
{
    write_bitboards(rules, mrs_get_men(position, 0) | position->marks,
                    mrs_get_men(position, 1) | position->marks, MRS_MARK_SYMBOL, writer);
    mrs_append_char(writer, ' ');
    mrs_append_char(writer, "wb"[position->side]);
    for (unsigned side = 0; side < 2; side++) {
        mrs_append_char(writer, ' ');
        write_number(writer, mrs_get_hand(position, side));
    }

    if (mrs_is_mid_turn(position))
        write_field(writer, MRS_SETUP_PENDING_REMOVALS, position->pending_removals);
    write_field(writer, MRS_SETUP_QUIET_TURNS, position->quiet_turns);
    if (position->ban_plies_remaining) {
        write_key(writer, MRS_SETUP_PLY);
        write_number(writer, rules->max_first_plies - position->ban_plies_remaining);
    }
    for (unsigned side = 0; side < 2; side++)
        if (mrs_get_reverse_move(position, side)) {
            write_key(writer, MRS_SETUP_WHITE_REVERSE_MOVE + side);
            mrs_write_turn(rules, mrs_get_reverse_move(position, side), writer);
        }
    if (rules->has_extensions)
        write_extension_fields(rules, position, writer);
}
