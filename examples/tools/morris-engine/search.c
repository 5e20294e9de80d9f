/* search.c: runs one search on its own thread, reports its progress, and sends `bestmove`. */
#include "session.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

static constexpr size_t LINE_SIZE = 4096;
static constexpr size_t TURN_TEXT_SIZE = 320; /* Nine 31-byte point names and their separators. */
static constexpr size_t MAX_PV_LENGTH = 64;

typedef struct search_state {
    uci_session *session;
    morris_search_options options;
    morris_stop *stop;
    uint32_t reported_depth;
    uint64_t reported_nodes;
    morris_turn best_turns[2]; /* The best turn and the expected reply, or MORRIS_TURN_NONE. */
    bool is_finished;          /* Guarded by the session's control mutex. */
} search_state;

static void format_score(const morris_analysis *analysis, size_t rank, char *buffer, size_t size)
{
    static const char *const wdl_fields[] = {[MORRIS_VALUE_UNKNOWN] = "",
                                             [MORRIS_VALUE_WIN] = " wdl 1000 0 0",
                                             [MORRIS_VALUE_DRAW] = " wdl 0 1000 0",
                                             [MORRIS_VALUE_LOSS] = " wdl 0 0 1000"};
    morris_value value = morris_analysis_value(analysis, rank);
    value = value <= MORRIS_VALUE_LOSS ? value : MORRIS_VALUE_UNKNOWN;
    int distance = morris_analysis_distance(analysis, rank), move_count = (distance + 1) / 2;
    if (value != MORRIS_VALUE_UNKNOWN && distance != MORRIS_DISTANCE_NONE)
        snprintf(buffer, size, "mate %d%s", value == MORRIS_VALUE_WIN ? move_count : -move_count,
                 wdl_fields[value]);
    else
        snprintf(buffer, size, "cp %d%s", morris_analysis_score(analysis, rank), wdl_fields[value]);
}

static void send_info(uci_session *session, const morris_analysis *analysis, size_t rank)
{
    char line[LINE_SIZE], score[64];
    uint64_t nodes = morris_analysis_nodes(analysis), time_ms = morris_analysis_time_ms(analysis);
    format_score(analysis, rank, score, sizeof score);
    size_t length = (size_t)snprintf(line, sizeof line,
                                     "info depth %u multipv %zu score %s nodes %" PRIu64
                                     " nps %" PRIu64 " time %" PRIu64 " pv",
                                     morris_analysis_depth(analysis), rank + 1, score, nodes,
                                     nodes * 1000 / (time_ms ? time_ms : 1), time_ms);
    morris_turn pv[MAX_PV_LENGTH];
    size_t pv_length = morris_analysis_variation(analysis, rank, pv, MAX_PV_LENGTH);
    for (size_t i = 0; i < pv_length && i < MAX_PV_LENGTH && length + TURN_TEXT_SIZE < sizeof line;
         i++) {
        line[length++] = ' ';
        length += morris_turn_text(session->rules, pv[i], line + length, sizeof line - length);
    }
    uci_send_line(session, line);
}

static void send_analysis(search_state *search, const morris_analysis *analysis)
{
    for (size_t rank = 0; rank < morris_analysis_count(analysis); rank++)
        send_info(search->session, analysis, rank);
    search->reported_depth = morris_analysis_depth(analysis);
    search->reported_nodes = morris_analysis_nodes(analysis);
}

static bool report_progress(void *context, const morris_analysis *analysis)
{
    search_state *search = context;
    if (morris_analysis_depth(analysis) > search->reported_depth)
        send_analysis(search, analysis);
    return true;
}

static morris_status analyze_game(search_state *search)
{
    uci_session *session = search->session;
    morris_analysis *analysis = nullptr;
    morris_error *error = nullptr;
    morris_status status = morris_engine_analyse(session->engine, session->game, &search->options,
                                                 session->multi_pv_count, search->stop,
                                                 report_progress, search, &analysis, &error);
    if (!uci_check_status(session, status, &error))
        return status;
    if (!search->reported_depth || morris_analysis_nodes(analysis) > search->reported_nodes)
        send_analysis(search, analysis);
    if (morris_analysis_variation(analysis, 0, search->best_turns, 2) < 2)
        search->best_turns[1] = MORRIS_TURN_NONE;
    morris_analysis_free(analysis);
    return MORRIS_OK;
}

static void *run_search_thread(void *context)
{
    search_state *search = context;
    uci_session *session = search->session;
    uci_control *control = &session->control;
    morris_status status = analyze_game(search);
    if (status == MORRIS_E_CORRUPT || status == MORRIS_E_IO) {
        /* The damaged block has been reported. Later searches may not need it. */
        morris_engine_set_tables(session->engine, nullptr, nullptr);
        search->reported_depth = 0;
        analyze_game(search);
        morris_engine_set_tables(session->engine, session->tables, nullptr);
    }
    pthread_mutex_lock(&control->mutex);
    search->is_finished = true;
    pthread_cond_broadcast(&control->changed);
    pthread_mutex_unlock(&control->mutex);
    return nullptr;
}

static struct timespec get_deadline(uint32_t timeout_ms)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC); /* The clock of pthread_cond_timedwait(). */
    int64_t nanoseconds = now.tv_nsec + (int64_t)timeout_ms * 1'000'000;
    return (struct timespec){.tv_sec = now.tv_sec + (time_t)(nanoseconds / 1'000'000'000),
                             .tv_nsec = (long)(nanoseconds % 1'000'000'000)};
}

/* Waits until the search has finished and the protocol allows `bestmove`. It forwards `stop`, and
 * enforces a ponder search's time limit: that counts from `go`, but applies only after
 * `ponderhit`. */
static void supervise_search(search_state *search, const uci_search_request *request)
{
    uci_control *control = &search->session->control;
    const uint64_t go_number = search->session->current_go;
    const struct timespec deadline = get_deadline(request->options.time_ms);
    bool has_deadline = request->is_ponder && request->options.time_ms;

    pthread_mutex_lock(&control->mutex);
    control->running_go = go_number;
    pthread_cond_broadcast(&control->changed);
    for (;;) {
        bool is_pondering = request->is_ponder && go_number > control->last_ponderhit_go;
        bool must_wait = request->is_infinite || is_pondering;
        if (go_number <= control->last_stopped_go || (must_wait && control->has_input_ended)) {
            morris_stop_request(search->stop);
            must_wait = false;
        }
        if (search->is_finished && !must_wait)
            break;
        if (is_pondering || !has_deadline) {
            pthread_cond_wait(&control->changed, &control->mutex);
        } else if (pthread_cond_timedwait(&control->changed, &control->mutex, &deadline)) {
            morris_stop_request(search->stop);
            has_deadline = false;
        }
    }
    control->running_go = 0;
    pthread_mutex_unlock(&control->mutex);
}

static void send_best_move(const search_state *search)
{
    uci_session *session = search->session;
    char best[TURN_TEXT_SIZE] = "(none)", reply[TURN_TEXT_SIZE] = "", line[LINE_SIZE];
    if (search->best_turns[0])
        morris_turn_text(session->rules, search->best_turns[0], best, sizeof best);
    if (search->best_turns[1] && session->is_ponder_enabled)
        morris_turn_text(session->rules, search->best_turns[1], reply, sizeof reply);
    snprintf(line, sizeof line, "bestmove %s%s%s", best, *reply ? " ponder " : "", reply);
    uci_send_line(session, line);
}

void uci_run_search(uci_session *session, const uci_search_request *request)
{
    search_state search = {.session = session, .options = request->options};
    if (request->is_ponder)
        search.options.time_ms = 0;
    /* If the search cannot run, any permitted turn is better than forfeiting the game. */
    if (request->has_turns)
        search.best_turns[0] = request->options.root_turns[0];

    pthread_t thread;
    bool has_thread = request->has_turns && morris_stop_new(&search.stop) == MORRIS_OK &&
                      pthread_create(&thread, nullptr, run_search_thread, &search) == 0;
    if (!has_thread) {
        search.is_finished = true;
        if (request->has_turns)
            uci_report_error(session, "cannot start the search thread");
    }
    supervise_search(&search, request);
    if (has_thread)
        pthread_join(thread, nullptr);
    morris_stop_free(search.stop);
    send_best_move(&search);
}
