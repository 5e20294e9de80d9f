/* uci.h: the engine's side of a UCI session, independent of where its lines come from and go. */
#ifndef UCI_H
#define UCI_H

#include <morris/engine.h>

typedef struct uci_session uci_session;

/* Receives one line of output, without a line terminator. Any of the session's threads may call it,
 * but only one at a time. */
typedef void (*uci_output_fn)(void *context, const char *line);

/* Starts a session. `max_nodes` caps every search whatever its limits; UINT64_MAX for no cap.
 * Returns null if memory or a thread is unavailable. */
uci_session *uci_create_session(const morris_rules *rules, uint64_t max_nodes, uci_output_fn output,
                                void *context);

/* Executes or queues the command in `line`, which has `length` bytes and needs no terminator. It
 * never waits for a search to reach its limit. Returns false after `quit`. */
bool uci_handle_line(uci_session *session, const char *line, size_t length);

/* Signals the end of the input, and waits until every `go` has been answered. Searches that would
 * wait for `stop` or `ponderhit` are stopped; the others run to their limits. */
void uci_finish_commands(uci_session *session);

/* Stops all searches and frees `session`, which may be null. */
void uci_destroy_session(uci_session *session);

#endif
