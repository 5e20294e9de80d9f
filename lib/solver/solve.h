/* solve.h: morris_solve() with adjustable thresholds, so that tests can reach the code for large
 * games with small ones. */
#ifndef MRS_SOLVE_H
#define MRS_SOLVE_H

#include <morris/solver.h>

/* Zero or null means the default. */
typedef struct mrs_solve_thresholds {
    unsigned plane_count;         /* The initial width of scores with distances; at least 3. */
    double summary_min_positions; /* See mrs_job. */
    uint32_t max_graph_positions;
    const char *root_directory; /* See mrs_read_resource_limits(). */
} mrs_solve_thresholds;

/* As morris_solve(), without the checks of its arguments. */
[[nodiscard]] morris_status mrs_solve(const morris_rules *rules, const char *directory,
                                      const morris_solve_options *options,
                                      mrs_solve_thresholds thresholds, morris_tables **out,
                                      morris_error **error);

#endif
