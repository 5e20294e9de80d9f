/* ban_tables.c: the tables that let the move generator test 64 bans at a time. */
#include "rules/compile.h"

#include <stdlib.h>

static bool is_single_point(uint64_t points)
{
    return !(points & (points - 1));
}

static void add_ban(morris_rules *rules, unsigned ban_index)
{
    mrs_ban_tables *tables = &rules->ban_tables;
    const mrs_ban *ban = &rules->bans[ban_index];
    mrs_ban_word *word = &tables->words[ban_index / 64];
    uint64_t member = mrs_bit(ban_index % 64);
    for (uint64_t points = ban->holding | (is_single_point(ban->to) ? ban->to : 0); points;)
        mrs_add_lookup_member(&tables->bans_by_required_point, mrs_pop_lsb(&points), ban_index);
    uint64_t origins = mrs_get_ban_origins(ban);
    for (unsigned point = 0; point < rules->point_count; point++) {
        word->from[point] |= mrs_test_bit(origins, point) ? member : 0;
        word->to[point] |= mrs_test_bit(ban->to, point) ? member : 0;
    }
    word->placing |= ban->placing ? member : 0;
    tables->has_permanent_ban |= !ban->first_plies;
    for (unsigned remaining_plies = 0; remaining_plies <= rules->max_first_plies; remaining_plies++)
        if (!ban->first_plies || rules->max_first_plies - remaining_plies < ban->first_plies)
            word->active[remaining_plies] |= member;

    unsigned words = rules->slides.outgoing.word_count;
    for (unsigned i = 0; i < words; i++)
        tables->slides[ban_index * words + i] = mrs_get_slides_between(rules, i, origins, ban->to);
}

/* Fills the row of `unreachable_bans` for one word of bans and one byte of points. */
static void fill_unreachable_bans(const morris_rules *rules, unsigned word, unsigned byte)
{
    const mrs_ban_tables *tables = &rules->ban_tables;
    const uint64_t *requiring = tables->bans_by_required_point
                                    .table[word * tables->bans_by_required_point.byte_count + byte];
    uint64_t *unreachable =
        tables->unreachable_bans.table[word * tables->unreachable_bans.byte_count + byte];
    for (unsigned high_bit = 2; high_bit < 256; high_bit *= 2)
        for (unsigned low_bits = 1; low_bits < high_bit; low_bits++)
            unreachable[high_bit + low_bits] =
                unreachable[low_bits] | (requiring[high_bit] & requiring[low_bits]);

    uint64_t single_destination_bans = 0;
    for (unsigned i = 64 * word; i < rules->ban_count && i < 64 * word + 64; i++)
        single_destination_bans |= (uint64_t)is_single_point(rules->bans[i].to) << i % 64;
    for (unsigned bit = 0; bit < 8; bit++) {
        uint64_t destination_bans =
            single_destination_bans & tables->words[word].to[8 * byte + bit];
        for (unsigned missing_points = 0; destination_bans && missing_points < 256;
             missing_points++)
            unreachable[missing_points] |= mrs_test_bit(missing_points, bit) ? 0 : destination_bans;
    }
}

bool mrs_build_ban_tables(morris_rules *rules)
{
    mrs_ban_tables *tables = &rules->ban_tables;
    unsigned count = rules->ban_count;
    if (!count)
        return true;
    tables->words = calloc((count + 63) / 64, sizeof *tables->words);
    tables->slides =
        calloc((size_t)count * rules->slides.outgoing.word_count, sizeof *tables->slides);
    if (!tables->words || !tables->slides ||
        !mrs_init_lookup(&tables->bans_by_required_point, rules->point_count, count) ||
        !mrs_init_lookup(&tables->unreachable_bans, rules->point_count, count))
        return false;
    for (unsigned i = 0; i < count; i++)
        add_ban(rules, i);
    mrs_finish_lookup(&tables->bans_by_required_point);
    for (unsigned word = 0; word < tables->unreachable_bans.word_count; word++)
        for (unsigned byte = 0; byte < tables->unreachable_bans.byte_count; byte++)
            fill_unreachable_bans(rules, word, byte);
    return true;
}

void mrs_destroy_ban_tables(morris_rules *rules)
{
    mrs_ban_tables *tables = &rules->ban_tables;
    free(tables->words);
    free(tables->slides);
    mrs_destroy_lookup(&tables->bans_by_required_point);
    mrs_destroy_lookup(&tables->unreachable_bans);
}
