/* transitions.h: the graph of canonical occupancies. It does not depend on hands or on who owns the
 * men, so all layers with the same number of men share it. It lasts until the job ends. */
#ifndef MRS_TRANSITIONS_H
#define MRS_TRANSITIONS_H

#include "solver/job.h"

/* Builds job->occupancies[men] if it is missing. */
[[nodiscard]] morris_status mrs_ensure_occupancies(mrs_job *job, unsigned men,
                                                   morris_error **error);

/* Builds job->transitions[kind][men] if it is missing, with the occupancies at both ends. */
[[nodiscard]] morris_status mrs_ensure_transitions(mrs_job *job, mrs_transition_kind kind,
                                                   unsigned men, morris_error **error);

/* The same for the two halves of a flight: removing one of `men`, and adding it again. */
[[nodiscard]] morris_status mrs_ensure_flight_transitions(mrs_job *job, unsigned men,
                                                          morris_error **error);
void mrs_free_transitions(mrs_job *job, mrs_transition_list *transitions);

/* The expected memory of such a list for `occupancy_count` occupancies. */
double mrs_estimate_transition_bytes(const morris_rules *rules, mrs_transition_kind kind,
                                     unsigned men, double occupancy_count);

/* The points that are occupied after `transition`, before its symmetry is applied. */
MRS_INLINE uint64_t mrs_apply_transition(uint64_t occupancy, mrs_transition transition)
{
    return (occupancy ^ (transition.from == MRS_NO_POINT ? 0 : mrs_bit(transition.from))) ^
           (transition.to == MRS_NO_POINT ? 0 : mrs_bit(transition.to));
}

/* Composes `lift`, an MRS_REMOVE_MAN transition of `occupancy`, with the landing on `to`.
 * `landings` are the MRS_ADD_MAN transitions for one man fewer. */
MRS_INLINE mrs_transition mrs_make_flight(const mrs_symmetry_group *group,
                                          const mrs_transition_list *landings, uint64_t occupancy,
                                          mrs_transition lift, unsigned to)
{
    uint64_t empty =
        ~mrs_apply_symmetry(group, lift.symmetry, mrs_apply_transition(occupancy, lift));
    unsigned rank = mrs_popcount(empty & (mrs_bit(group->maps[lift.symmetry][to]) - 1));
    mrs_transition landing = landings->items[landings->offsets[lift.target] + rank];
    return (mrs_transition){landing.target, group->products[lift.symmetry][landing.symmetry],
                            lift.from, (uint8_t)to};
}

#endif
