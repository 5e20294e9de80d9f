/* setup.h: a position as plain fields indexed by side, and its validation.
 *
 * Position text, FEN and observations are read into a setup and written from one, so that the
 * packing of mrs_position and the checks on a set-up position are each implemented once. */
#ifndef MRS_SETUP_H
#define MRS_SETUP_H

#include "base/error.h"
#include "position/position.h"

/* Arrays are indexed by side: 0 for White, 1 for Black. Zero is the default of every field. */
typedef struct mrs_setup {
    uint64_t men[2], marks;
    uint32_t hand[2];
    uint32_t side;             /* To move. */
    uint32_t pending_removals; /* Of a turn that has begun; see also `scheduled_removals`. */
    uint32_t quiet_turns;
    uint32_t ban_plies_remaining;
    mrs_step reverse_moves[2];

    /* The rest mirrors the extension bitboards and the mrs_side_flag bits of a position. */
    uint64_t captured, used_points[2];
    uint32_t scheduled_removals[2];
    bool removes_own_man[2], made_first_line[2];
    bool must_pass, must_release, ends_placing;
} mrs_setup;

/* The parts of a setup, in the order of position text. Those of Black follow White's. */
typedef enum mrs_setup_field : uint8_t {
    MRS_SETUP_BOARD,
    MRS_SETUP_WHITE_HAND,
    MRS_SETUP_BLACK_HAND,
    MRS_SETUP_PENDING_REMOVALS,
    MRS_SETUP_QUIET_TURNS,
    MRS_SETUP_PLY,
    MRS_SETUP_WHITE_REVERSE_MOVE,
    MRS_SETUP_BLACK_REVERSE_MOVE,
    MRS_SETUP_CAPTURED,
    MRS_SETUP_USED_POINTS,
    MRS_SETUP_WHITE_SCHEDULED_REMOVALS,
    MRS_SETUP_BLACK_SCHEDULED_REMOVALS,
    MRS_SETUP_FIRST_LINE,
    MRS_SETUP_MUST_PASS,
    MRS_SETUP_MUST_RELEASE,
    MRS_SETUP_ENDS_PLACING,
    MRS_SETUP_FIELD_COUNT
} mrs_setup_field;

/* The key of each optional field in position text. Messages use the same names. */
extern const char *const mrs_setup_field_keys[MRS_SETUP_FIELD_COUNT];

/* The setup from which mrs_build_position() builds `position` again. */
mrs_setup mrs_describe_position(const mrs_position *position);

/* Validates `setup`, which may hold any values, and builds its position with all derived state.
 * Fails with MORRIS_E_NOTATION. `locations` is null, or gives each mrs_setup_field's location in
 * the source text for the error. */
[[nodiscard]] morris_status mrs_build_position(const morris_rules *rules, const mrs_setup *setup,
                                               const mrs_source_location *locations,
                                               mrs_position *out, morris_error **error);

/* 0 if `point` is empty, 1 for a man of White, 2 for a man of Black and 3 for a mark. */
static inline unsigned mrs_get_point_state(const mrs_setup *setup, unsigned point)
{
    return mrs_test_bit(setup->men[0] | setup->marks, point) +
           2U * mrs_test_bit(setup->men[1] | setup->marks, point);
}

/* "White" or "Black". */
static inline const char *mrs_get_side_name(unsigned side)
{
    return side ? "Black" : "White";
}

#endif
