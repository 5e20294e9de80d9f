/* error.h: creating and propagating errors.
 *
 * The library has one style of error propagation. A function that can fail returns a morris_status,
 * is declared [[nodiscard]], and takes `morris_error **error` last if it has a message to give. Its
 * caller returns early with MRS_TRY. A function that owns a resource does its fallible work in a
 * second function, and releases the resource after that returns. A function that can only run out
 * of memory may return false or nullptr instead. */
#ifndef MRS_ERROR_H
#define MRS_ERROR_H

#include <morris/base.h>

#include "base/compiler.h"

#include <stdarg.h>

constexpr int MRS_TOKEN_SIZE = 64;

struct morris_error {
    morris_status status;
    uint32_t line, column;
    int32_t refusal; /* For an illegal turn, a morris_refusal that concerns `point`. */
    morris_point point;
    char token[MRS_TOKEN_SIZE];
    char message[];
};

/* The token of the input that caused an error. A `line` or `column` of 0 is unknown. `token` has
 * `length` bytes and needs no terminator. */
typedef struct mrs_source_location {
    uint32_t line, column;
    const char *token;
    size_t length;
} mrs_source_location;

/* Every public function with an `error` parameter calls this first. */
static inline void mrs_clear_error(morris_error **error)
{
    if (error)
        *error = nullptr;
}

/* Stores a new error in *error, unless `error` is null. An error that is already there is freed
 * after formatting, so the arguments may refer to its text. If `location` has a line, the message
 * starts with "line 3, column 5: ". Control characters and invalid UTF-8 become '?', so the message
 * can quote user input. */
void mrs_vset_error(morris_error **error, morris_status status, const mrs_source_location *location,
                    const char *format, va_list arguments) MRS_PRINTF(4, 0);
void mrs_set_error(morris_error **error, morris_status status, const mrs_source_location *location,
                   const char *format, ...) MRS_PRINTF(4, 5);

/* Set an error and evaluate to its status: `return mrs_fail(error, MORRIS_E_IO, "%s", path);`
 * They are macros so that static analysis sees the status, which is evaluated twice. */
#define mrs_fail(error, status, ...) (mrs_set_error(error, status, nullptr, __VA_ARGS__), (status))
#define mrs_fail_at(error, status, location, ...) \
    (mrs_set_error(error, status, location, __VA_ARGS__), (status))
#define mrs_fail_memory(error) mrs_fail(error, MORRIS_E_MEMORY, "out of memory")

/* Returns the status of `call` from the enclosing function, unless it is MORRIS_OK. */
#define MRS_TRY(call)                            \
    do {                                         \
        const morris_status try_status = (call); \
        if (try_status)                          \
            return try_status;                   \
    } while (0)

/* Returns MORRIS_E_ARGUMENT from the enclosing function if `parameter` is null. The message names
 * the function and the parameter. */
#define MRS_REQUIRE_NON_NULL(error, parameter)                                                 \
    do {                                                                                       \
        if (!(parameter))                                                                      \
            return mrs_fail(error, MORRIS_E_ARGUMENT, "%s: %s is NULL", __func__, #parameter); \
    } while (0)

/* Sets the error for a failure to read `path` with the errno value `code`, and returns its status:
 * MORRIS_E_NOT_FOUND, MORRIS_E_MEMORY or MORRIS_E_IO. */
[[nodiscard]] morris_status mrs_fail_to_read(morris_error **error, const char *path, int code);

/* The last 1,024 bytes of `path`, so that the rest of a message fits within its size limit. */
const char *mrs_truncate_path(const char *path);

/* The precision with which "%.*s" should print a token of `length` bytes in a message. */
static inline int mrs_clamp_token_length(size_t length)
{
    return length < MRS_TOKEN_SIZE ? (int)length : MRS_TOKEN_SIZE - 1;
}

#endif
