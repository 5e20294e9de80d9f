/* model.h: a reference implementation of the rules, written for clarity and not for speed.
 *
 * Tests compare the library with it. It shares no code with lib/, so a misreading of the rules in
 * either one shows up as a disagreement. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include <stdint.h>

constexpr int MODEL_MAX_POINTS = 64;
constexpr int MODEL_MAX_LINES = 192;
constexpr int MODEL_MAX_BANS = 64; /* Also the limit of captures. */
constexpr int MODEL_MAX_REMOVALS = 8;
constexpr int MODEL_MAX_TURNS = 8192; /* The model aborts on a position with more. */
constexpr int MODEL_MAX_HISTORY = 256;
constexpr int MODEL_TEXT_SIZE = 128; /* Holds any position or turn. */

/* A side, or the content of a point. MODEL_NONE is also "no point" and "no winner". */
constexpr int MODEL_NONE = -1;
constexpr int MODEL_WHITE = 0;
constexpr int MODEL_BLACK = 1;
constexpr int MODEL_MARK = 2;

/* The first value of each option is its default. */
typedef enum model_on_line : int {
    MODEL_LINE_WINS,
    MODEL_LINE_REMOVES
} model_on_line;
typedef enum model_placed_lines : int {
    MODEL_PLACED_COUNT,
    MODEL_PLACED_IGNORE,
    MODEL_PLACED_HAND,
    MODEL_PLACED_MARK,
    MODEL_PLACED_TALLY
} model_placed_lines;
typedef enum model_protect : int {
    MODEL_PROTECT_UNLESS_ALL,
    MODEL_PROTECT_NEVER,
    MODEL_PROTECT_ALWAYS
} model_protect;
typedef enum model_blocked : int {
    MODEL_BLOCKED_LOSES,
    MODEL_BLOCKED_PASSES,
    MODEL_BLOCKED_DRAWS,
    MODEL_BLOCKED_RELEASE
} model_blocked;
typedef enum model_full_board : int {
    MODEL_FULL_DRAWS,
    MODEL_FULL_BLOCKS,
    MODEL_FULL_REMOVE_ONE,
    MODEL_FULL_REMOVE_EACH
} model_full_board;
typedef enum model_first_mover : int {
    MODEL_FIRST_NEXT,
    MODEL_FIRST_LAST_PLACER,
    MODEL_FIRST_FIRST_LINE
} model_first_mover;
typedef enum model_during : int {
    MODEL_ANY_MOVE,
    MODEL_PLACING,
    MODEL_MOVING
} model_during;

typedef struct model_set {
    bool has[MODEL_MAX_POINTS];
} model_set;

typedef struct model_line {
    model_set points;
    bool counts_for[2];
} model_line;

/* An entry of `bans` or `captures`. */
typedef struct model_entry {
    model_during during;
    int first_plies;    /* 0 for any turn. */
    int from, to, side; /* MODEL_NONE for any. */
    model_set holding, empty, opponent;
    model_set remove; /* Empty in a ban. */
} model_entry;

typedef struct model_column {
    int length;
    int8_t points[MODEL_MAX_POINTS]; /* From the bottom up. */
} model_column;

typedef struct model_rules {
    int point_count;
    char names[MODEL_MAX_POINTS][8];
    bool has_edge[MODEL_MAX_POINTS][MODEL_MAX_POINTS];
    int line_count, losing_line_count, ban_count, capture_count, column_count;
    model_line lines[MODEL_MAX_LINES], losing_lines[MODEL_MAX_LINES]; /* Each has no duplicates. */
    model_entry bans[MODEL_MAX_BANS], captures[MODEL_MAX_BANS];
    model_column columns[MODEL_MAX_POINTS];
    int hand[2];
    int8_t start[MODEL_MAX_POINTS];

    model_on_line on_line;
    model_placed_lines placed_lines;
    bool move_early;
    int fly_at;
    model_protect protect;
    bool removes_per_line;
    int lose_below;
    bool no_return;
    model_blocked blocked;
    model_full_board full_board;
    int repetition;
    int quiet_limit;
    int quiet_limit_at;
    bool ignores_overlines;
    bool reuse_lines;
    model_first_mover first_mover;
} model_rules;

/* A position between turns. State that the rules do not use keeps its initial value. */
typedef struct model_position {
    int8_t board[MODEL_MAX_POINTS];
    int hand[2];
    int side;
    /* The move back that `no_return` remembers for each side, or MODEL_NONE. */
    int return_from[2];
    int return_to[2];
    int plies; /* The turns played. It stops once every `first_plies` has expired. */
    int quiet_turns;
    model_set used_points[2]; /* Of the lines that each side has completed, for `reuse_lines`. */
    int first_line_side;      /* For `first_mover: first_line`, until placing ends. */
    bool must_pass;           /* The side to move has the forced pass of `first_mover`. */
    bool must_release;        /* The last turn was a pass under `blocked: release`. */
    /* What each side removes as its next turn, after `tally` or under `remove_each`. */
    int scheduled_removals[2];
    bool removes_own_man[2];
} model_position;

/* A placing has no `from`. A turn of removals alone has no `to` either, and a pass has nothing. */
typedef struct model_turn {
    int from, to;
    int removal_count;
    int removed[MODEL_MAX_REMOVALS];
} model_turn;

/* A turn whose move has been made, and whose removals may not all have been. */
typedef struct model_partial_turn {
    model_position position; /* `side` is still the mover. */
    model_turn turn;         /* The steps so far. */
    int owed_count;          /* The removals that remain, unless they lapse. */
    int victim_side;         /* Whose men they take. */
    bool is_capture;         /* They are exactly the men of `captured`. */
    model_set captured;
    bool had_men_in_hand; /* Either hand held men before the move. */
} model_partial_turn;

typedef enum model_reason : int {
    MODEL_PLAYING,
    MODEL_BY_LINE,
    MODEL_BY_TOO_FEW,
    MODEL_BY_FULL_BOARD,
    MODEL_BY_BLOCK,
    MODEL_BY_BOTH_BLOCKED,
    MODEL_BY_REPETITION,
    MODEL_BY_QUIET_LIMIT,
    MODEL_BY_LOSING_LINE,
    MODEL_INVALID /* The library must reject the position. */
} model_reason;

typedef struct model_outcome {
    model_reason reason;
    int winner;
} model_outcome;

typedef struct model_game {
    const model_rules *rules;
    int turn_count;
    model_position positions[MODEL_MAX_HISTORY + 1]; /* [turn_count] is the current one. */
} model_game;

/* model_board.c: set-up, and questions about one board. */

/* Sets `rules` to `point_count` points with no names, edges, lines or men, and default options. */
void model_init_rules(model_rules *rules, int point_count);
model_position model_make_start(const model_rules *rules, int first_side);
/* An empty board and empty hands, with the state that position text without fields implies. */
model_position model_make_empty_position(const model_rules *rules);
/* The largest `first_plies` of any entry that can match a move. */
int model_get_max_first_plies(const model_rules *rules);

/* The points whose content is `content`. */
int model_count_points(const model_rules *rules, const model_position *position, int content);
/* The men of `side` on the board and in hand. */
int model_count_men(const model_rules *rules, const model_position *position, int side);
int model_count_members(const model_rules *rules, const model_set *set);
/* Whether every point of `set` has `content`. */
bool model_have_content(const model_rules *rules, const model_position *position,
                        const model_set *set, int content);
/* Whether `line` counts for `side`, and `side` holds all of it. */
bool model_holds_line(const model_rules *rules, const model_position *position,
                      const model_line *line, int side);
/* As model_holds_line(), and `overlines` does not discount the line. */
bool model_scores_line(const model_rules *rules, const model_position *position,
                       const model_line *line, int side);
/* Whether the man on `point` is in a line that its side holds. */
bool model_is_in_line(const model_rules *rules, const model_position *position, int point);
/* Whether `protect` makes the man on `point` safe. */
bool model_is_protected(const model_rules *rules, const model_position *position, int point);
/* Whether all the points below `point` in its gravity columns are occupied. */
bool model_is_supported(const model_rules *rules, const model_position *position, int point);
/* The equality that `repetition` uses. */
bool model_is_same_position(const model_rules *rules, const model_position *a,
                            const model_position *b);

/* model_steps.c: one turn, step by step. */

/* Whether the side to move has a turn of removals alone, which can lapse into a pass. */
bool model_is_removal_turn(const model_rules *rules, const model_position *position);
/* Whether the move is legal in a position that has no forced pass or removal turn. `from` is
 * MODEL_NONE for a placing. */
bool model_is_move_legal(const model_rules *rules, const model_position *position, int from,
                         int to);
/* Whether some ban matches the move, which must be possible apart from bans. */
bool model_is_banned(const model_rules *rules, const model_position *position, int from, int to);
/* Starts a turn with a legal move, or with none if `to` is MODEL_NONE. */
model_partial_turn model_begin_turn(const model_rules *rules, const model_position *position,
                                    int from, int to);
bool model_can_remove(const model_rules *rules, const model_partial_turn *partial, int point);
/* Whether model_can_remove() is true of any point. If not, the turn is complete. */
bool model_has_removal(const model_rules *rules, const model_partial_turn *partial);
void model_remove_man(const model_rules *rules, model_partial_turn *partial, int point);
/* The position after the legal `turn`. */
model_position model_play_turn(const model_rules *rules, const model_position *position,
                               const model_turn *turn);

/* model_game.c: outcomes, lists of turns and games. */

/* The outcome of the position alone, without `repetition` and `quiet_limit`. */
model_outcome model_get_outcome(const model_rules *rules, const model_position *position);
/* Stores the legal turns in `turns`, which has MODEL_MAX_TURNS items, and returns their count. The
 * turns of one move are adjacent. There are none if model_get_outcome() ends the game. */
int model_list_turns(const model_rules *rules, const model_position *position, model_turn *turns);
uint64_t model_count_leaves(const model_rules *rules, const model_position *position, int depth);

void model_init_game(model_game *game, const model_rules *rules, const model_position *first);
void model_play_game_turn(model_game *game, const model_turn *turn);
model_outcome model_get_game_outcome(const model_game *game);

/* model_symmetry.c */

/* Whether the permutation `images` preserves every list of `rules`. */
bool model_is_symmetry(const model_rules *rules, const int32_t *images);
model_set model_permute_set(const model_rules *rules, const int32_t *images, const model_set *set);
model_entry model_permute_entry(const model_rules *rules, const int32_t *images,
                                const model_entry *entry);
model_column model_permute_column(const int32_t *images, const model_column *column);

/* model_text.c */

/* These write at most MODEL_TEXT_SIZE bytes. A position is written without optional fields. */
void model_format_turn(const model_rules *rules, const model_turn *turn, char *text);
void model_format_position(const model_rules *rules, const model_position *position, char *text);
/* The rules as a YAML definition. Release it with free(). */
char *model_format_definition(const model_rules *rules);

#endif
