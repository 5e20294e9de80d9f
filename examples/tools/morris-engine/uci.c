/* uci.c: the session's lifetime, the command queue, and the commands that bypass it. */
#include "session.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef void (*command_fn)(uci_session *session, char *arguments);

struct uci_command {
    uci_command *next;
    command_fn execute;
    char *arguments; /* Points into `line`. */
    char line[];
};

static void *run_command_thread(void *context)
{
    uci_session *session = context;
    uci_control *control = &session->control;
    pthread_mutex_lock(&control->mutex);
    while (control->queue_head || !control->should_exit) {
        uci_command *command = control->queue_head;
        if (!command) {
            pthread_cond_wait(&control->changed, &control->mutex);
            continue;
        }
        pthread_mutex_unlock(&control->mutex);
        command->execute(session, command->arguments);
        pthread_mutex_lock(&control->mutex);
        control->queue_head = command->next;
        free(command);
        pthread_cond_broadcast(&control->changed);
    }
    pthread_mutex_unlock(&control->mutex);
    return nullptr;
}

/* Takes ownership of `command`. */
static void enqueue_command(uci_control *control, uci_command *command)
{
    pthread_mutex_lock(&control->mutex);
    *(control->queue_head ? &control->queue_tail->next : &control->queue_head) = command;
    control->queue_tail = command;
    control->last_received_go += command->execute == uci_execute_go;
    pthread_cond_broadcast(&control->changed);
    pthread_mutex_unlock(&control->mutex);
}

/* Sets `*last_go`, a field of `control`, so that it covers every `go` received so far. */
static void signal_searches(uci_control *control, uint64_t *last_go)
{
    pthread_mutex_lock(&control->mutex);
    *last_go = control->last_received_go;
    pthread_cond_broadcast(&control->changed);
    pthread_mutex_unlock(&control->mutex);
}

/* Waits until the queue is empty or is blocked by a search that has not been stopped. The wait is
 * short, and makes a reply follow the output of all earlier commands that can finish now. */
static void wait_until_ready(uci_control *control)
{
    pthread_mutex_lock(&control->mutex);
    while (control->queue_head && control->running_go <= control->last_stopped_go)
        pthread_cond_wait(&control->changed, &control->mutex);
    pthread_mutex_unlock(&control->mutex);
}

static void send_identification(uci_session *session, char *)
{
    char line[64];
    snprintf(line, sizeof line, "id name libmorris %s", morris_version());
    wait_until_ready(&session->control);
    uci_send_line(session, line);
    uci_send_line(session, "id author the libmorris project");
    uci_send_options(session);
    uci_send_line(session, "uciok");
}

static void send_readyok(uci_session *session, char *)
{
    wait_until_ready(&session->control);
    uci_send_line(session, "readyok");
}

static void stop_searches(uci_session *session, char *)
{
    signal_searches(&session->control, &session->control.last_stopped_go);
}

static void confirm_ponder_move(uci_session *session, char *)
{
    signal_searches(&session->control, &session->control.last_ponderhit_go);
}

static void ignore_command(uci_session *, char *)
{
}

static const struct command_type {
    const char *name;
    command_fn execute;
    bool is_queued;
} command_types[] = {{"uci", send_identification, false},
                     {"isready", send_readyok, false},
                     {"stop", stop_searches, false},
                     {"quit", stop_searches, false},
                     {"ponderhit", confirm_ponder_move, false},
                     {"debug", ignore_command, false},
                     {"register", ignore_command, false},
                     {"setoption", uci_set_option, true},
                     {"ucinewgame", uci_start_new_game, true},
                     {"position", uci_set_position, true},
                     {"go", uci_execute_go, true}};

/* Consumes `*text` through the first token that names a command; the protocol requires unknown
 * tokens before it to be skipped. Returns null if there is no such token. */
static const struct command_type *take_command_type(uci_session *session, char **text)
{
    const char *first_token = uci_take_token(text);
    for (const char *token = first_token; *token; token = uci_take_token(text)) {
        for (size_t i = 0; i < sizeof command_types / sizeof *command_types; i++) {
            if (strcasecmp(token, command_types[i].name) != 0)
                continue;
            if (token != first_token)
                uci_report_ignored_token(session, first_token);
            return &command_types[i];
        }
    }
    if (*first_token)
        uci_report_error(session, "unknown command \"%.40s\"", first_token);
    return nullptr;
}

bool uci_handle_line(uci_session *session, const char *line, size_t length)
{
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    uci_command *command = calloc(1, sizeof *command + length + 1);
    if (!command) {
        /* After a lost command the client and the engine would disagree, so end the session. */
        uci_report_error(session, "out of memory");
        return false;
    }
    /* A NUL becomes '?', which invalidates its token and does not hide the rest of the line. */
    if (length && memchr(line, '\0', length))
        uci_report_error(session, "the line contains a NUL byte; send UTF-8, not UTF-16");
    for (size_t i = 0; i < length; i++)
        command->line[i] = (char)(!line[i] ? '?' : isspace((unsigned char)line[i]) ? ' ' : line[i]);

    command->arguments = command->line;
    const struct command_type *type = take_command_type(session, &command->arguments);
    if (type && type->is_queued) {
        command->execute = type->execute;
        enqueue_command(&session->control, command);
        return true;
    }
    if (type)
        type->execute(session, command->arguments);
    free(command);
    return !type || strcmp(type->name, "quit") != 0;
}

void uci_finish_commands(uci_session *session)
{
    uci_control *control = &session->control;
    pthread_mutex_lock(&control->mutex);
    control->has_input_ended = true;
    pthread_cond_broadcast(&control->changed);
    while (control->queue_head)
        pthread_cond_wait(&control->changed, &control->mutex);
    pthread_mutex_unlock(&control->mutex);
}

/* Requires that the command thread is not running. */
static void free_session(uci_session *session)
{
    morris_engine_free(session->engine);
    morris_tables_free(session->tables);
    morris_game_free(session->game);
    morris_rules_free(session->rules);
    pthread_cond_destroy(&session->control.changed);
    pthread_mutex_destroy(&session->control.mutex);
    pthread_mutex_destroy(&session->output_mutex);
    free(session);
}

uci_session *uci_create_session(const morris_rules *rules, uint64_t max_nodes, uci_output_fn output,
                                void *context)
{
    uci_session *session = malloc(sizeof *session);
    if (!session)
        return nullptr;
    *session = (uci_session){.rules = morris_rules_retain(rules),
                             .max_nodes = max_nodes,
                             .output = output,
                             .output_context = context,
                             .level = MORRIS_LEVEL_HIGHEST,
                             .multi_pv_count = 1};
    pthread_mutex_init(&session->output_mutex, nullptr);
    pthread_mutex_init(&session->control.mutex, nullptr);
    pthread_cond_init(&session->control.changed, nullptr);
    if (morris_game_new(rules, MORRIS_WHITE, &session->game) ||
        morris_engine_new(rules, nullptr, &session->engine, nullptr) ||
        pthread_create(&session->command_thread, nullptr, run_command_thread, session)) {
        free_session(session);
        return nullptr;
    }
    return session;
}

void uci_destroy_session(uci_session *session)
{
    if (!session)
        return;
    pthread_mutex_lock(&session->control.mutex);
    session->control.should_exit = true;
    pthread_mutex_unlock(&session->control.mutex);
    stop_searches(session, nullptr);
    pthread_join(session->command_thread, nullptr);
    free_session(session);
}
