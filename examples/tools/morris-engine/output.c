/* output.c: sends lines and diagnostics to the client. */
#include "session.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void uci_send_line(uci_session *session, const char *line)
{
    pthread_mutex_lock(&session->output_mutex);
    session->output(session->output_context, line);
    pthread_mutex_unlock(&session->output_mutex);
}

/* `line` quotes the input, which must not become a line of its own or an escape sequence. */
static void send_sanitized_line(uci_session *session, char *line)
{
    for (char *cursor = line; *cursor; cursor++)
        if (*cursor < ' ' || *cursor > '~')
            *cursor = '?';
    uci_send_line(session, line);
}

void uci_report_error(uci_session *session, const char *format, ...)
{
    char line[1024] = "info string error: ";
    size_t length = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
    send_sanitized_line(session, line);
}

bool uci_check_status(uci_session *session, morris_status status, morris_error **error)
{
    if (status != MORRIS_OK)
        uci_report_error(session, "%s",
                         *error ? morris_error_message(*error) : morris_status_text(status));
    morris_error_free(*error);
    *error = nullptr;
    return status == MORRIS_OK;
}

void uci_report_ignored_token(uci_session *session, const char *token)
{
    char line[128];
    snprintf(line, sizeof line, "info string ignoring the unknown token \"%.40s\"", token);
    send_sanitized_line(session, line);
}
