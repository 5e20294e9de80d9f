/* rules.h: the morris_rules struct: a definition as data, and the tables derived from it.
 *
 * A set of points is a bitboard in which bit i is point i. A side is 0 for White and 1 for Black.
 * predicates.h answers questions about the rules, and compile.h builds the derived fields. */
#ifndef MRS_RULES_H
#define MRS_RULES_H

#include <morris/rules.h>

#include "base/cpu.h"
#include "base/hash_index.h"
#include "rules/lookup.h"
#include "rules/options.h"

#include <stdatomic.h>

/* The limits of a definition, which docs/definitions.md lists. */
constexpr int MRS_MAX_POINTS = 64;
constexpr int MRS_NAME_SIZE = 32;   /* The bytes of a point's name, with the terminator. */
constexpr int MRS_MAX_LINES = 1024; /* Also the limit of losing lines, and of gravity columns. */
constexpr int MRS_MAX_BANS = 1024;  /* Also the limit of captures. */
constexpr int MRS_MAX_MEN = 255;    /* Of one side: `hand` plus `start`. */
constexpr int MRS_MAX_FIRST_PLIES = 255;
constexpr int MRS_MAX_OPTION = 1000000; /* Of any numeric option. */
constexpr int MRS_MAX_REMOVALS = 7;     /* In one turn. */
constexpr int MRS_MAX_TURNS = 1 << 20;  /* Of the upper bound on one position's legal turns. */
constexpr int MRS_MAX_SYMMETRIES = 1024;

/* The legal steps peak with 32 men and 32 empty points: a placing and 32 flights to each point. */
constexpr int MRS_MAX_STEPS = 33 * 32;
/* The 64-bit words in a set of slides, on a complete graph. */
constexpr int MRS_MAX_SLIDE_WORDS = MRS_MAX_POINTS - 1;

/* A side mask has bit 0 for White and bit 1 for Black. */
constexpr uint8_t MRS_BOTH_SIDES = 3;

typedef struct mrs_line {
    uint64_t points;
    uint32_t sides; /* The mask of the sides for which the line counts. */
} mrs_line;

/* An entry of `bans` or `captures`: the conditions under which it applies to a move. They are
 * tested on the board after the move and before any removal. A list in `from` or `to` has been
 * expanded into one entry for each point. */
typedef struct mrs_move_rule {
    uint64_t from, to; /* One point each, or the whole board if the entry names none. */
    uint64_t holding;  /* Points that must have the mover's men. */
    uint64_t empty;    /* Points that must have no man and no mark. */
    uint64_t opponent; /* Points that must have the opponent's men. */
    uint64_t remove;   /* The men that a capture takes. The opponent must hold all. 0 in a ban. */
    uint32_t first_plies; /* The entry expires after this many plies; 0 if it never does. */
    bool placing, moving; /* The kinds of move that match. At least one is true. */
    uint8_t sides;        /* The mask of the sides whose moves match. */
} mrs_move_rule;
typedef mrs_move_rule mrs_ban;
typedef mrs_move_rule mrs_capture;

/* A column of `gravity`. A point may belong to no column, or to several. */
typedef struct mrs_gravity_column {
    uint8_t length;
    uint8_t points[MRS_MAX_POINTS]; /* From the bottom up, padded with zeros. */
} mrs_gravity_column;

/* The length to which a table pads its rows of up to `set_count` bitboards. The move generator
 * tests the first two without a loop and, in a row of more than four, the rest in vectors of four.
 */
static inline unsigned mrs_get_padded_row_length(unsigned set_count)
{
    if (set_count <= 4)
        return set_count < 2 ? 2 : set_count;
    return 2 + (set_count + 1) / 4 * 4;
}

/* A set of lines, indexed for the move generator. */
typedef struct mrs_lines {
    uint32_t count;
    uint64_t *points; /* Of each line, padded with empty sets to a multiple of four lines. */
    /* other_points[point * lines_per_point + i] is the i-th line through `point`, without `point`.
     * A row is padded with UINT64_MAX, which a side that is about to enter `point` cannot hold. */
    uint32_t lines_per_point;
    uint64_t *other_points;
    mrs_lookup lines_by_point; /* To the lines that contain the point. */
} mrs_lines;

/* A slide is a directed edge. Slides are numbered by origin, then by destination. */
typedef struct mrs_slides {
    uint32_t count;
    uint16_t *endpoints; /* origin << 6 | destination, for each slide. */
    mrs_lookup outgoing; /* From a point to the slides that start on it. */
    mrs_lookup incoming; /* From a point to the slides that end on it. */
} mrs_slides;

/* Sets of bans, restricted to one group of 64 consecutive bans. */
typedef struct mrs_ban_word {
    uint64_t from[MRS_MAX_POINTS]; /* The bans that can match a move from each point. */
    uint64_t to[MRS_MAX_POINTS];   /* The bans that can match a move to each point. */
    uint64_t placing;              /* The bans that can match a placing. */
    /* The bans that have not expired, by the plies that remain until all `first_plies` expire. */
    uint64_t active[MRS_MAX_FIRST_PLIES + 1];
} mrs_ban_word;

/* Tables that test 64 bans at a time. A ban's required points are its `holding`, and its `to` if
 * that is one point. Without bans every field is zero. */
typedef struct mrs_ban_tables {
    mrs_lookup bans_by_required_point;
    /* Has the same layout, but its index is one byte of the points that the mover does not hold.
     * Gives the bans that no single move can trigger: those that require two of these points, and
     * those whose one `to` is in this byte and is already held. */
    mrs_lookup unreachable_bans;
    mrs_ban_word *words;
    uint64_t *slides;       /* For each ban, the words of the set of slides that it can forbid. */
    bool has_permanent_ban; /* Some ban has no `first_plies`. */
} mrs_ban_tables;

/* A subset of the table of actions, which action_set.h describes. */
typedef struct mrs_action_set {
    uint64_t rows[1 + MRS_MAX_POINTS];        /* The columns of each row that are members. */
    uint16_t row_offsets[1 + MRS_MAX_POINTS]; /* The number of members in the earlier rows. */
    uint32_t count;
} mrs_action_set;

/* A filter for `captures`: a move to `point` can capture only if the opponent holds one of the sets
 * required_men[point * row_length + i]. Rows are padded with UINT64_MAX. All zeros without
 * captures. */
typedef struct mrs_capture_table {
    uint64_t destinations; /* The `to` of every entry. */
    uint64_t *required_men;
    uint32_t row_length;
} mrs_capture_table;

struct morris_rules {
    /* The definition. Its reader fills in and validates these fields; the rules own the arrays. */
    mrs_rule_options options;
    uint32_t point_count;
    uint32_t hand[2];
    uint64_t start[2];
    uint64_t board; /* The set of all points. */
    uint64_t neighbors[MRS_MAX_POINTS];
    uint32_t line_count, losing_line_count, ban_count, capture_count, gravity_column_count;
    mrs_line *lines, *losing_lines; /* Within each array, no two have the same points. */
    mrs_ban *bans;                  /* Never null, so `bans + ban_count` is valid. */
    mrs_capture *captures;          /* Never null. */
    mrs_gravity_column *gravity_columns;
    char point_names[MRS_MAX_POINTS][MRS_NAME_SIZE]; /* In lower case, padded with zeros. */
    mrs_hash_index point_index;                      /* Of `point_names`. */
    bool has_layout;
    double x[MRS_MAX_POINTS], y[MRS_MAX_POINTS]; /* Compiling sets them unless `has_layout`. */
    char *name, *title, *description;            /* Null if absent. */
    uint32_t alias_count;
    char **aliases;
    bool is_shipped;               /* Loaded by name, with or without overrides. */
    mrs_rule_options base_options; /* `options` and `hand` before the overrides. */
    uint32_t base_hand[2];

    /* Derived by mrs_compile_rules(). */
    mrs_cpu cpu;
    uint32_t total_men[2];    /* `hand` plus `start`, for each side. */
    uint32_t lose_below;      /* The option, or 0 if the rules never remove a man. */
    uint32_t max_first_plies; /* Over all bans and captures. */
    bool has_restrictions;    /* There are bans, or `no_return` is set. */
    bool has_extensions;      /* Some rule in use lacks `is_core`: see key_table.h. */
    /* No restrictions or extensions, at most 24 points and at most 32 edges. Such rules run on the
     * builds that define MRS_COMPACT. */
    bool is_compact;
    mrs_lines lines_of[2]; /* The lines that count for each side. */
    mrs_slides slides;
    mrs_ban_tables ban_tables;
    mrs_capture_table capture_table;
    mrs_lines losing_line_table; /* All zeros without losing lines. */
    mrs_lookup points_above; /* From a point to those later in its columns. Null without gravity. */
    /* On a grid, the point directly below each of `stacked_points` is `gravity_offset` higher,
     * modulo 64, so one rotation replaces that lookup. Both are 0 if `has_irregular_gravity`. */
    uint64_t stacked_points;
    uint32_t gravity_offset;
    bool has_irregular_gravity;

    /* Upper bounds over all positions, including those that play cannot reach. */
    uint32_t max_steps, max_turns;
    uint32_t max_removals;        /* In one turn, from any cause. */
    uint32_t max_line_removals;   /* From the board, earned by the lines of one move. */
    uint32_t max_chosen_removals; /* In one turn, of men that the mover chooses: not captures. */
    uint32_t max_text;            /* The size of the text of a turn or a position. */

    mrs_action_set compact_actions;

    uint32_t symmetry_count;
    uint8_t (*symmetries)[MRS_MAX_POINTS]; /* The image of each point. The identity is first. */
    uint64_t fingerprint, value_fingerprint;

    atomic_size_t references;
    /* Null, or one allocation that lib/record stores on first use: the tags that name the rules. */
    _Atomic(void *) record_tags;
};

/* Allocates rules with no points, the default options and one reference; null if memory ran out.
 * mrs_release_rules() frees them at any stage of construction. */
[[nodiscard]] morris_rules *mrs_create_rules(void);

/* Frees rules whose reference count has reached 0. */
void mrs_destroy_rules(morris_rules *rules);

/* morris_rules_retain() and morris_rules_free() for `rules` that are not null. Only `references`
 * and `record_tags` change after compiling. */
MRS_INLINE morris_rules *mrs_retain_rules(const morris_rules *rules)
{
    morris_rules *shared = (morris_rules *)rules;
    atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return shared;
}

MRS_INLINE void mrs_release_rules(const morris_rules *rules)
{
    morris_rules *shared = (morris_rules *)rules;
    if (MRS_UNLIKELY(atomic_fetch_sub_explicit(&shared->references, 1, memory_order_acq_rel) == 1))
        mrs_destroy_rules(shared);
}

/* Appends a point whose `name` has `length` bytes. The name must be new and within the limits. */
void mrs_add_point(morris_rules *rules, const char *name, size_t length);

/* The point whose name is the `length` bytes at `name`, in any case, or MORRIS_POINT_NONE. */
morris_point mrs_find_point(const morris_rules *rules, const char *name, size_t length);

/* Word `word_index` of the set of slides from any of `origins` to any of `targets`. */
MRS_INLINE uint64_t mrs_get_slides_between(const morris_rules *rules, unsigned word_index,
                                           uint64_t origins, uint64_t targets)
{
    return mrs_lookup_word(&rules->slides.outgoing, word_index, origins) &
           mrs_lookup_word(&rules->slides.incoming, word_index, targets);
}

/* The origins of the slides and flights that `ban` can match. A move vacates its origin, so that is
 * never a point of `holding`. */
MRS_INLINE uint64_t mrs_get_ban_origins(const mrs_ban *ban)
{
    return ban->moving ? ban->from & ~ban->holding : 0;
}

/* The image of the set `points` under the permutation `images`. */
MRS_INLINE uint64_t mrs_permute_points(const uint8_t *images, uint64_t points)
{
    uint64_t result = 0;
    while (points)
        result |= mrs_bit(images[mrs_pop_lsb(&points)]);
    return result;
}

#endif
