/* options.h: the values of a definition's options. docs/definitions.md gives their meaning. */
#ifndef MRS_OPTIONS_H
#define MRS_OPTIONS_H

#include <stdint.h>

/* The enumerators index the `values` of their row in mrs_option_table. */
typedef enum mrs_on_line : uint32_t {
    MRS_ON_LINE_WIN,
    MRS_ON_LINE_REMOVE
} mrs_on_line;

typedef enum mrs_placed_lines : uint32_t {
    MRS_PLACED_LINES_COUNT,
    MRS_PLACED_LINES_IGNORE,
    MRS_PLACED_LINES_HAND,
    MRS_PLACED_LINES_MARK,
    MRS_PLACED_LINES_TALLY
} mrs_placed_lines;

typedef enum mrs_protect : uint32_t {
    MRS_PROTECT_UNLESS_ALL,
    MRS_PROTECT_NEVER,
    MRS_PROTECT_ALWAYS
} mrs_protect;

typedef enum mrs_removals_option : uint32_t {
    MRS_REMOVALS_ONE,
    MRS_REMOVALS_PER_LINE
} mrs_removals_option;

typedef enum mrs_blocked : uint32_t {
    MRS_BLOCKED_LOSE,
    MRS_BLOCKED_PASS,
    MRS_BLOCKED_DRAW,
    MRS_BLOCKED_RELEASE
} mrs_blocked;

typedef enum mrs_full_board : uint32_t {
    MRS_FULL_BOARD_DRAW,
    MRS_FULL_BOARD_BLOCKED,
    MRS_FULL_BOARD_REMOVE_ONE,
    MRS_FULL_BOARD_REMOVE_EACH
} mrs_full_board;

typedef enum mrs_overlines : uint32_t {
    MRS_OVERLINES_COUNT,
    MRS_OVERLINES_IGNORE
} mrs_overlines;

typedef enum mrs_first_mover : uint32_t {
    MRS_FIRST_MOVER_NEXT,
    MRS_FIRST_MOVER_LAST_PLACER,
    MRS_FIRST_MOVER_FIRST_LINE
} mrs_first_mover;

/* Each field has the name of its key. All are 32 bits wide, the booleans too, so that
 * mrs_option_table can read and write any of them by offset. */
typedef struct mrs_rule_options {
    mrs_on_line on_line;
    mrs_placed_lines placed_lines;
    uint32_t move_early;
    uint32_t fly_at;
    mrs_protect protect;
    mrs_removals_option removals;
    uint32_t lose_below;
    uint32_t no_return;
    mrs_blocked blocked;
    mrs_full_board full_board;
    uint32_t repetition;
    uint32_t quiet_limit;
    uint32_t quiet_limit_at;
    mrs_overlines overlines;
    uint32_t reuse_lines;
    mrs_first_mover first_mover;
} mrs_rule_options;

#endif
