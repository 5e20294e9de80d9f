/* terminal.c: the status of a position whose side to move has no move. */
#include "position/terminal.h"

mrs_terminal_status mrs_get_blocked_status(const morris_rules *rules, mrs_position position)
{
    if (mrs_get_own_flags(&position) & MRS_MUST_PASS)
        return 0;
    /* Where a full board earns removals, this is reached only if neither side can make one. */
    if (!mrs_get_empty_points(rules, &position) && !mrs_is_full_board_blocked(rules))
        return MRS_DRAWN | MORRIS_ENDING_FULL_BOARD;
    if (!mrs_does_blocked_side_pass(rules))
        return (mrs_does_blocked_side_lose(rules) ? MRS_LOST : MRS_DRAWN) | MORRIS_ENDING_BLOCKED;
    mrs_play_pass(rules, &position);
    return mrs_has_move(rules, &position) ? 0 : MRS_DRAWN | MORRIS_ENDING_BOTH_BLOCKED;
}
