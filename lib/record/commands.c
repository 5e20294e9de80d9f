/* commands.c: the clock and evaluation of a node, and the TimeControl tag.
 *
 * PGN embeds the first two in a comment as commands: {Too slow. [%eval -1.25] [%clk 0:04:58]}.
 * They are stored that way too, so every spelling is written back as it was read. A command with an
 * invalid value is ordinary comment text. */
#include "base/numeric.h"
#include "base/text.h"
#include "record/annotation.h"
#include "record/tags.h"

#include <string.h>

static constexpr int64_t MS_PER_SECOND = 1000;
static constexpr int64_t MS_PER_MINUTE = 60 * MS_PER_SECOND;
static constexpr int64_t MS_PER_HOUR = 60 * MS_PER_MINUTE;
static constexpr int64_t CLOCK_LIMIT_MS = 1000000 * MS_PER_HOUR;
static constexpr int WIN_SCORE = 30000; /* MORRIS_SCORE_WIN, from a layer above this one. */
/* A score above this is a win in WIN_SCORE - score turns. */
static constexpr int64_t MAX_NUMERIC_SCORE = WIN_SCORE / 2;
static constexpr size_t COMMAND_SIZE = 32;

/* Bits, so that they can form a mask. */
typedef enum command_kind : uint8_t {
    COMMAND_NONE = 0,
    COMMAND_EVALUATION = 1,
    COMMAND_CLOCK = 2,
    ALL_COMMANDS = 3
} command_kind;

typedef struct command {
    const char *start, *end; /* `start` is null if there is no command. */
    command_kind kind;
    int64_t value;
} command;

/* The functions that take `text` consume what they match, and return false if it is not there. */

static bool match_string(const char **text, const char *expected)
{
    size_t length = strlen(expected);
    bool matches = strncmp(*text, expected, length) == 0;
    *text += matches ? length : 0;
    return matches;
}

static bool match_integer(const char **text, int64_t *value)
{
    size_t length = strspn(*text, "0123456789");
    uint32_t number = 0;
    bool matches = mrs_parse_uint(*text, length, UINT32_MAX, &number);
    *text += length;
    *value = number;
    return matches;
}

/* Matches a number such as "58" or "58.25". `value` receives it times 1,000, rounded down. */
static bool match_decimal(const char **text, int64_t *value)
{
    if (!match_integer(text, value))
        return false;
    *value *= 1000;
    if (match_string(text, "."))
        for (int64_t weight = 100; mrs_is_digit(**text); weight /= 10)
            *value += weight * (*(*text)++ - '0');
    return true;
}

/* Matches "h:mm:ss" or "m:ss", where the seconds may have a fraction. */
static bool match_clock(const char **text, int64_t *clock_ms)
{
    int64_t minutes = 0;
    if (!match_integer(text, &minutes) || !match_string(text, ":") ||
        !match_decimal(text, clock_ms))
        return false;
    if (match_string(text, ":")) {
        minutes = 60 * minutes + *clock_ms / MS_PER_SECOND;
        if (!match_decimal(text, clock_ms))
            return false;
    }
    *clock_ms += minutes * MS_PER_MINUTE;
    return *clock_ms < CLOCK_LIMIT_MS;
}

/* Matches "-1.25" or "#5", and then a search depth such as ",12" if there is one. */
static bool match_evaluation(const char **text, int64_t *score)
{
    bool is_win = match_string(text, "#");
    bool is_negative = !match_string(text, "+") && match_string(text, "-");
    int64_t number = 0;
    if (!(is_win ? match_integer(text, &number) : match_decimal(text, &number)))
        return false;
    *score = is_win ? mrs_max(WIN_SCORE - number, MAX_NUMERIC_SCORE)
                    : mrs_min((number + 5) / 10, MAX_NUMERIC_SCORE);
    *score *= is_negative ? -1 : 1;
    return !match_string(text, ",") || match_integer(text, &number);
}

/* The first valid command in `text` whose kind is in `kind_mask`. */
static command find_command(const char *text, unsigned kind_mask)
{
    static const char whitespace[] = " \t\n";
    while ((text = strstr(text, "[%"))) {
        command found = {.start = text, .end = text + 2};
        if (match_string(&found.end, "clk"))
            found.kind = COMMAND_CLOCK;
        else if (match_string(&found.end, "eval"))
            found.kind = COMMAND_EVALUATION;
        found.end += strspn(found.end, whitespace);
        bool is_valid = (found.kind & kind_mask) &&
                        (found.kind == COMMAND_CLOCK ? match_clock(&found.end, &found.value)
                                                     : match_evaluation(&found.end, &found.value));
        found.end += strspn(found.end, whitespace);
        if (is_valid && match_string(&found.end, "]"))
            return found;
        text = found.end;
    }
    return (command){};
}

static const char *get_raw_comment(const morris_record *record, morris_node node)
{
    return mrs_get_text(&mrs_get_annotation(record, node)->comment);
}

/* Appends `text` without the commands in `kind_mask`. The rest is joined by single spaces. */
static void write_without_commands(mrs_string_writer *writer, const char *text, unsigned kind_mask)
{
    while (*text) {
        command found = find_command(text, kind_mask);
        const char *end = found.start ? found.start : text + strlen(text);
        const char *next = found.start ? found.end : end;
        while (text < end && mrs_is_whitespace(*text))
            text++;
        while (text < end && mrs_is_whitespace(end[-1]))
            end--;
        if (text < end && writer->length)
            mrs_append_char(writer, ' ');
        mrs_append_bytes(writer, text, (size_t)(end - text));
        text = next;
    }
}

size_t morris_node_get_comment(const morris_record *record, morris_node node, char *buffer,
                               size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    write_without_commands(&writer, get_raw_comment(record, node), ALL_COMMANDS);
    return writer.length;
}

/* Builds in `text` and stores the new comment of `node`: `comment`, then each command of the old
 * comment whose kind `comment` lacks. */
[[nodiscard]] static morris_status merge_comment(morris_record *record, morris_node node,
                                                 const char *comment, mrs_string_buffer *text)
{
    MRS_TRY(mrs_append_text(text, comment, strlen(comment)));
    mrs_trim_text(text, 0);
    for (unsigned kind = COMMAND_EVALUATION; kind <= COMMAND_CLOCK; kind++) {
        command old = find_command(get_raw_comment(record, node), kind);
        if (old.start && !find_command(comment, kind).start)
            MRS_TRY(mrs_append_separated_text(text, old.start, (size_t)(old.end - old.start)));
    }
    return mrs_store_comment(record, node, false, text);
}

morris_status morris_node_set_comment(morris_record *record, morris_node node, const char *comment)
{
    if (!mrs_is_valid_node(record, node))
        return MORRIS_E_ARGUMENT;
    mrs_string_buffer text = {};
    morris_status status = merge_comment(record, node, comment ? comment : "", &text);
    mrs_clear_text(&text);
    return status;
}

/* Replaces the commands of `kind` in the comment of `node` by `command_text`, which may be "". */
[[nodiscard]] static morris_status replace_command(morris_record *record, morris_node node,
                                                   command_kind kind, const char *command_text)
{
    if (!mrs_is_valid_node(record, node))
        return MORRIS_E_ARGUMENT;
    const char *old_comment = get_raw_comment(record, node);
    size_t size = strlen(old_comment) + 1 + COMMAND_SIZE;
    mrs_string_buffer text = {.bytes = malloc(size), .capacity = size & INT32_MAX};
    if (!text.bytes)
        return MORRIS_E_MEMORY;
    mrs_string_writer writer = mrs_make_string_writer(text.bytes, size);
    write_without_commands(&writer, old_comment, kind);
    mrs_append_format(&writer, " %s", command_text);
    text.length = (uint32_t)writer.length;
    morris_status status = writer.length > MRS_MAX_TEXT_LENGTH
                               ? MORRIS_E_LIMIT
                               : mrs_store_comment(record, node, false, &text);
    mrs_clear_text(&text);
    return status;
}

int64_t morris_node_get_clock(const morris_record *record, morris_node node)
{
    command found = find_command(get_raw_comment(record, node), COMMAND_CLOCK);
    return found.start ? found.value : -1;
}

morris_status morris_node_set_clock(morris_record *record, morris_node node, int64_t clock_ms)
{
    if (clock_ms < -1 || clock_ms >= CLOCK_LIMIT_MS)
        return MORRIS_E_ARGUMENT;
    char text[COMMAND_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(text, sizeof text);
    if (clock_ms >= 0) {
        mrs_append_format(&writer, "[%%clk %d:%02d:%02d", (int)(clock_ms / MS_PER_HOUR),
                          (int)(clock_ms / MS_PER_MINUTE % 60),
                          (int)(clock_ms / MS_PER_SECOND % 60));
        if (clock_ms % MS_PER_SECOND)
            mrs_append_format(&writer, ".%03d", (int)(clock_ms % MS_PER_SECOND));
        mrs_append_char(&writer, ']');
    }
    return replace_command(record, node, COMMAND_CLOCK, text);
}

int32_t morris_node_get_evaluation(const morris_record *record, morris_node node)
{
    command found = find_command(get_raw_comment(record, node), COMMAND_EVALUATION);
    return found.start ? (int32_t)found.value : MORRIS_EVALUATION_NONE;
}

morris_status morris_node_set_evaluation(morris_record *record, morris_node node, int32_t score)
{
    if (score == MORRIS_EVALUATION_NONE)
        return replace_command(record, node, COMMAND_EVALUATION, "");
    if (score < -WIN_SCORE || score > WIN_SCORE)
        return MORRIS_E_ARGUMENT;
    char text[COMMAND_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(text, sizeof text);
    const char *sign = score < 0 ? "-" : "";
    int magnitude = abs(score);
    if (magnitude > MAX_NUMERIC_SCORE)
        mrs_append_format(&writer, "[%%eval #%s%d]", sign, WIN_SCORE - magnitude);
    else
        mrs_append_format(&writer, "[%%eval %s%d.%02d]", sign, magnitude / 100, magnitude % 100);
    return replace_command(record, node, COMMAND_EVALUATION, text);
}

typedef struct time_period {
    int64_t move_count, base_ms, increment_ms;
} time_period;

/* Matches "[MOVES/]SECONDS[+SECONDS]", which must end at a colon or the end of `text`. */
static bool match_time_period(const char **text, time_period *period)
{
    *period = (time_period){};
    if ((*text)[strspn(*text, "0123456789")] == '/' &&
        !(match_integer(text, &period->move_count) && match_string(text, "/")))
        return false;
    return match_decimal(text, &period->base_ms) &&
           (!match_string(text, "+") || match_decimal(text, &period->increment_ms)) &&
           (!**text || match_string(text, ":"));
}

bool morris_record_get_time_control(const morris_record *record, size_t period_index,
                                    uint32_t *move_count, int64_t *base_ms, int64_t *increment_ms)
{
    static const char name[] = "TimeControl";
    const mrs_tag *tag =
        record ? mrs_find_tag(record, MRS_TAG_OTHER, name, sizeof name - 1) : nullptr;
    const char *text = tag ? mrs_get_text(&tag->value) : "";
    time_period period;
    do {
        if (!match_time_period(&text, &period))
            return false;
    } while (period_index--);
    if (move_count)
        *move_count = (uint32_t)period.move_count;
    if (base_ms)
        *base_ms = period.base_ms;
    if (increment_ms)
        *increment_ms = period.increment_ms;
    return true;
}
