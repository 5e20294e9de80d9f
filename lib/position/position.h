/* position.h: the state of a game without its history, relative to the side to move.
 *
 * play.h changes a position, movegen.h and turns.h generate its legal steps and turns, check.h
 * explains why a step is illegal, and terminal.h decides whether the game is over. */
#ifndef MRS_POSITION_H
#define MRS_POSITION_H

#include "base/random.h"
#include "position/turn.h"
#include "rules/predicates.h"

/* The inline code of this directory has four builds. A source file selects one by defining a macro
 * before any #include, and must then run only on the rules that the build covers:
 *
 *   MRS_COMPACT 1           rules with `is_compact`
 *   MRS_EXTENDED 0          rules without `has_extensions`
 *   MRS_EXTENSION_STATE 0   rules without mrs_has_extension_state(), such as Connect Four
 *   none of these           any rules
 *
 * In the first three, the side flags and the extension bitboards are the constant 0. */
#ifndef MRS_EXTENDED
#define MRS_EXTENDED (!MRS_COMPACT)
#endif
#ifndef MRS_EXTENSION_STATE
#define MRS_EXTENSION_STATE MRS_EXTENDED
#endif

/* The bits of a side's flags byte. All are 0 under rules without extensions. The values are part of
 * the public hash. */
enum mrs_side_flag : uint8_t {
    /* A count: the side has a turn of this many removals scheduled, and has not begun it. */
    MRS_SCHEDULED_REMOVALS = 0x07,
    /* Its scheduled or pending removal takes one of its own men. */
    MRS_REMOVES_OWN_MAN = 0x08,
    /* Its only legal turn is a pass, even if it has a move. Only for the side to move. */
    MRS_MUST_PASS = 0x10,
    /* The opponent has just passed under `blocked: release`. Only for the side to move. */
    MRS_MUST_RELEASE = 0x20,
    /* It completed the first line under `first_mover: first_line`. Cleared when placing ends. */
    MRS_MADE_FIRST_LINE = 0x40,
    /* Its unfinished turn has emptied the last hand, so placing ends with that turn. */
    MRS_ENDS_PLACING = 0x80
};

/* The line with which the side that just moved has ended the game. */
enum mrs_line_result : uint8_t {
    MRS_NO_LINE,
    MRS_WINNING_LINE,
    MRS_LOSING_LINE
};

/* A position is eight 64-bit words, of which rules without extensions use the first four. With
 * zeros in all but the men, the hands and the side, nothing is pending or remembered.
 *
 * Hot code accesses the small fields through their packed words, with MRS_FIELD, so that a position
 * stays in registers. A byte store followed by a word load would defeat store forwarding. */
typedef struct mrs_position {
    uint64_t own, opponent; /* The men of the side to move, and of its opponent. */
    union {
        uint64_t packed_side_state; /* 32 bits a side, so that a rotation swaps the sides. */
        struct {
            mrs_step own_reverse_move; /* The move that `no_return` may forbid, or 0. */
            uint8_t own_hand, own_flags;
            mrs_step opponent_reverse_move;
            uint8_t opponent_hand, opponent_flags;
        };
    };
    union {
        uint64_t packed_state;
        struct {
            uint8_t side; /* To move: 0 for White, 1 for Black. */
            /* The removals that the side to move must and can make before its turn ends. */
            uint8_t pending_removals;
            uint8_t ban_plies_remaining; /* Turns until the last `first_plies` condition expires. */
            uint8_t opponent_line;       /* An mrs_line_result. */
            uint32_t quiet_turns;        /* Counted towards `quiet_limit`; 0 if there is none. */
        };
    };
    uint64_t marks;    /* The points that `placed_lines: mark` has blocked. */
    uint64_t captured; /* The men that the pending removals must take; 0 if the mover chooses. */
    /* With `reuse_lines: false`, the points of all lines that each side has completed. */
    uint64_t own_used_points, opponent_used_points;
} mrs_position;

/* Every word of a position is in one of these lists, from which copying, equality, keys, the public
 * hash and permutation are generated. Append only: the public hash depends on the order. */
#define MRS_FOR_EACH_BASE_WORD(X) X(own) X(opponent) X(packed_side_state) X(packed_state)
#define MRS_FOR_EACH_EXTENSION_BITBOARD(X) \
    X(marks) X(captured) X(own_used_points) X(opponent_used_points)

#define MRS_DECLARE_WORD(word) uint64_t word;
static_assert(sizeof(mrs_position) ==
                  sizeof(struct {MRS_FOR_EACH_BASE_WORD(MRS_DECLARE_WORD)
                                     MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_DECLARE_WORD)}),
              "add each new word of mrs_position to MRS_FOR_EACH_EXTENSION_BITBOARD");

#define MRS_FIELD_BITS(field) (8 * sizeof((mrs_position *)0)->field)
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define MRS_FIELD_SHIFT(field) (offsetof(mrs_position, field) % 8 * 8)
#else
#define MRS_FIELD_SHIFT(field) (64 - offsetof(mrs_position, field) % 8 * 8 - MRS_FIELD_BITS(field))
#endif
/* The packed word in which `field` is 1, or all ones, and the other fields are 0. */
#define MRS_FIELD_UNIT(field) ((uint64_t)1 << MRS_FIELD_SHIFT(field))
#define MRS_FIELD_MASK(field) (UINT64_MAX >> (64 - MRS_FIELD_BITS(field)) << MRS_FIELD_SHIFT(field))
/* The value of `field` in its packed `word`. */
#define MRS_FIELD(word, field) \
    ((uint32_t)(((word) & MRS_FIELD_MASK(field)) >> MRS_FIELD_SHIFT(field)))

/* Whether `rules` have bans or `no_return`. */
MRS_INLINE bool mrs_has_restrictions(const morris_rules *rules)
{
    return !MRS_COMPACT && MRS_UNLIKELY(rules->has_restrictions);
}

MRS_INLINE bool mrs_has_extensions(const morris_rules *rules)
{
    return MRS_EXTENDED && rules->has_extensions;
}

MRS_INLINE unsigned mrs_get_side_to_move(const mrs_position *position)
{
    return MRS_FIELD(position->packed_state, side);
}

/* The mrs_side_flag bits of the side to move. */
MRS_INLINE unsigned mrs_get_own_flags(const mrs_position *position)
{
    return MRS_EXTENSION_STATE ? MRS_FIELD(position->packed_side_state, own_flags) : 0;
}

/* If this is not 0, every legal step is a removal. That does not imply mrs_is_mid_turn(), because
 * some turns consist of removals alone. */
MRS_INLINE unsigned mrs_get_pending_removals(const mrs_position *position)
{
    return MRS_FIELD(position->packed_state, pending_removals);
}

/* Whether the side to move has played part of its turn. After a step, this is true exactly if the
 * side to move did not change. */
MRS_INLINE bool mrs_is_mid_turn(const mrs_position *position)
{
    return mrs_get_pending_removals(position) &&
           !(mrs_get_own_flags(position) & MRS_SCHEDULED_REMOVALS);
}

MRS_INLINE unsigned mrs_get_own_hand(const mrs_position *position)
{
    return MRS_FIELD(position->packed_side_state, own_hand);
}

MRS_INLINE unsigned mrs_get_opponent_hand(const mrs_position *position)
{
    return MRS_FIELD(position->packed_side_state, opponent_hand);
}

MRS_INLINE mrs_step mrs_get_own_reverse_move(const mrs_position *position)
{
    return (mrs_step)MRS_FIELD(position->packed_side_state, own_reverse_move);
}

MRS_INLINE unsigned mrs_get_ban_plies_remaining(const mrs_position *position)
{
    return MRS_FIELD(position->packed_state, ban_plies_remaining);
}

MRS_INLINE uint32_t mrs_get_quiet_turns(const mrs_position *position)
{
    return MRS_FIELD(position->packed_state, quiet_turns);
}

MRS_INLINE uint64_t mrs_get_marks(const mrs_position *position)
{
    return MRS_EXTENSION_STATE ? position->marks : 0;
}

MRS_INLINE uint64_t mrs_get_captured_men(const mrs_position *position)
{
    return MRS_EXTENSION_STATE ? position->captured : 0;
}

/* The points that have neither a man nor a mark. */
MRS_INLINE uint64_t mrs_get_empty_points(const morris_rules *rules, const mrs_position *position)
{
    return rules->board ^ position->own ^ position->opponent ^ mrs_get_marks(position);
}

/* The men on the board plus those in hand. */
MRS_INLINE unsigned mrs_count_own_men(const mrs_position *position)
{
    return mrs_popcount(position->own) + mrs_get_own_hand(position);
}

MRS_INLINE unsigned mrs_count_opponent_men(const mrs_position *position)
{
    return mrs_popcount(position->opponent) + mrs_get_opponent_hand(position);
}

/* In the next three, `side` is 0 for White and 1 for Black. setup.h gives all state by side. */
MRS_INLINE uint64_t mrs_get_men(const mrs_position *position, unsigned side)
{
    return side == position->side ? position->own : position->opponent;
}

MRS_INLINE unsigned mrs_get_hand(const mrs_position *position, unsigned side)
{
    return side == position->side ? position->own_hand : position->opponent_hand;
}

MRS_INLINE mrs_step mrs_get_reverse_move(const mrs_position *position, unsigned side)
{
    return side == position->side ? position->own_reverse_move : position->opponent_reverse_move;
}

/* Whether `position` has state beyond its men, hands, side, pending removals and counters. A table
 * that indexes only those cannot hold such a position. */
MRS_INLINE bool mrs_has_extra_state(const mrs_position *position)
{
    uint64_t state =
        position->packed_side_state & ~(MRS_FIELD_MASK(own_hand) | MRS_FIELD_MASK(opponent_hand));
#define MRS_ACCUMULATE_WORD(word) state |= MRS_EXTENSION_STATE ? position->word : 0;
    MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_ACCUMULATE_WORD)
    return state;
}

/* Assigns word by word, so that `source` can stay in registers. */
MRS_INLINE void mrs_assign_position(mrs_position *destination, const mrs_position *source)
{
#define MRS_ASSIGN_WORD(word) destination->word = source->word;
#define MRS_ASSIGN_EXTENSION_WORD(word) destination->word = MRS_EXTENSION_STATE ? source->word : 0;
    MRS_FOR_EACH_BASE_WORD(MRS_ASSIGN_WORD)
    MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_ASSIGN_EXTENSION_WORD)
}

/* Assigns only the words that this build reads. `destination` is fit only for code of this build.
 */
MRS_INLINE void mrs_spill_position(mrs_position *destination, const mrs_position *source)
{
    MRS_FOR_EACH_BASE_WORD(MRS_ASSIGN_WORD)
    if (MRS_EXTENSION_STATE) {
        MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_ASSIGN_WORD)
    }
}

/* mrs_assign_position() for a `destination` in memory. Clearing the extension words in pairs takes
 * fewer stores. */
MRS_INLINE void mrs_store_position(mrs_position *destination, const mrs_position *source)
{
    mrs_spill_position(destination, source);
    /* A wider vector would cost the caller an aligned stack frame and a register. */
    typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8), may_alias));
    static_assert((sizeof *destination - offsetof(mrs_position, marks)) % sizeof(word_pair) == 0);
    for (size_t offset = offsetof(mrs_position, marks);
         !MRS_EXTENSION_STATE && offset < sizeof *destination; offset += sizeof(word_pair))
        *(word_pair *)((char *)destination + offset) = (word_pair){};
}

/* Pass the copy to a function that is not inline, so that the address of `position` never escapes
 * and the compiler can keep it in registers. */
MRS_INLINE mrs_position mrs_copy_position(const mrs_position *position)
{
    mrs_position copy;
    mrs_assign_position(&copy, position);
    return copy;
}

/* Equality as the repetition rule defines it: of everything but the quiet counter. */
MRS_INLINE bool mrs_is_same_position(const mrs_position *a, const mrs_position *b)
{
    uint64_t difference = (a->own ^ b->own) | (a->opponent ^ b->opponent) |
                          (a->packed_side_state ^ b->packed_side_state) |
                          ((a->packed_state ^ b->packed_state) & ~MRS_FIELD_MASK(quiet_turns));
#define MRS_COMPARE_WORD(word) difference |= MRS_EXTENSION_STATE ? a->word ^ b->word : 0;
    MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_COMPARE_WORD)
    return !difference;
}

/* A 64-bit key for transposition tables and other in-memory maps. It covers all that
 * mrs_is_same_position() compares, and the quiet counter if `includes_quiet_turns`. All builds give
 * the same key, but releases may differ: never store one. */
MRS_INLINE uint64_t mrs_compute_position_key(const mrs_position *position,
                                             bool includes_quiet_turns)
{
    uint64_t state =
        position->packed_state & ~(includes_quiet_turns ? 0 : MRS_FIELD_MASK(quiet_turns));
    uint64_t key =
        mrs_mix_bits(position->own + position->packed_side_state * MRS_HASH_MULTIPLIER_1);
    /* mrs_mix_bits(0) is 0, so zero words leave the key as the other builds compute it. */
    uint64_t extension_key = 0;
#define MRS_MIX_WORD(word) extension_key = mrs_mix_bits(extension_key + position->word);
    if (MRS_EXTENSION_STATE && mrs_has_extra_state(position)) {
        MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_MIX_WORD)
    }
    return mrs_mix_bits(key + extension_key + position->opponent + state * MRS_HASH_MULTIPLIER_2);
}

/* A cheaper hash, of the men alone, with good high bits. It selects a bucket or a filter bit, so a
 * match must be confirmed by mrs_is_same_position(). */
MRS_INLINE uint64_t mrs_hash_men(const mrs_position *position)
{
    return position->own * MRS_HASH_MULTIPLIER_1 + position->opponent * MRS_HASH_MULTIPLIER_2;
}

/* The value of morris_game_hash(), which covers all that mrs_is_same_position() compares. Users
 * store it, so it must never change. */
uint64_t mrs_hash_position(const mrs_position *position);

mrs_position mrs_make_start_position(const morris_rules *rules, unsigned first_side);

/* The image of `position` under the permutation that maps each point p to images[p]. */
mrs_position mrs_permute_position(const uint8_t *images, const mrs_position *position);

/* The index of the symmetry that gives the least image of `position`. Images are compared by
 * White's men, Black's men, the reverse moves, and then the extension bitboards. */
unsigned mrs_find_canonical_symmetry(const morris_rules *rules, const mrs_position *position);

#endif
