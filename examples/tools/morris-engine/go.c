/* go.c: turns the arguments of `go` into search options. */
#include "session.h"

#include <stdlib.h>
#include <strings.h>

/* The number of turns that the clock must last for if `movestogo` is absent. */
static constexpr int64_t DEFAULT_MOVES_TO_GO = 25;
static constexpr size_t MAX_TURN_STEPS = 8;

/* The keywords of `go`. Those before GO_SEARCHMOVES take a number. Black's clock keywords follow
 * White's, so that adding a morris_side selects one. */
typedef enum go_keyword : int {
    GO_WTIME,
    GO_BTIME,
    GO_WINC,
    GO_BINC,
    GO_MOVESTOGO,
    GO_MOVETIME,
    GO_NODES,
    GO_DEPTH,
    GO_MATE,
    GO_SEARCHMOVES,
    GO_INFINITE,
    GO_PONDER,
    GO_UNKNOWN
} go_keyword;

typedef struct go_arguments {
    bool is_present[GO_UNKNOWN];
    int64_t values[GO_SEARCHMOVES];
    /* The legal turns, reordered so that those that `searchmoves` selects come first. */
    morris_turn *turns;
    size_t turn_count, selected_count;
    bool has_search_moves; /* At least one token follows `searchmoves`. */
} go_arguments;

static go_keyword find_keyword(const char *token)
{
    static const char *const names[GO_UNKNOWN] = {"wtime",     "btime",       "winc",     "binc",
                                                  "movestogo", "movetime",    "nodes",    "depth",
                                                  "mate",      "searchmoves", "infinite", "ponder"};
    go_keyword keyword = GO_WTIME;
    while (keyword < GO_UNKNOWN && strcasecmp(token, names[keyword]) != 0)
        keyword++;
    return keyword;
}

/* Whether `turn` is `pattern` with zero or more further removals, in any order. */
static bool matches_turn(morris_turn pattern, morris_turn turn)
{
    morris_step pattern_steps[MAX_TURN_STEPS], steps[MAX_TURN_STEPS];
    size_t pattern_count = morris_turn_steps(pattern, pattern_steps, MAX_TURN_STEPS);
    size_t step_count = morris_turn_steps(turn, steps, MAX_TURN_STEPS), match_count = 0;
    for (size_t i = 0; i < pattern_count; i++)
        for (size_t j = 0; j < step_count; j++)
            match_count += pattern_steps[i] == steps[j];
    return match_count == pattern_count && morris_step_kind(pattern) == morris_step_kind(turn);
}

/* Selects the legal turns that match `pattern`. Returns false if there are none. */
static bool select_turns(go_arguments *go, morris_turn pattern)
{
    bool has_match = false;
    for (size_t i = 0; i < go->turn_count; i++) {
        morris_turn turn = go->turns[i];
        if (!matches_turn(pattern, turn))
            continue;
        has_match = true;
        if (i >= go->selected_count) {
            go->turns[i] = go->turns[go->selected_count];
            go->turns[go->selected_count++] = turn;
        }
    }
    return has_match;
}

/* The turn that `token` spells, or MORRIS_TURN_NONE. */
static morris_turn parse_turn(const uci_session *session, const char *token)
{
    morris_turn turn = MORRIS_TURN_NONE;
    return morris_turn_parse(session->rules, token, &turn, nullptr) ? MORRIS_TURN_NONE : turn;
}

/* Consumes the turns after `searchmoves`. Returns the token that follows them. */
static const char *parse_search_moves(uci_session *session, char **text, go_arguments *go)
{
    const char *token = uci_take_token(text);
    while (*token && find_keyword(token) == GO_UNKNOWN) {
        const char *first_token = token;
        morris_turn pattern = parse_turn(session, token);
        morris_kind kind = morris_step_kind(pattern);
        /* A removal may be a separate token after its move, as in `position`. */
        while (*(token = uci_take_token(text)) &&
               (kind == MORRIS_KIND_PLACE || kind == MORRIS_KIND_MOVE) && pattern &&
               morris_step_kind(parse_turn(session, token)) == MORRIS_KIND_REMOVE)
            pattern = morris_turn_append(pattern, parse_turn(session, token));
        go->has_search_moves = true;
        if (!select_turns(go, pattern))
            uci_report_error(session, "searchmoves: \"%.40s\" is not a legal turn", first_token);
    }
    return token;
}

/* No token is fatal, because the client waits for `bestmove` whatever it has sent. */
static void parse_arguments(uci_session *session, char *text, go_arguments *go)
{
    for (const char *token = uci_take_token(&text); *token;) {
        const char *name = token;
        go_keyword keyword = find_keyword(name);
        token = keyword == GO_SEARCHMOVES ? parse_search_moves(session, &text, go)
                                          : uci_take_token(&text);
        if (keyword == GO_UNKNOWN) {
            uci_report_ignored_token(session, name);
        } else if (keyword >= GO_SEARCHMOVES) {
            go->is_present[keyword] = true;
        } else if (uci_parse_number(token, &go->values[keyword])) {
            go->is_present[keyword] = true;
            token = uci_take_token(&text);
        } else {
            uci_report_error(session, "%s must be a number, not \"%.40s\"", name, token);
            token = find_keyword(token) == GO_UNKNOWN ? uci_take_token(&text) : token;
        }
    }
}

/* The smaller of `limit`, in which 0 means none, and `value` clamped to the range 1 to `max`. */
static uint64_t tighten_limit(uint64_t limit, int64_t value, uint64_t max)
{
    uint64_t clamped = value < 1 ? 1 : (uint64_t)value > max ? max : (uint64_t)value;
    return limit && limit < clamped ? limit : clamped;
}

static uint32_t tighten_limit_32(uint32_t limit, int64_t value)
{
    return (uint32_t)tighten_limit(limit, value, INT32_MAX);
}

/* The milliseconds to spend on this turn. Clients do send clocks that have run below zero. */
static uint32_t allocate_time_ms(const go_arguments *go, morris_side side)
{
    int64_t remaining_ms = go->values[GO_WTIME + side], increment_ms = go->values[GO_WINC + side];
    int64_t turn_count =
        go->values[GO_MOVESTOGO] > 0 ? go->values[GO_MOVESTOGO] : DEFAULT_MOVES_TO_GO;
    return tighten_limit_32(tighten_limit_32(0, remaining_ms / 2),
                            remaining_ms / turn_count + increment_ms * 3 / 4);
}

static morris_search_options make_search_options(const uci_session *session, const go_arguments *go)
{
    morris_search_options options = {.struct_size = sizeof options,
                                     .level = session->level,
                                     .seed = session->seed,
                                     .root_turns = go->turns,
                                     .root_turn_count = go->selected_count};
    morris_side side = morris_game_side(session->game);
    bool is_forced = go->turn_count == 1 || go->selected_count == 1;
    if (go->is_present[GO_WTIME + side])
        options.time_ms = is_forced ? 1 : allocate_time_ms(go, side);
    if (go->is_present[GO_MOVETIME])
        options.time_ms = tighten_limit_32(options.time_ms, go->values[GO_MOVETIME]);
    if (go->is_present[GO_MATE])
        options.depth = tighten_limit_32(0, 2 * go->values[GO_MATE]);
    if (go->is_present[GO_DEPTH])
        options.depth = tighten_limit_32(options.depth, go->values[GO_DEPTH]);
    /* With no limit at all, `nodes` stays 0 and selects the library's default. */
    if (go->is_present[GO_INFINITE] || options.time_ms || options.depth ||
        session->max_nodes != UINT64_MAX)
        options.nodes = session->max_nodes;
    if (go->is_present[GO_NODES])
        options.nodes = tighten_limit(0, go->values[GO_NODES], session->max_nodes);
    return options;
}

void uci_execute_go(uci_session *session, char *arguments)
{
    session->current_go++;
    go_arguments go = {.turn_count = morris_game_legal_turns(session->game, nullptr, 0)};
    go.turns = calloc(go.turn_count + 1, sizeof *go.turns);
    go.turn_count = go.turns ? morris_game_legal_turns(session->game, go.turns, go.turn_count) : 0;
    parse_arguments(session, arguments, &go);

    if (!session->game)
        uci_report_error(session, "there is no position: the last one was rejected");
    else if (!go.turns)
        uci_report_error(session, "out of memory");
    else if (!go.turn_count)
        uci_report_error(session, "the game is over");
    uci_search_request request = {.has_turns =
                                      go.has_search_moves ? go.selected_count : go.turn_count,
                                  .is_infinite = go.is_present[GO_INFINITE],
                                  .is_ponder = go.is_present[GO_PONDER]};
    if (request.has_turns)
        request.options = make_search_options(session, &go);
    uci_run_search(session, &request);
    free(go.turns);
}
