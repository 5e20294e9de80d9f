/* review.c: analyzes each turn of a record's main line, and annotates the record. */
#include "base/sized_struct.h"
#include "record/annotation.h"
#include "review/annotation.h"

#include <morris/node.h>

#include <string.h>

constexpr size_t COMMENT_SIZE = 1024;

typedef struct review {
    morris_record *record; /* A copy, so that a failure leaves the caller's record unchanged. */
    morris_game *game;     /* The position before turn `turn_index`. */
    morris_engine *engine;
    morris_search_options options;
    morris_progress_fn progress;
    void *context;
    bool stores_evaluations;
    size_t turn_index, turn_count;
    bool is_cancelled;
} review;

/* Reports progress. The signature is that of morris_analysis_fn. */
static bool should_continue(void *context, const morris_analysis *)
{
    review *self = context;
    if (self->progress && !self->is_cancelled)
        self->is_cancelled = !self->progress(self->context, self->turn_index, self->turn_count);
    return !self->is_cancelled;
}

static mrs_move_evaluation get_evaluation(const morris_analysis *analysis, size_t rank)
{
    return (mrs_move_evaluation){.turn = morris_analysis_turn(analysis, rank),
                                 .value = morris_analysis_value(analysis, rank),
                                 .distance = morris_analysis_distance(analysis, rank),
                                 .score = morris_analysis_score(analysis, rank)};
}

/* Adds the message for the `status` of a change to a comment. */
[[nodiscard]] static morris_status check_comment_status(const review *self, morris_status status,
                                                        morris_error **error)
{
    if (status == MORRIS_E_LIMIT)
        return mrs_fail(error, MORRIS_E_LIMIT, "a comment at turn %zu would exceed 16 MiB",
                        self->turn_index + 1);
    return status ? mrs_fail_memory(error) : MORRIS_OK;
}

/* Stores `score`, which is for the side to move, on the node of self->game. */
[[nodiscard]] static morris_status store_score(review *self, int32_t score, morris_error **error)
{
    if (!self->stores_evaluations)
        return MORRIS_OK;
    morris_node node = morris_record_get_node(self->record, self->turn_index);
    int32_t white_score = morris_game_side(self->game) == MORRIS_WHITE ? score : -score;
    return check_comment_status(self, morris_node_set_evaluation(self->record, node, white_score),
                                error);
}

/* Does nothing if the node has `comment` already, so that a second review changes nothing. */
[[nodiscard]] static morris_status annotate_node(morris_record *record, morris_node node,
                                                 morris_mark mark, mrs_string_writer *comment)
{
    mrs_annotation *annotation = mrs_ensure_annotation(record, node);
    if (!annotation)
        return MORRIS_E_MEMORY;
    if (strstr(mrs_get_text(&annotation->comment), comment->buffer))
        return MORRIS_OK;
    if (annotation->mark && annotation->mark != mark)
        mrs_append_format(comment, " It was marked %s", morris_mark_text(annotation->mark));
    annotation->mark = mark;
    return mrs_append_separated_text(&annotation->comment, comment->buffer, comment->length);
}

/* Annotates the turn that leads to `node`, given an `analysis` of all the legal turns. */
[[nodiscard]] static morris_status
annotate_turn(review *self, morris_node node, const morris_analysis *analysis, morris_error **error)
{
    mrs_move_evaluation best = get_evaluation(analysis, 0), played = best;
    MRS_TRY(store_score(self, best.score, error));
    morris_turn turn =
        morris_game_normalize_turn(self->game, morris_node_get_turn(self->record, node));
    for (size_t rank = 1; rank < morris_analysis_count(analysis); rank++)
        if (morris_analysis_turn(analysis, rank) == turn)
            played = get_evaluation(analysis, rank);
    morris_mark mark = mrs_choose_mark(&played, &best);
    if (!mark)
        return MORRIS_OK;
    char buffer[COMMENT_SIZE];
    mrs_string_writer comment = mrs_make_string_writer(buffer, sizeof buffer);
    mrs_write_review_comment(&comment, morris_game_rules(self->game), &played, &best);
    return check_comment_status(self, annotate_node(self->record, node, mark, &comment), error);
}

/* One search scores all the turns, so that the played and the best have the same depth. */
[[nodiscard]] static morris_status review_next_turn(review *self, morris_error **error)
{
    morris_node node = morris_record_get_node(self->record, self->turn_index + 1);
    morris_analysis *analysis = nullptr;
    MRS_TRY(morris_engine_analyse(self->engine, self->game, &self->options, SIZE_MAX, nullptr,
                                  should_continue, self, &analysis, error));
    morris_status status = annotate_turn(self, node, analysis, error);
    morris_analysis_free(analysis);
    MRS_TRY(status);
    if (morris_game_play_turn(self->game, morris_node_get_turn(self->record, node)))
        return mrs_fail_memory(error);
    self->turn_index++;
    return MORRIS_OK;
}

/* self->game has no resignation or agreement, so the last position of such a game is evaluated as
 * if play continued. */
[[nodiscard]] static morris_status evaluate_last_position(review *self, morris_error **error)
{
    if (morris_game_outcome(self->game)) {
        morris_side winner = morris_game_winner(self->game);
        int32_t score =
            winner == morris_game_side(self->game) ? MORRIS_SCORE_WIN : -MORRIS_SCORE_WIN;
        return store_score(self, winner == MORRIS_SIDE_NONE ? 0 : score, error);
    }
    morris_analysis *analysis = nullptr;
    MRS_TRY(morris_engine_analyse(self->engine, self->game, &self->options, 1, nullptr,
                                  should_continue, self, &analysis, error));
    int32_t score = morris_analysis_score(analysis, 0);
    morris_analysis_free(analysis);
    return store_score(self, score, error);
}

/* The caller releases self->record and self->game. */
[[nodiscard]] static morris_status run_review(review *self, morris_record *record,
                                              const morris_search_options *options,
                                              morris_error **error)
{
    MRS_TRY(mrs_read_sized_struct(options, &self->options, sizeof self->options, error));
    self->options.struct_size = sizeof self->options;
    self->options.root_turn_count = 0;
    if (morris_record_copy(record, &self->record) ||
        morris_node_create_game(record, MORRIS_NODE_ROOT, &self->game))
        return mrs_fail_memory(error);
    /* An unfinished last turn is not reviewed. */
    self->turn_count = morris_game_played_turns(morris_record_game(record), nullptr, 0);
    while (should_continue(self, nullptr) && self->turn_index < self->turn_count)
        MRS_TRY(review_next_turn(self, error));
    if (self->stores_evaluations && !self->is_cancelled)
        MRS_TRY(evaluate_last_position(self, error));
    if (self->is_cancelled)
        return mrs_fail(error, MORRIS_E_CANCELLED, "the review was cancelled");
    mrs_swap_annotations(record, self->record);
    return MORRIS_OK;
}

[[nodiscard]] static morris_status review_record(review self, morris_record *record,
                                                 const morris_search_options *options,
                                                 morris_error **error)
{
    morris_status status = run_review(&self, record, options, error);
    morris_game_free(self.game);
    morris_record_free(self.record);
    return status;
}

morris_status morris_record_review(morris_record *record, morris_engine *engine,
                                   const morris_search_options *options,
                                   morris_progress_fn progress, void *context, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, record);
    MRS_REQUIRE_NON_NULL(error, engine);
    return review_record((review){.engine = engine, .progress = progress, .context = context},
                         record, options, error);
}

morris_status morris_record_evaluate_turns(morris_record *record, morris_engine *engine,
                                           const morris_search_options *options,
                                           morris_progress_fn progress, void *context,
                                           morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, record);
    MRS_REQUIRE_NON_NULL(error, engine);
    review self = {
        .engine = engine, .progress = progress, .context = context, .stores_evaluations = true};
    return review_record(self, record, options, error);
}
