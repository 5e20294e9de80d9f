/* bind_engine.c: <morris/engine.h> and <morris/review.h>. */
#include "callbacks.h"
#include "function.h"
#include "search_options.h"

FUNCTION("None", stop_new, TARGET(stop, target))
{
    RETURN_NEW(stop, target, nullptr, morris_stop_new(&out));
}

BIND(VOID, stop_request, STOP(stop))

FUNCTION("None", engine_new, TARGET(engine, target), RULES(rules), LIMIT32(hash_mib), FLAG(solve),
         FLAG(general_evaluation))
{
    const morris_engine_options options = {.struct_size = sizeof options,
                                           .hash_mib = hash_mib,
                                           .no_solving = !solve,
                                           .general_evaluation = general_evaluation};
    RETURN_NEW(engine, target, rules,
               WITHOUT_GIL(morris_engine_new(rules, &options, &out, &frame->error)));
}

BIND(ERROR, engine_set_tables, ENGINE(engine), OPTIONAL(TABLES(tables)))

/* Builds (candidates, depth, nodes, time_ms) from the morris_analysis in `data`. A candidate is
 * (turn, score, value, distance, variation). */
static PyObject *build_analysis(call_frame *frame, const void *data)
{
    const morris_analysis *analysis = data;
    PyObject *candidates = PyList_New(0);
    for (size_t rank = 0; candidates && rank < morris_analysis_count(analysis); rank++) {
        const size_t length = FILL_SCRATCH(morris_turn, morris_analysis_variation, analysis, rank);
        append_item(
            frame, &candidates,
            TUPLE((build_turn(frame, morris_analysis_turn(analysis, rank))),
                  (morris_analysis_score(analysis, rank)), (morris_analysis_value(analysis, rank)),
                  (morris_analysis_distance(analysis, rank)), (build_turns(frame, length))));
    }
    return TUPLE((candidates), (morris_analysis_depth(analysis)), (morris_analysis_nodes(analysis)),
                 (morris_analysis_time_ms(analysis)));
}

static bool report_analysis(void *context, const morris_analysis *analysis)
{
    return run_progress_callback(context, build_analysis, analysis);
}

/* `candidates` is None for all. `progress` receives the items of the result as its arguments. */
FUNCTION("tuple[list[tuple[Turn, int, int, int, Turns]], int, int, int]", engine_analyse,
         GAME_COPY(game), ENGINE(engine), TURN_TUPLE(turns),
         OPTIONAL(RANGE(size_t, candidates, 1, SIZE_MAX)), OPTIONAL(STOP(stop)), CALLBACK(progress),
         SEARCH_PARAMETERS)
{
    morris_search_options options = SEARCH_OPTIONS;
    options.root_turns = turns.values;
    options.root_turn_count = turns.count;
    morris_analysis *analysis = nullptr;
    const morris_status status = WITHOUT_GIL(
        morris_engine_analyse(engine, game, &options, candidates ? candidates : SIZE_MAX, stop,
                              report_analysis, progress, &analysis, &frame->error));
    PyObject *result = check_status(frame, status) ? build_analysis(frame, analysis) : nullptr;
    morris_analysis_free(analysis);
    return result;
}

/* Initializes `target` with a reviewed copy of `record`. */
FUNCTION("None", record_review, TARGET(record, target), RECORD(record), ENGINE(engine),
         FLAG(evaluations), CALLBACK(progress), SEARCH_PARAMETERS)
{
    morris_record *copy = nullptr;
    morris_status status = morris_record_copy(record, &copy);
    if (status == MORRIS_OK)
        status = WITHOUT_GIL((evaluations ? morris_record_evaluate_turns : morris_record_review)(
            copy, engine, &SEARCH_OPTIONS, report_progress, progress, &frame->error));
    return return_adopted(frame, status, target, copy, morris_game_rules(morris_record_game(copy)));
}
