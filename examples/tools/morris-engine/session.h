/* session.h: the state and functions that the files of the UCI implementation share.
 *
 * There are three threads. The input thread calls uci_handle_line(): it acts on `stop`,
 * `ponderhit`, `quit`, `isready` and `uci` itself, and queues every other command. The command
 * thread executes the queue in order. For each `go` it starts a search thread and supervises it
 * until `bestmove` is sent, so commands after a `go` wait without blocking the input. */
#ifndef UCI_SESSION_H
#define UCI_SESSION_H

#include "uci.h"

#include <pthread.h>

typedef struct uci_command uci_command;

/* Communication between the threads. `go` commands are numbered from 1 in order of arrival, so that
 * `stop` and `ponderhit` apply to all that came before them, queued or running. */
typedef struct uci_control {
    pthread_mutex_t mutex;  /* Guards every field below. */
    pthread_cond_t changed; /* Broadcast after each change. */
    /* The queue. The command that is executing stays at its head. */
    uci_command *queue_head, *queue_tail;
    uint64_t last_received_go, last_stopped_go, last_ponderhit_go;
    uint64_t running_go; /* 0 if no search is running or withholding its result. */
    bool has_input_ended, should_exit;
} uci_control;

struct uci_session {
    /* Constant. */
    morris_rules *rules;
    uint64_t max_nodes;
    uci_output_fn output;
    void *output_context;
    pthread_t command_thread;

    /* Owned by the command thread. */
    morris_game *game; /* Null after a rejected `position`. */
    morris_engine *engine;
    morris_tables *tables;
    uint32_t level, multi_pv_count;
    uint64_t seed;
    bool is_ponder_enabled;
    uint64_t current_go; /* The number of the last `go` taken from the queue. */

    uci_control control;
    pthread_mutex_t output_mutex;
};

/* output.c */

void uci_send_line(uci_session *session, const char *line);
/* Sends "info string error: " and the message. The arguments may be untrusted. */
[[gnu::format(printf, 2, 3)]]
void uci_report_error(uci_session *session, const char *format, ...);
/* Reports a `status` other than MORRIS_OK, and frees and clears `*error`. Returns whether `status`
 * is MORRIS_OK. */
bool uci_check_status(uci_session *session, morris_status status, morris_error **error);
/* Tells the user that `token` has no effect. */
void uci_report_ignored_token(uci_session *session, const char *token);

/* tokens.c. The text is modified in place, and its only whitespace is the space character. */

/* Terminates and returns the next token of `*text`, and advances `*text`. Returns "" at the end. */
char *uci_take_token(char **text);
/* Terminates `text` before the first token that equals `keyword`, in any case. Returns the text
 * after that token, or null if there is none. */
char *uci_split_at_keyword(char *text, const char *keyword);
/* Parses a whole token as a number. A fraction is truncated and a huge value saturates. */
[[nodiscard]] bool uci_parse_number(const char *token, int64_t *number);

/* The queued commands, in position.c, options.c and go.c. `arguments` is the rest of the line. */

void uci_start_new_game(uci_session *session, char *arguments);
void uci_set_position(uci_session *session, char *arguments);
void uci_set_option(uci_session *session, char *arguments);
void uci_execute_go(uci_session *session, char *arguments);

/* Sends the `option` lines of the reply to `uci`. */
void uci_send_options(uci_session *session);

/* search.c */

typedef struct uci_search_request {
    morris_search_options options;
    bool has_turns;   /* If false there is nothing to search, and the answer is `(none)`. */
    bool is_infinite; /* `bestmove` waits for `stop`. */
    bool is_ponder;   /* `bestmove` and the time limit wait for `ponderhit` or `stop`. */
} uci_search_request;

/* Searches `session->game`, sends `info` lines, and sends exactly one `bestmove`. */
void uci_run_search(uci_session *session, const uci_search_request *request);

#endif
