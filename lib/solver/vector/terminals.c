/* terminals.c: winning lines, full boards and blocked sides, as truth tables. */
#include "solver/vector/terminals.h"

#include "solver/vector/move_conditions.h"

/* The state of mrs_find_blocked(), which starts with every position blocked and clears those
 * that have a move. A variable is 0 for a man of the side to move. */
typedef struct blocked_search {
    mrs_rule_context rule_context;
    uint64_t occupancy;
    size_t vector_count;
    mrs_vec *blocked, *scratch;
    uint32_t mobile_men; /* The variables of the men that have a move which no ban can match. */
    bool can_place;      /* There is a placing that no ban can match. */
} blocked_search;

/* Clears the positions in which the move from `from` (MRS_NO_POINT for a placing) to `to` is
 * legal, within the plane `mask` unless it is null. A move that is always legal is only
 * recorded, so that all such moves cost one pass at the end. */
static void clear_if_legal(blocked_search *search, unsigned from, unsigned to, const mrs_vec *mask)
{
    const morris_rules *rules = search->rule_context.rules;
    uint64_t after = mrs_apply_transition(
        search->occupancy, (mrs_transition){.from = (uint8_t)from, .to = (uint8_t)to});
    uint32_t man = from == MRS_NO_POINT ? 0 : 1U << mrs_get_point_variable(search->occupancy, from);
    bool may_be_banned = false;
    for (uint32_t i = 0; i < rules->ban_count; i++)
        may_be_banned |= mrs_can_ban_match(&search->rule_context, &rules->bans[i], from, to, after);
    if (!may_be_banned && !mask) {
        search->mobile_men |= man;
        search->can_place |= !man;
        return;
    }
    mrs_fill_plane(search->scratch, search->vector_count, false);
    mrs_set_cube(search->scratch, search->vector_count, mrs_make_cube(man, false));
    for (const mrs_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++)
        if (mrs_can_ban_match(&search->rule_context, ban, from, to, after))
            mrs_clear_cube(
                search->scratch, search->vector_count,
                mrs_make_cube((uint32_t)mrs_extract_bits(ban->holding, search->occupancy), false));
    for (size_t i = 0; i < search->vector_count; i++)
        search->blocked[i] &= ~(mask ? search->scratch[i] & mask[i] : search->scratch[i]);
}

/* Clears the positions that have a legal flight. Without bans a flying side always has one,
 * since it has a man and a point is empty. `flying` is a scratch plane. */
static void clear_if_flight_legal(blocked_search *search, const mrs_layer *layer, mrs_vec *flying)
{
    const morris_rules *rules = search->rule_context.rules;
    mrs_fill_by_material(flying, layer->men, layer->flying_mask);
    if (rules->ban_count == 0) {
        for (size_t i = 0; i < search->vector_count; i++)
            search->blocked[i] &= ~flying[i];
        return;
    }
    for (uint64_t men = search->occupancy; men;) {
        unsigned from = mrs_pop_lsb(&men);
        for (uint64_t destinations = rules->board & ~search->occupancy; destinations;)
            clear_if_legal(search, from, mrs_pop_lsb(&destinations), flying);
    }
}

void mrs_find_blocked(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                      uint64_t occupancy, mrs_vec *blocked)
{
    blocked_search search = {.rule_context = mrs_make_rule_context(job, layer, true),
                             .occupancy = occupancy,
                             .vector_count = mrs_count_vectors(layer->men),
                             .blocked = blocked,
                             .scratch = mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_1)};
    mrs_fill_plane(blocked, search.vector_count, true);
    for (uint64_t destinations = layer->after_placement ? job->rules->board & ~occupancy : 0;
         destinations && !search.can_place;)
        clear_if_legal(&search, MRS_NO_POINT, mrs_pop_lsb(&destinations), nullptr);
    if (search.can_place) {
        mrs_fill_plane(blocked, search.vector_count, false);
        return;
    }
    search.rule_context = mrs_make_rule_context(job, layer, false);
    for (uint64_t men = layer->can_move ? occupancy : 0; men;) {
        unsigned from = mrs_pop_lsb(&men);
        for (uint64_t destinations = job->rules->neighbors[from] & ~occupancy; destinations;)
            clear_if_legal(&search, from, mrs_pop_lsb(&destinations), nullptr);
    }
    if (layer->flying_mask)
        clear_if_flight_legal(&search, layer,
                              mrs_get_scratch_plane(workspace, MRS_SCRATCH_COFACTOR));
    /* A position stays blocked only if every mobile man is the opponent's. */
    mrs_cube no_mobile_man = mrs_make_cube(search.mobile_men, true);
    for (size_t i = 0; i < search.vector_count; i++)
        blocked[i] &= no_mobile_man.lanes & mrs_splat_bool(!(no_mobile_man.high & ~i));
}

void mrs_find_complete_lines(const mrs_job *job, const mrs_layer *layer, uint64_t occupancy,
                             bool mover, mrs_vec *has_line)
{
    const mrs_lines *lines = &job->rules->lines_of[layer->key.side ^ !mover];
    for (uint32_t i = 0; i < lines->count; i++)
        if (!(lines->points[i] & ~occupancy))
            mrs_set_cube(
                has_line, mrs_count_vectors(layer->men),
                mrs_make_cube((uint32_t)mrs_extract_bits(lines->points[i], occupancy), !mover));
}

/* Writes `score` to the positions of the plane `mask`, in the occupancy with this `index`. */
static void set_scores(const mrs_job *job, const mrs_layer *layer, size_t index,
                       const mrs_vec *mask, uint32_t score)
{
    const mrs_truth_tables *table = &mrs_get_cached_layer(job, layer)->scores;
    for (size_t i = 0; i < mrs_count_vectors(layer->men); i++)
        if (mrs_is_nonzero(mask[i]))
            mrs_set_score(mrs_get_planes(table, index) + i, mrs_get_plane_stride(table),
                          job->plane_count, mask[i], score);
}

/* Scores the `blocked` positions of a layer with first_plies bans in force. Their pass leads to
 * a solved layer, with the same occupancy and swapped colors. If the opponent is blocked there
 * too, the game is drawn. */
static void score_passes(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                         size_t index, const mrs_vec *blocked)
{
    const mrs_truth_tables *table = &mrs_get_cached_layer(job, layer)->scores;
    const mrs_truth_tables *next = &mrs_get_cached_layer(job, layer->after_move)->scores;
    size_t vector_count = mrs_count_vectors(layer->men);
    for (size_t plane = 0; plane < job->plane_count; plane++) {
        mrs_vec *scores = mrs_get_planes(table, index) + plane * mrs_get_plane_stride(table);
        const mrs_vec *after = mrs_get_planes(next, index) + plane * mrs_get_plane_stride(next);
        for (size_t i = 0; i < vector_count; i++)
            scores[i] |= blocked[i] & mrs_reverse_vector(after[vector_count - 1 - i]);
    }
    mrs_vec *both_blocked = mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_2);
    mrs_find_blocked(job, workspace, layer->after_move, job->occupancies[layer->men]->points[index],
                     both_blocked);
    mrs_swap_colors(both_blocked, vector_count);
    for (size_t i = 0; i < vector_count; i++)
        both_blocked[i] &= blocked[i];
    set_scores(job, layer, index, both_blocked, mrs_get_draw_score(job->plane_count));
}

void mrs_score_terminals(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                         size_t index, mrs_vec *lost)
{
    const morris_rules *rules = job->rules;
    const mrs_truth_tables *table = &mrs_get_cached_layer(job, layer)->scores;
    uint64_t occupancy = job->occupancies[layer->men]->points[index];
    size_t vector_count = mrs_count_vectors(layer->men);
    for (size_t plane = 0; plane < job->plane_count; plane++)
        mrs_swap_colors(mrs_get_planes(table, index) + plane * mrs_get_plane_stride(table),
                        vector_count);

    /* A side that loses by being blocked already has score 0, since it has no move. */
    bool draws = rules->options.blocked == MRS_BLOCKED_DRAW ||
                 (occupancy == rules->board && mrs_is_full_board_draw(rules));
    if (draws || (layer->can_pass && layer->key.ban_plies)) {
        mrs_vec *blocked = mrs_get_scratch_plane(workspace, MRS_SCRATCH_MASK);
        mrs_find_blocked(job, workspace, layer, occupancy, blocked);
        if (draws)
            set_scores(job, layer, index, blocked, mrs_get_draw_score(job->plane_count));
        else
            score_passes(job, workspace, layer, index, blocked);
    }

    /* A position in which the side to move has a line cannot arise. It is stored as a loss. */
    mrs_fill_plane(lost, vector_count, false);
    if (mrs_do_lines_win(rules)) {
        mrs_find_complete_lines(job, layer, occupancy, false, lost);
        mrs_find_complete_lines(job, layer, occupancy, true, lost);
        set_scores(job, layer, index, lost, 0);
    }
}

/* Complementing the bits turns a loss in 2k into a win in 2k + 1. A draw or a win, whose top bit
 * is set, also needs 1 added, which `carry` ripples through the planes. */
void mrs_back_up_scores(const mrs_job *job, const mrs_layer *layer, size_t index,
                        const mrs_vec *valid)
{
    const mrs_truth_tables *table = &mrs_get_cached_layer(job, layer)->scores;
    size_t stride = mrs_get_plane_stride(table);
    unsigned planes = job->plane_count;
    mrs_vec *scores = mrs_get_planes(table, index);
    for (size_t i = 0; i < mrs_count_vectors(layer->men); i++, scores++) {
        mrs_vec carry = scores[(planes - 1) * stride];
        if (planes == MRS_VALUE_PLANE_COUNT) {
            scores[stride] = ~scores[0] & valid[i];
            scores[0] = ~carry & valid[i];
            continue;
        }
        for (size_t plane = 0; plane < planes; plane++) {
            mrs_vec negated = ~scores[plane * stride];
            scores[plane * stride] = (negated ^ carry) & valid[i];
            carry &= negated;
        }
    }
}
