/* uci_client.c: see uci_client.h. */
#include "uci_client.h"

#include "morris-engine/uci.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static uci_session *session;
static char output[1 << 18];
static size_t output_length;
static pthread_mutex_t output_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t output_changed = PTHREAD_COND_INITIALIZER;

static void append_line(void *, const char *line)
{
    pthread_mutex_lock(&output_mutex);
    if (output_length + strlen(line) + 2 <= sizeof output)
        output_length += (size_t)sprintf(output + output_length, "%s\n", line);
    pthread_cond_broadcast(&output_changed);
    pthread_mutex_unlock(&output_mutex);
}

void start_session(const char *game, const char *overrides)
{
    uci_destroy_session(session); /* A failed test leaves its session running. */
    morris_rules *rules = load_rules(game, overrides);
    output[output_length = 0] = '\0';
    session = uci_create_session(rules, UINT64_MAX, append_line, nullptr);
    assert_non_null(session);
    morris_rules_free(rules);
}

void send_lines(const char *script)
{
    for (const char *end; (end = strchr(script, '\n')); script = end + 1)
        if (!uci_handle_line(session, script, (size_t)(end + 1 - script)))
            break;
}

const char *wait_until_output(const char *text)
{
    static char copy[sizeof output];
    pthread_mutex_lock(&output_mutex);
    while (!strstr(output, text))
        pthread_cond_wait(&output_changed, &output_mutex);
    memcpy(copy, output, output_length + 1);
    pthread_mutex_unlock(&output_mutex);
    return copy;
}

const char *finish_session(void)
{
    uci_finish_commands(session);
    uci_destroy_session(session);
    session = nullptr;
    return output;
}

const char *run_script(const char *game, const char *script)
{
    start_session(game, nullptr);
    send_lines(script);
    return finish_session();
}

int count_occurrences(const char *text, const char *substring)
{
    int count = 0;
    for (; (text = strstr(text, substring)); text++)
        count++;
    return count;
}

void assert_occurs_once(const char *text, const char *substring)
{
    if (count_occurrences(text, substring) != 1)
        fail_msg("expected \"%s\" once in:\n%s", substring, text);
}
