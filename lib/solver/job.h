/* job.h: the state of one solve, and the data types of the vector solver.
 * docs/internals/solver.md gives an overview. */
#ifndef MRS_JOB_H
#define MRS_JOB_H

#include "base/error.h"
#include "base/os_memory.h"
#include "rules/solver_support.h"
#include "solver/commit_queue.h"
#include "solver/parallel_for.h"
#include "solver/plan.h"
#include "tables/block_reader.h"

/* For each occupancy of a layer, some bit planes. A plane is a truth table with one bit per owner
 * mask. Variable i stands for the man on the occupancy's i-th point. Unless a comment says
 * otherwise, it is 1 if that man belongs to the side that just moved. */
typedef struct mrs_truth_tables {
    uint64_t *words;
    size_t plane_words, occupancy_words; /* The strides between planes, and between occupancies. */
    size_t bytes;
} mrs_truth_tables;

/* A *score* is a result encoded as an unsigned number that is larger for a better result, and
 * stored bit-sliced, one bit per plane. A draw is the top bit alone. With 2 planes, 0 is a loss and
 * 3 a win. With more, k is a loss in 2k turns and ~k a win in 2k + 1.
 *
 * A solved layer holds *backed-up* scores: those of the move that led to each position, for the
 * side that made it. The best move is then a plain maximum. */
constexpr unsigned MRS_VALUE_PLANE_COUNT = 2;
constexpr unsigned MRS_DEFAULT_PLANE_COUNT = 8;
constexpr unsigned MRS_MAX_PLANE_COUNT = 16;

/* The largest distance that scores of `plane_count` bits can hold and back up. */
static inline uint32_t mrs_get_max_score_distance(unsigned plane_count)
{
    return (1U << plane_count) - 4;
}

constexpr uint8_t MRS_NO_POINT = 255;

/* An edge between canonical occupancies: a man leaves a point, arrives on one, or both. */
typedef struct mrs_transition {
    uint32_t target;  /* The index of the resulting occupancy. */
    uint8_t symmetry; /* That makes the result canonical. */
    uint8_t from, to; /* Before the symmetry; MRS_NO_POINT if absent. */
} mrs_transition;

typedef enum mrs_transition_kind : uint8_t {
    MRS_SLIDE_MAN,  /* Each man slides to each empty neighbor. */
    MRS_ADD_MAN,    /* A man is placed, or lands, on each empty point, in ascending order. */
    MRS_REMOVE_MAN, /* Each man is removed, or lifted, in ascending order. */
    MRS_TRANSITION_KIND_COUNT
} mrs_transition_kind;

/* Compressed sparse rows: occupancy i has the items from offsets[i] up to offsets[i + 1]. */
typedef struct mrs_transition_list {
    size_t *offsets;
    mrs_transition *items;
    size_t bytes;
} mrs_transition_list;

constexpr unsigned MRS_SCRATCH_PLANE_COUNT = 5;
constexpr size_t MRS_PLAN_CACHE_BYTES = 32 * 32 * 192;

/* One thread's scratch memory. The arrays share one allocation of `bytes`, starting at `planes`. */
typedef struct mrs_workspace {
    uint64_t *planes; /* MRS_SCRATCH_PLANE_COUNT + plane_count planes, for the most men. */
    size_t plane_words, bytes;
    void *plan_cache;               /* See mrs_get_permutation_plan(). */
    uint64_t *lists;                /* The candidates and the read queue of sparse_frontier.c. */
    uint32_t *vector_indexes;       /* For one mrs_nonzero_vectors. */
    uint64_t *streams;              /* The bit streams of pack.c, for one run. */
    uint8_t *codes;                 /* The codes of one run. */
    struct ZSTD_CCtx_s *compressor; /* This and `reader` are created on first use. */
    mrs_block_reader *reader;
} mrs_workspace;

/* A layer's entry in the layer cache. */
typedef struct mrs_cached_layer {
    mrs_truth_tables scores; /* Empty if the layer is not in memory. */
    unsigned pin_count;
    uint32_t last_use; /* The index of the last unsolved component that reads it. */
} mrs_cached_layer;

typedef struct mrs_solver_ops mrs_solver_ops;

typedef struct mrs_job {
    /* The configuration, which is all that an estimate needs. */
    morris_tables *tables;
    const morris_rules *rules;
    const mrs_symmetry_group *group;
    mrs_solver_support support;
    const mrs_solver_ops *ops;
    mrs_plan *plan;
    mrs_executor *executor;
    unsigned plane_count, sync_thread_count;
    double summary_min_positions; /* A game of at least this size gets summaries. */
    uint64_t max_memory;          /* In bytes. A game that needs more is refused. */
    uint64_t memory_limit;        /* Above this, cached layers are evicted. */
    uint32_t max_graph_positions; /* For the graph solver: indexed positions plus states. */

    /* The state of a run, which starts as zeros. */
    bool distance_overflow; /* It failed because a distance needs more planes. */
    uint32_t component_index;
    uint64_t unreported_ns; /* The part of the component's estimated time not yet reported. */
    mrs_commit_queue commits;
    uint64_t memory_used;
    mrs_page_pool pool;              /* Kept within memory_limit, but not counted as used. */
    mrs_cached_layer *cached_layers; /* By layer. */
    mrs_workspace *workspaces;       /* By worker. */
    /* By men on the board, and built on first use. */
    const mrs_occupancy_index *occupancies[MRS_MAX_TABLE_MEN + 2];
    mrs_transition_list transitions[MRS_TRANSITION_KIND_COUNT][MRS_MAX_TABLE_MEN + 1];
} mrs_job;

/* One run of a sector (see mrs_block_layout), while it is converted to or from codes. */
typedef struct mrs_run {
    const mrs_layer *layer;
    mrs_sector sector;
    unsigned code_bits;
    uint32_t first_occupancy, occupancy_count, owner_mask_count;
} mrs_run;

/* The functions of vector/, which is compiled once per CPU level. */
struct mrs_solver_ops {
    unsigned vector_variables; /* The log2 of the bits in a vector. */
    /* Fills in the backed-up scores of the component's layers, which are pinned and zero. */
    morris_status (*solve_component)(mrs_job *job, const mrs_layer_component *component,
                                     morris_error **error);
    /* Writes the codes of `run` to workspace->codes, and adds its statistics to `header`. */
    void (*pack)(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run,
                 mrs_sector_header *header);
    /* ORs the scores of workspace->codes into the layer of `run`. */
    void (*unpack)(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run);
};

MRS_CPU_DECLARE_WIDE(const mrs_solver_ops, mrs_solver_ops);

/* Solves and saves the components of the plan that are not solved, and adds their estimated time to
 * executor->total. Every sector of the plan that has a file must be loaded. A job runs once. */
[[nodiscard]] morris_status mrs_run_job(mrs_job *job, morris_error **error);

static inline bool mrs_uses_graph_solver(const mrs_job *job)
{
    return job->support.path != MRS_SOLVER_PATH_VECTOR;
}

static inline const mrs_layer_component *mrs_get_current_component(const mrs_job *job)
{
    return &job->plan->components[job->component_index];
}

static inline mrs_cached_layer *mrs_get_cached_layer(const mrs_job *job, const mrs_layer *layer)
{
    return &job->cached_layers[layer - job->plan->layers];
}

/* Runs `work`, and reports it as `fraction` of the current component's unreported time. The number
 * of plies is not known in advance, so progress approaches the estimate geometrically. */
[[nodiscard]] static inline morris_status mrs_run_job_work(mrs_job *job, mrs_parallel_work work,
                                                           double fraction, morris_error **error)
{
    work.progress_units = (uint64_t)(fraction * (double)job->unreported_ns);
    job->unreported_ns -= work.progress_units;
    return mrs_run_parallel_for(job->executor, work, error);
}

#endif
