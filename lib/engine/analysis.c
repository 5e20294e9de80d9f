/* analysis.c: the results of a search, in the form that callers read. */
#include "engine/analysis.h"

#include "base/os_clock.h"
#include "engine/principal_variation.h"

constexpr size_t MAX_PV_LENGTH = 64;

/* A candidate turn, turns[0], with its principal variation. */
typedef struct pv_line {
    mrs_probe_result result;
    int32_t score;
    uint32_t turn_count;
    morris_turn turns[MAX_PV_LENGTH];
} pv_line;

struct morris_analysis {
    size_t line_count;
    uint32_t depth;
    uint64_t nodes, time_ms;
    pv_line lines[];
};

morris_analysis *mrs_create_analysis(size_t line_count)
{
    assert(line_count <= MRS_MAX_TURNS);
    return calloc(1, sizeof(morris_analysis) + line_count * sizeof(pv_line));
}

void mrs_update_analysis(mrs_root *root)
{
    morris_analysis *analysis = root->analysis;
    for (size_t rank = 0; rank < root->multi_pv_count; rank++) {
        const mrs_root_move *move = &root->moves[rank];
        pv_line *line = &analysis->lines[rank];
        line->result = mrs_get_root_move_result(move);
        line->score = line->result.value == MORRIS_VALUE_UNKNOWN
                          ? move->score
                          : mrs_convert_result_to_score(line->result);
        line->turn_count = (uint32_t)mrs_extract_pv(root, move, line->turns, MAX_PV_LENGTH);
    }
    analysis->line_count = root->multi_pv_count;
    analysis->depth = root->completed_depth;
    analysis->nodes = root->search.nodes;
    analysis->time_ms = (mrs_get_time_ns() - root->start_time_ns) / 1'000'000;
}

void morris_analysis_free(morris_analysis *analysis)
{
    free(analysis);
}

static const pv_line *get_line(const morris_analysis *analysis, size_t rank)
{
    static const pv_line empty_line = {.result = {MORRIS_VALUE_UNKNOWN, MORRIS_DISTANCE_NONE}};
    return rank < morris_analysis_count(analysis) ? &analysis->lines[rank] : &empty_line;
}

size_t morris_analysis_count(const morris_analysis *analysis)
{
    return analysis ? analysis->line_count : 0;
}

morris_turn morris_analysis_turn(const morris_analysis *analysis, size_t rank)
{
    return get_line(analysis, rank)->turns[0];
}

morris_value morris_analysis_value(const morris_analysis *analysis, size_t rank)
{
    return get_line(analysis, rank)->result.value;
}

int32_t morris_analysis_distance(const morris_analysis *analysis, size_t rank)
{
    return get_line(analysis, rank)->result.distance;
}

int32_t morris_analysis_score(const morris_analysis *analysis, size_t rank)
{
    return get_line(analysis, rank)->score;
}

size_t morris_analysis_variation(const morris_analysis *analysis, size_t rank, morris_turn *turns,
                                 size_t capacity)
{
    const pv_line *line = get_line(analysis, rank);
    for (size_t i = 0; turns && i < line->turn_count && i < capacity; i++)
        turns[i] = line->turns[i];
    return line->turn_count;
}

uint32_t morris_analysis_depth(const morris_analysis *analysis)
{
    return analysis ? analysis->depth : 0;
}

uint64_t morris_analysis_nodes(const morris_analysis *analysis)
{
    return analysis ? analysis->nodes : 0;
}

uint64_t morris_analysis_time_ms(const morris_analysis *analysis)
{
    return analysis ? analysis->time_ms : 0;
}
