/* Feeds lines to a UCI session. Every reply must be one printable line, and every `go` must get
 * exactly one `bestmove`. */
#include "morris-engine/uci.h"
#include "fuzz/fuzz.h"

#include <string.h>

static constexpr uint64_t MAX_NODES = 200;
static constexpr int MAX_LINE_COUNT = 24;

/* `context` points to the number of `bestmove` lines. */
static void check_reply(void *context, const char *line)
{
    for (const char *cursor = line; *cursor; cursor++)
        REQUIRE(*cursor >= ' ' && *cursor <= '~');
    *(int *)context += strncmp(line, "bestmove ", strlen("bestmove ")) == 0;
}

static bool contains_text(const char *line, size_t length, const char *text)
{
    for (size_t i = 0; i + strlen(text) <= length; i++)
        if (strncasecmp(line + i, text, strlen(text)) == 0)
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A line that starts with "go " is certainly a `go`; one without those letters is not. */
    int answer_count = 0, min_go_count = 0, max_go_count = 0;
    uci_session *session =
        uci_create_session(fuzz_get_rules(0), MAX_NODES, check_reply, &answer_count);
    REQUIRE(session);
    const char *line = (const char *)data;
    for (int i = 0; i < MAX_LINE_COUNT && size > 0; i++) {
        const char *end = memchr(line, '\n', size);
        size_t length = end ? (size_t)(end - line) : size;
        /* These options open files and allocate gigabytes, which a fuzzer must not do. */
        if (!contains_text(line, length, "hash") && !contains_text(line, length, "tables")) {
            if (!uci_handle_line(session, line, length))
                break;
            min_go_count += length >= 3 && memcmp(line, "go ", 3) == 0;
            max_go_count += contains_text(line, length, "go");
        }
        line += length + (end != nullptr);
        size -= length + (end != nullptr);
    }
    uci_finish_commands(session);
    uci_destroy_session(session);
    REQUIRE(answer_count >= min_go_count && answer_count <= max_go_count);
    return 0;
}
