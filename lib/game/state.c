/* state.c: queries about the current position of a game. */
#include "game/game.h"
#include "position/lines.h"
#include "position/notation.h"

static bool is_valid_side(const morris_game *game, morris_side side)
{
    return game && (side == MORRIS_WHITE || side == MORRIS_BLACK);
}

morris_side morris_game_side(const morris_game *game)
{
    return game ? mrs_get_current_position(game)->side : MORRIS_SIDE_NONE;
}

static morris_side get_owner(uint64_t white, uint64_t black, unsigned point)
{
    return MORRIS_SIDE_NONE + mrs_test_bit(white, point) + 2 * mrs_test_bit(black, point);
}

morris_side morris_game_owner(const morris_game *game, morris_point point)
{
    if (!game || (uint32_t)point >= game->rules->point_count)
        return MORRIS_SIDE_NONE;
    const mrs_position *position = mrs_get_current_position(game);
    return get_owner(mrs_get_men(position, MORRIS_WHITE), mrs_get_men(position, MORRIS_BLACK),
                     (unsigned)point);
}

size_t morris_game_board(const morris_game *game, morris_side *owners, size_t capacity)
{
    if (!game)
        return 0;
    size_t count = game->rules->point_count;
    uint64_t white = mrs_get_men(mrs_get_current_position(game), MORRIS_WHITE);
    uint64_t black = mrs_get_men(mrs_get_current_position(game), MORRIS_BLACK);
    for (unsigned point = 0; owners && point < capacity && point < count; point++)
        owners[point] = get_owner(white, black, point);
    return count;
}

size_t morris_game_get_bitboard(const morris_game *game, morris_side side, uint64_t *words,
                                size_t capacity)
{
    if (!game || (side != MORRIS_SIDE_NONE && !is_valid_side(game, side)))
        return 0;
    const mrs_position *position = mrs_get_current_position(game);
    if (words && capacity)
        words[0] = side == MORRIS_SIDE_NONE ? mrs_get_empty_points(game->rules, position)
                                            : mrs_get_men(position, (unsigned)side);
    return 1;
}

bool morris_game_has_mark(const morris_game *game, morris_point point)
{
    return game && (uint32_t)point < game->rules->point_count &&
           mrs_test_bit(mrs_get_current_position(game)->marks, (unsigned)point);
}

uint32_t morris_game_men(const morris_game *game, morris_side side)
{
    return is_valid_side(game, side)
               ? mrs_popcount(mrs_get_men(mrs_get_current_position(game), (unsigned)side))
               : 0;
}

uint32_t morris_game_hand(const morris_game *game, morris_side side)
{
    return is_valid_side(game, side) ? mrs_get_hand(mrs_get_current_position(game), (unsigned)side)
                                     : 0;
}

morris_phase morris_game_phase(const morris_game *game, morris_side side)
{
    if (!is_valid_side(game, side))
        return MORRIS_PHASE_NONE;
    if (morris_game_hand(game, side))
        return MORRIS_PHASE_PLACING;
    uint64_t men = mrs_get_men(mrs_get_current_position(game), (unsigned)side);
    bool can_fly = game->rules->options.fly_at && mrs_can_fly(game->rules, men, 0);
    return can_fly ? MORRIS_PHASE_FLYING : MORRIS_PHASE_MOVING;
}

uint32_t morris_game_removals_owed(const morris_game *game)
{
    return game ? mrs_get_current_position(game)->pending_removals : 0;
}

bool morris_game_is_mid_turn(const morris_game *game)
{
    return game && mrs_is_mid_turn(mrs_get_current_position(game));
}

size_t morris_game_complete_lines(const morris_game *game, morris_side side, size_t *lines,
                                  size_t capacity)
{
    if (!is_valid_side(game, side))
        return 0;
    uint64_t men = mrs_get_men(mrs_get_current_position(game), (unsigned)side);
    size_t count = 0;
    for (size_t i = 0; i < game->rules->line_count; i++) {
        const mrs_line *line = &game->rules->lines[i];
        if ((line->points & ~men) || !mrs_test_bit(line->sides, (unsigned)side))
            continue;
        if (lines && count < capacity)
            lines[count] = i;
        count++;
    }
    return count;
}

static mrs_position get_canonical_position(const morris_game *game)
{
    return mrs_permute_position(game->rules->symmetries[morris_game_canonical_symmetry(game)],
                                mrs_get_current_position(game));
}

/* Writes empty text if `game` is null. */
static size_t write_position(const morris_game *game, const mrs_position *position, char *buffer,
                             size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    if (game)
        mrs_write_position(game->rules, position, &writer);
    return writer.length;
}

size_t morris_game_position(const morris_game *game, char *buffer, size_t size)
{
    return write_position(game, game ? mrs_get_current_position(game) : nullptr, buffer, size);
}

size_t morris_game_first_position(const morris_game *game, char *buffer, size_t size)
{
    return write_position(game, game ? &game->entries[MRS_FIRST_ENTRY].position : nullptr, buffer,
                          size);
}

size_t morris_game_canonical_position(const morris_game *game, char *buffer, size_t size)
{
    mrs_position canonical = game ? get_canonical_position(game) : (mrs_position){};
    return write_position(game, &canonical, buffer, size);
}

uint64_t morris_game_hash(const morris_game *game)
{
    return game ? mrs_hash_position(mrs_get_current_position(game)) : 0;
}

size_t morris_game_canonical_symmetry(const morris_game *game)
{
    return game ? mrs_find_canonical_symmetry(game->rules, mrs_get_current_position(game)) : 0;
}

uint64_t morris_game_canonical_hash(const morris_game *game)
{
    if (!game)
        return 0;
    mrs_position canonical = get_canonical_position(game);
    return mrs_hash_position(&canonical);
}
