/* error.c: error handles and the names of statuses. */
#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t MAX_MESSAGE_SIZE = 2048;

/* Replaces invalid UTF-8 and the C0 and C1 control characters, which a terminal would execute. */
static void make_printable(char *text)
{
    size_t remaining = strlen(text);
    while (remaining) {
        size_t length = mrs_get_utf8_length(text, remaining);
        bool is_c1_control = length == 2 && text[0] == '\xc2' && (unsigned char)text[1] < 0xa0;
        if (!length || (unsigned char)*text < ' ' || *text == 0x7f || is_c1_control) {
            *text = '?';
            length = 1;
        }
        text += length;
        remaining -= length;
    }
}

void mrs_vset_error(morris_error **error, morris_status status, const mrs_source_location *location,
                    const char *format, va_list arguments)
{
    if (!error)
        return;
    const mrs_source_location source = location ? *location : (mrs_source_location){};
    char message[MAX_MESSAGE_SIZE];
    int prefix = 0;
    if (source.line)
        prefix =
            snprintf(message, sizeof message, "line %u, column %u: ", source.line, source.column);
    (void)vsnprintf(message + prefix, sizeof message - (size_t)prefix, format, arguments);

    size_t size = strlen(message) + 1;
    morris_error *new_error = malloc(sizeof *new_error + size);
    if (new_error) {
        *new_error = (morris_error){.status = status,
                                    .line = source.line,
                                    .column = source.column,
                                    .point = MORRIS_POINT_NONE};
        if (source.token)
            memcpy(new_error->token, source.token, (size_t)mrs_clamp_token_length(source.length));
        memcpy(new_error->message, message, size);
        make_printable(new_error->token);
        make_printable(new_error->message);
    }
    free(*error);
    *error = new_error;
}

void mrs_set_error(morris_error **error, morris_status status, const mrs_source_location *location,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mrs_vset_error(error, status, location, format, arguments);
    va_end(arguments);
}

const char *mrs_truncate_path(const char *path)
{
    size_t length = strlen(path);
    return length > MAX_MESSAGE_SIZE / 2 ? path + length - MAX_MESSAGE_SIZE / 2 : path;
}

morris_status mrs_fail_to_read(morris_error **error, const char *path, int code)
{
    if (code == ENOMEM)
        return mrs_fail_memory(error);
    morris_status status = code == ENOENT || code == ENOTDIR ? MORRIS_E_NOT_FOUND : MORRIS_E_IO;
    return mrs_fail(error, status, "%s: %s", mrs_truncate_path(path), strerror(code));
}

const char *morris_status_text(morris_status status)
{
    static const char *const texts[] = {
        [MORRIS_OK] = "success",
        [MORRIS_E_ARGUMENT] = "invalid argument",
        [MORRIS_E_MEMORY] = "out of memory",
        [MORRIS_E_DEFINITION] = "invalid definition",
        [MORRIS_E_UNSUPPORTED] = "not supported by this version",
        [MORRIS_E_NOT_FOUND] = "not found",
        [MORRIS_E_IO] = "input or output failed",
        [MORRIS_E_NOTATION] = "invalid notation",
        [MORRIS_E_ILLEGAL] = "not allowed in this game",
        [MORRIS_E_LIMIT] = "limit exceeded",
        [MORRIS_E_CANCELLED] = "cancelled",
        [MORRIS_E_CORRUPT] = "corrupt or unrecognized file",
        [MORRIS_E_MISMATCH] = "rules do not match",
    };
    return (uint32_t)status < MRS_COUNT_OF(texts) ? texts[status] : "unknown failure";
}

morris_status morris_error_status(const morris_error *error)
{
    return error ? error->status : MORRIS_E_MEMORY;
}

const char *morris_error_message(const morris_error *error)
{
    return error ? error->message : morris_status_text(MORRIS_E_MEMORY);
}

uint32_t morris_error_line(const morris_error *error)
{
    return error ? error->line : 0;
}

uint32_t morris_error_column(const morris_error *error)
{
    return error ? error->column : 0;
}

const char *morris_error_token(const morris_error *error)
{
    return error ? error->token : "";
}

void morris_error_free(morris_error *error)
{
    free(error);
}
