/** @file base.h
 * Versions, statuses, errors and the small types that every other header uses. */
#ifndef MORRIS_BASE_H
#define MORRIS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * @defgroup base Basics
 * Versions, statuses, errors and the conventions of the whole API.
 *
 * - **Failure.** A call that can fail returns a ::morris_status and changes nothing when it
 *   does. If it has details to report, its last parameter receives a ::morris_error; pass NULL
 *   to ignore them. Any such call returns #MORRIS_E_ARGUMENT for a NULL handle or a value out of
 *   range, #MORRIS_E_LIMIT for a size above its stated maximum, and #MORRIS_E_MEMORY if an
 * allocation fails.
 * - **Queries** cannot fail. Given a NULL handle or an index out of range they return zero,
 *   NULL, empty text or the type's "none" value.
 * - **Text in** is UTF-8 and ends at a NUL, except that a whole definition or record comes with its
 *   length. The library keeps no pointer to it, unless the call says so.
 * - **Text out** goes into the caller's buffer as with `snprintf`: the call returns the full
 *   length without the terminator, writes at most `size` bytes and terminates them. The buffer
 *   may be NULL to query the length.
 * - **Lists** go into the caller's array: the call returns the full count and stores at most
 *   `capacity` items. It may overwrite the rest of those `capacity` items. The array may be NULL
 *   to query the count.
 * - **Ownership.** You own a handle that a call returns through an `out` parameter. Release it
 *   with its `_free` function; on failure `*out` is NULL. Returned pointers are borrowed.
 * - **Structs** start with `struct_size`. Zero the struct, then set that field to its `sizeof`.
 *   Zero means the default in every other field, and a NULL options pointer means all defaults.
 *   A Boolean field is a `uint32_t`, in which any value but zero is true.
 * - **Long calls** take a callback that receives progress reports and can cancel them: in their
 * options, or as a parameter where several calls share the options.
 * - **Enumerations** may gain values in later versions.
 * - **Threads.** Any number of threads may pass one handle as `const` at once. A call that takes
 *   it without `const` needs exclusive access, unless its description says otherwise.
 * @{
 */

/** Marks the functions that the library exports. On Windows the import library suffices, so the
 * same declarations serve static and dynamic linking. */
#if defined(__GNUC__) && !defined(_WIN32)
#define MORRIS_API __attribute__((visibility("default")))
#else
#define MORRIS_API
#endif

#define MORRIS_VERSION_MAJOR 1 /**< Changes when the ABI breaks; the number in the soname. */
#define MORRIS_VERSION_MINOR 1 /**< Changes when the API grows. */
#define MORRIS_VERSION_PATCH 0 /**< Changes with fixes. */
/** The version of these headers as one number: 1.2.3 is 10203. */
#define MORRIS_VERSION_NUMBER \
    (MORRIS_VERSION_MAJOR * 10000 + MORRIS_VERSION_MINOR * 100 + MORRIS_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Gets the version of the running library.
 * @return Static text, such as "1.0.0".
 * @since 1.0
 */
MORRIS_API const char *morris_version(void);

/**
 * Gets the version of the running library as a number.
 * @return Its #MORRIS_VERSION_NUMBER.
 * @since 1.0
 */
MORRIS_API uint32_t morris_version_number(void);

/** The result of a call that can fail. Treat values that you do not know as failures. */
typedef int32_t morris_status;

/** Values of ::morris_status. */
enum {
    MORRIS_OK = 0,            /**< Success. */
    MORRIS_E_ARGUMENT = 1,    /**< An argument is NULL or out of range. */
    MORRIS_E_MEMORY = 2,      /**< An allocation failed. */
    MORRIS_E_DEFINITION = 3,  /**< A definition or an override describes no valid game. */
    MORRIS_E_UNSUPPORTED = 4, /**< The request is valid but unsupported in this version. */
    MORRIS_E_NOT_FOUND = 5,   /**< No such game, file or directory. */
    MORRIS_E_IO = 6,          /**< Reading or writing a file failed. */
    MORRIS_E_NOTATION = 7,    /**< The text is not a valid turn, position or record. */
    MORRIS_E_ILLEGAL = 8,     /**< The rules or the state of the game do not allow it. */
    MORRIS_E_LIMIT = 9,       /**< The input or the job exceeds a stated limit. */
    MORRIS_E_CANCELLED = 10,  /**< A callback cancelled the call. */
    MORRIS_E_CORRUPT = 11,    /**< A stored file is damaged or is not a libmorris file. */
    MORRIS_E_MISMATCH = 12    /**< Two handles must have the same rules, but do not. */
};

/**
 * Describes a status in English.
 * @param status Any value.
 * @return Static text; never NULL.
 * @since 1.0
 */
MORRIS_API const char *morris_status_text(morris_status status);

/**
 * Where and why a call failed. Immutable.
 *
 * A call sets its `error` parameter to NULL on success, and on failure to a handle that you
 * release with morris_error_free(). It stays NULL if there was no memory to describe the failure.
 * A handle that the variable already held is overwritten, not released. For a call that has no
 * such parameter, morris_status_text() gives a description.
 */
typedef struct morris_error morris_error;

/**
 * Gets the status that the failed call returned.
 * @param error The error, or NULL.
 * @return The status; #MORRIS_E_MEMORY for NULL.
 * @since 1.0
 */
MORRIS_API morris_status morris_error_status(const morris_error *error);

/**
 * Gets a complete English message, with the line and column if the error has them.
 * @param error The error, or NULL.
 * @return UTF-8 text, valid until morris_error_free(). For NULL it is "out of memory".
 * @since 1.0
 */
MORRIS_API const char *morris_error_message(const morris_error *error);

/**
 * Gets the line of the invalid input.
 * @param error The error, or NULL.
 * @return The line number, from 1; 0 if there is none.
 * @since 1.0
 */
MORRIS_API uint32_t morris_error_line(const morris_error *error);

/**
 * Gets the column of the invalid input.
 * @param error The error, or NULL.
 * @return The column number, from 1; 0 if there is none.
 * @since 1.0
 */
MORRIS_API uint32_t morris_error_column(const morris_error *error);

/**
 * Gets the invalid token of the input.
 * @param error The error, or NULL.
 * @return UTF-8 text, valid until morris_error_free(); "" if there is none.
 * @since 1.0
 */
MORRIS_API const char *morris_error_token(const morris_error *error);

/**
 * Releases an error.
 * @param error The error; NULL is accepted.
 * @since 1.0
 */
MORRIS_API void morris_error_free(morris_error *error);

/**
 * Receives the progress of a long call, on the thread that made the call, several times a second.
 *
 * @param context The pointer given with the callback.
 * @param done    Work finished, in the call's own units.
 * @param total   The total work, or its current estimate.
 * @return true to continue; false ends the call with #MORRIS_E_CANCELLED.
 */
typedef bool (*morris_progress_fn)(void *context, uint64_t done, uint64_t total);

/** A player. The other side of `side` is `1 - side`. */
typedef int32_t morris_side;

/** Values of ::morris_side. */
enum {
    MORRIS_SIDE_NONE = -1, /**< Neither player, such as the owner of an empty point. */
    MORRIS_WHITE = 0,      /**< White, who starts by default. */
    MORRIS_BLACK = 1       /**< Black. */
};

/** A point of the board: its index, from 0, in the definition's `points`. */
typedef int32_t morris_point;

/** Special values of ::morris_point. */
enum {
    MORRIS_POINT_NONE = -1 /**< No point. */
};

#ifdef __cplusplus
}
#endif

/** @} */
#endif
