/* reader.c: the public functions that read records from text, files and callbacks. */
#include "base/os_files.h"
#include "record/parser.h"
#include "record/tree.h"

#include <errno.h>
#include <stdio.h>

struct morris_reader {
    mrs_reader_state state;
    mrs_parser parser; /* It has a record between morris_reader_read_tags() and the next call. */
    bool is_stopped;   /* By a failure to read or to allocate. */
    FILE *file;        /* If the reader opened it. */
    int file_errno;    /* Of a failure to read `file`. */
    char storage[];    /* For the input buffer, unless the input is in memory. */
};

static morris_reader *create_reader(const morris_rules *rules, size_t storage_size)
{
    morris_reader *reader = calloc(1, sizeof *reader + storage_size);
    if (reader) {
        reader->state.rules_cache.fallback.rules = morris_rules_retain(rules);
        reader->state.input = mrs_make_memory_input(reader->storage, 0, 1, 1);
    }
    return reader;
}

morris_status morris_reader_from_text(const morris_rules *rules, const char *text, size_t length,
                                      morris_reader **out)
{
    if (out)
        *out = nullptr;
    if (!out || (!text && length))
        return MORRIS_E_ARGUMENT;
    *out = create_reader(rules, 0);
    if (!*out)
        return MORRIS_E_MEMORY;
    if (length)
        (*out)->state.input = mrs_make_memory_input(text, length, 1, 1);
    return MORRIS_OK;
}

morris_status morris_reader_new(const morris_rules *rules, morris_read_fn read, void *context,
                                morris_reader **out)
{
    if (out)
        *out = nullptr;
    if (!out || !read)
        return MORRIS_E_ARGUMENT;
    *out = create_reader(rules, MRS_INPUT_STORAGE_SIZE);
    if (!*out)
        return MORRIS_E_MEMORY;
    mrs_input_buffer *input = &(*out)->state.input;
    input->is_exhausted = false;
    input->read = read;
    input->context = context;
    input->storage = (*out)->storage;
    return MORRIS_OK;
}

/* A morris_read_fn for the file of the reader `context`. A read that a signal interrupts, as on a
 * pipe, is not a failure. */
static bool read_file(void *context, char *buffer, size_t size, size_t *length)
{
    morris_reader *reader = context;
    if (reader->file_errno)
        return false;
    do {
        if (ferror(reader->file))
            clearerr(reader->file);
        *length = fread(buffer, 1, size, reader->file);
        reader->file_errno = ferror(reader->file) && errno != EINTR ? errno : 0;
    } while (!*length && ferror(reader->file) && !reader->file_errno);
    return *length || !reader->file_errno;
}

morris_status morris_reader_open(const morris_rules *rules, const char *path, morris_reader **out,
                                 morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, path);
    MRS_REQUIRE_NON_NULL(error, out);
    FILE *file = nullptr;
    int code = EINTR;
    while (code == EINTR)
        code = mrs_open_stream(path, &file);
    if (code)
        return mrs_fail_to_read(error, path, code);
    if (morris_reader_new(rules, read_file, nullptr, out)) {
        (void)fclose(file);
        return mrs_fail_memory(error);
    }
    (*out)->file = file;
    (*out)->state.input.context = *out;
    return MORRIS_OK;
}

morris_status morris_reader_force_rules(morris_reader *reader)
{
    if (!reader || !reader->state.rules_cache.fallback.rules)
        return MORRIS_E_ARGUMENT;
    reader->state.forces_rules = true;
    return MORRIS_OK;
}

/* Ends the parsing of a game, or of the input if `is_game` is false. If the game is valid and `out`
 * is not null, stores its record there; otherwise frees the record. */
[[nodiscard]] static morris_status finish_game(morris_reader *reader, bool is_game,
                                               morris_record **out, morris_error **error)
{
    mrs_parser *parser = &reader->parser;
    const mrs_input_buffer *input = &reader->state.input;
    if (is_game)
        mrs_parse_body(parser);
    morris_status status = parser->status;
    /* A game that runs up to a read failure may have lost its end. */
    if (input->has_read_failed && input->cursor == input->end)
        status = mrs_fail(error, MORRIS_E_IO, "cannot read the input%s%s",
                          reader->file_errno ? ": " : "",
                          reader->file_errno ? strerror(reader->file_errno) : "");
    if (is_game && !status && out)
        *out = parser->record;
    else
        morris_record_free(parser->record);
    parser->record = nullptr;
    reader->is_stopped = status == MORRIS_E_IO || status == MORRIS_E_MEMORY;
    return status;
}

morris_status morris_reader_next(morris_reader *reader, morris_record **out, morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, reader);
    MRS_REQUIRE_NON_NULL(error, out);
    if (reader->is_stopped)
        return MORRIS_OK;
    reader->parser.error = error;
    bool is_game =
        reader->parser.record || mrs_parse_header(&reader->parser, &reader->state, error);
    return finish_game(reader, is_game, out, error);
}

morris_status morris_reader_read_tags(morris_reader *reader, const morris_record **out,
                                      morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, reader);
    MRS_REQUIRE_NON_NULL(error, out);
    mrs_parser *parser = &reader->parser;
    if (parser->record) {
        parser->status = MORRIS_E_CANCELLED; /* As after an error, nothing is played or stored. */
        if (finish_game(reader, true, nullptr, error) == MORRIS_E_IO)
            return MORRIS_E_IO;
    }
    if (reader->is_stopped)
        return MORRIS_OK;
    const bool is_game = mrs_parse_header(parser, &reader->state, error);
    if (is_game && !parser->status && mrs_build_main_line(parser->record))
        mrs_set_memory_error(parser);
    if (!is_game || parser->status)
        return finish_game(reader, is_game, nullptr, error);
    *out = parser->record;
    return MORRIS_OK;
}

uint64_t morris_reader_game_number(const morris_reader *reader)
{
    return reader ? reader->state.game_count : 0;
}

void morris_reader_free(morris_reader *reader)
{
    if (!reader)
        return;
    if (reader->file)
        (void)fclose(reader->file);
    morris_record_free(reader->parser.record);
    mrs_destroy_rules_cache(&reader->state.rules_cache);
    morris_rules_free(reader->state.turn_cache.rules);
    free(reader->state.pending_variations);
    free(reader);
}

/* Reads the only game of `reader`. The caller frees `*out` after a failure too. */
[[nodiscard]] static morris_status read_single_game(morris_reader *reader, morris_record **out,
                                                    morris_error **error)
{
    MRS_TRY(morris_reader_next(reader, out, error));
    if (!*out)
        return mrs_fail(error, MORRIS_E_NOTATION, "the text holds no game");
    if (reader->parser.token.kind == MRS_TOKEN_END)
        return MORRIS_OK;
    const mrs_source_location location = mrs_get_token_location(&reader->parser);
    const morris_record *second = nullptr;
    morris_status status = morris_reader_read_tags(reader, &second, nullptr);
    if (status == MORRIS_E_MEMORY)
        return mrs_fail_memory(error);
    if (status || second)
        return mrs_fail_at(error, MORRIS_E_NOTATION, &location,
                           "the text continues after the game; use a reader for several games");
    return MORRIS_OK;
}

morris_status morris_record_parse(const morris_rules *rules, const char *text, size_t length,
                                  morris_record **out, morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, out);
    if (length)
        MRS_REQUIRE_NON_NULL(error, text);
    morris_reader *reader = nullptr;
    if (morris_reader_from_text(rules, text, length, &reader))
        return mrs_fail_memory(error);
    morris_status status = read_single_game(reader, out, error);
    if (status) {
        morris_record_free(*out);
        *out = nullptr;
    }
    morris_reader_free(reader);
    return status;
}
