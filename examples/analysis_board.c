/* An analysis board: a tree of variations, and an engine that analyzes the current position on a
 * worker thread while the main thread waits for input.
 *
 *     analysis_board [GAME]
 *
 * Type a turn to play it; one that differs from the main line starts a variation. The commands are
 * back, next, promote, delete, comment TEXT, pgn and quit. */
#include <morris/morris.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One search. While it runs, the main thread uses only `stop` and `is_cancelled`. */
typedef struct search_job {
    morris_engine *engine;
    morris_game *game;
    morris_stop *stop;
    atomic_bool is_cancelled;
} search_job;

/* For calls whose failure is not the user's mistake. */
static void require_success(morris_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", morris_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* The worker thread. A graphical program would post the analysis to its event loop. */
static void *run_search(void *context)
{
    search_job *job = context;
    morris_analysis *analysis = nullptr; /* Stays null, with no candidates, if the game is over. */
    morris_engine_analyse(job->engine, job->game, nullptr, 3, job->stop, nullptr, nullptr,
                          &analysis, nullptr);
    for (size_t rank = 0; !job->is_cancelled && rank < morris_analysis_count(analysis); rank++) {
        morris_turn turns[6];
        size_t count = morris_analysis_variation(analysis, rank, turns, 6);
        printf("%+7d ", morris_analysis_score(analysis, rank));
        for (size_t i = 0; i < count && i < 6; i++) {
            char text[320];
            morris_turn_text(morris_game_rules(job->game), turns[i], text, sizeof text);
            printf(" %s", text);
        }
        putchar('\n');
    }
    morris_analysis_free(analysis);
    return nullptr;
}

static void print_node(const morris_record *record, morris_node node, const morris_game *game)
{
    static char text[16384];
    const morris_diagram_options options = {.struct_size = sizeof options, .show_last_turn = 1};
    morris_game_draw_diagram(game, &options, text, sizeof text);
    printf("\n%s\n", text);
    morris_node children[16];
    size_t count = morris_node_get_children(record, node, children, 16);
    for (size_t i = 0; i < count && i < 16; i++) {
        morris_node_format_turn(record, children[i], text, sizeof text);
        printf("%s: %s\n", i ? "variation" : "next", text);
    }
    if (morris_game_outcome_text(game, text, sizeof text))
        puts(text);
}

static void print_pgn(const morris_record *record)
{
    size_t size = morris_record_pgn(record, nullptr, 0) + 1;
    char *pgn = malloc(size);
    require_success(pgn ? MORRIS_OK : MORRIS_E_MEMORY);
    morris_record_pgn(record, pgn, size);
    fputs(pgn, stdout);
    free(pgn);
}

/* Executes `line` at `node`, and returns the node to show next. */
static morris_node execute_command(morris_record *record, morris_node node, const char *line)
{
    const morris_rules *rules = morris_game_rules(morris_record_game(record));
    morris_node parent = morris_node_get_parent(record, node), next = node;
    morris_turn turn = MORRIS_TURN_NONE;
    morris_error *error = nullptr;
    if (strcmp(line, "back") == 0)
        next = parent ? parent : node;
    else if (strcmp(line, "next") == 0)
        next = morris_node_get_children(record, node, &next, 1) ? next : node;
    else if (strcmp(line, "promote") == 0)
        require_success(morris_node_promote_variation(record, node));
    else if (strcmp(line, "delete") == 0)
        next = morris_node_delete_variation(record, node) == MORRIS_OK ? parent : node;
    else if (strncmp(line, "comment ", strlen("comment ")) == 0)
        require_success(morris_node_set_comment(record, node, line + strlen("comment ")));
    else if (strcmp(line, "pgn") == 0)
        print_pgn(record);
    else if (morris_turn_parse(rules, line, &turn, &error) ||
             morris_node_add_turn(record, node, turn, &next, &error))
        puts(morris_error_message(error));
    morris_error_free(error);
    return error ? node : next;
}

/* Shows `node` and analyzes it until the user enters a line. Returns false at the end of input. */
static bool analyze_until_input(morris_engine *engine, const morris_record *record,
                                morris_node node, char *line, int size)
{
    /* The job has its own game, so the record could be edited during the search. */
    search_job job = {.engine = engine};
    require_success(morris_node_create_game(record, node, &job.game));
    require_success(morris_stop_new(&job.stop));
    print_node(record, node, job.game);
    pthread_t thread;
    require_success(pthread_create(&thread, nullptr, run_search, &job) ? MORRIS_E_MEMORY
                                                                       : MORRIS_OK);
    bool has_line = fgets(line, size, stdin) != nullptr;
    if (has_line) {
        line[strcspn(line, "\r\n")] = '\0';
        job.is_cancelled = true;
        morris_stop_request(job.stop);
    }
    pthread_join(thread, nullptr);
    morris_stop_free(job.stop);
    morris_game_free(job.game);
    return has_line;
}

int main(int argc, char **argv)
{
    morris_rules *rules = nullptr;
    morris_game *game = nullptr;
    morris_record *record = nullptr;
    morris_engine *engine = nullptr;
    require_success(morris_rules_open(argc > 1 ? argv[1] : "morris", nullptr, &rules, nullptr));
    require_success(morris_game_new(rules, MORRIS_WHITE, &game));
    require_success(morris_record_new(game, &record));
    require_success(morris_engine_new(rules, nullptr, &engine, nullptr));

    char line[1024];
    morris_node node = MORRIS_NODE_ROOT;
    while (analyze_until_input(engine, record, node, line, sizeof line) &&
           strcmp(line, "quit") != 0)
        node = execute_command(record, node, line);

    morris_engine_free(engine);
    morris_record_free(record);
    morris_game_free(game);
    morris_rules_free(rules);
    return fflush(stdout) || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
