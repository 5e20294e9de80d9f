/* Files, callbacks and memory give the same games, wherever the input is split into chunks. */
#include "record_helpers.h"
#include "source_directory.h"
#include "support/rng.h"
#include "support/temporary_files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/wait.h>
#endif

typedef struct chunked_input {
    const char *text;
    size_t remaining, chunk_size;
    bool fails_at_end;
} chunked_input;

static bool read_chunk(void *context, char *buffer, size_t size, size_t *length)
{
    chunked_input *input = context;
    *length = input->chunk_size < size ? input->chunk_size : size;
    *length = *length < input->remaining ? *length : input->remaining;
    memcpy(buffer, input->text, *length);
    input->text += *length;
    input->remaining -= *length;
    return *length || !input->fails_at_end;
}

static morris_reader *create_chunked_reader(chunked_input *input)
{
    morris_rules *rules = load_rules("morris", nullptr);
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_new(rules, read_chunk, input, &reader));
    morris_rules_free(rules);
    return reader;
}

/* Fills `text` with valid and invalid games, from random fragments of real files. */
static size_t generate_record_text(rng_state *rng, char *text, size_t size)
{
    static const char *const parts[] = {
        "\r\n\r\n[Event \"M\xc3\xbchle\"]\r\n[White \"A \\\"B\\\"\"]\r\n\r\n",
        "\n[Variant \"Achi\"]\n1. b2 a1 *\n",
        "\n\nA title\n1. a7 b6 2. d7 d6 3. g7 xb6",
        "\n1. 5 13 2. 20 19 1-0\n",
        " {a comment\r\nof two lines}",
        " (4. a1 {or} (4. g1) ; why\n)",
        " f6!?",
        " a1",
        " 4.",
        " $14",
        " *",
        " d6 - d5",
        " ; note\r\n",
        "\r",
        "\xc2\xa0",
        "{",
        "(",
        ")",
        "[",
        "\xe2\x80",
        "\n........................ b 9 9\n"};
    char *cursor = text;
    while (cursor < text + size - 100) {
        int max = rng_get_bool_one_in(rng, 8) ? (int)(sizeof parts / sizeof *parts) - 1 : 10;
        cursor = stpcpy(cursor, parts[rng_get_int_between(rng, 0, max)]);
    }
    return (size_t)(cursor - text);
}

static void chunks_of_any_size_give_the_same_games(void **state)
{
    static char text[200000];
    rng_state rng = {7};
    size_t length = generate_record_text(&rng, text, sizeof text);
    char *expected = strdup(summarize_games(text));
    assert_non_null(strstr(expected, "error "));
    assert_non_null(strstr(expected, "d6 e4 d2 b2 1-0\n"));

    static const size_t fragments[] = {1, 7, 4096, 8193, SIZE_MAX};
    for (size_t i = 0; i < sizeof fragments / sizeof *fragments; i++)
        assert_string_equal(summarize_reader(create_chunked_reader(
                                &(chunked_input){text, length, fragments[i], false})),
                            expected);

    char path[1024];
    snprintf(path, sizeof path, "%s/games.pgn", (const char *)*state);
    write_file(path, text, length);
    morris_rules *rules = load_rules("morris", nullptr);
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_open(rules, path, &reader, nullptr));
    assert_string_equal(summarize_reader(reader), expected);
    morris_rules_free(rules);
    free(expected);
}

static void whatever_is_accepted_can_be_written_and_read_again(void **)
{
    rng_state rng = {8};
    morris_rules *rules = load_rules("morris", nullptr);
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
        char text[300];
        size_t length = (size_t)rng_get_int_between(
            &rng, 1, (int)generate_record_text(&rng, text, sizeof text));
        char *cut = memcpy(malloc(length), text, length);
        morris_reader *reader = nullptr;
        morris_record *record = nullptr;
        assert_ok(morris_reader_from_text(rules, cut, length, &reader));
        while (morris_reader_next(reader, &record, nullptr) || record) {
            if (record)
                morris_record_free(round_trip_record(record));
            accepted += record != nullptr;
            morris_record_free(record);
        }
        morris_reader_free(reader);
        free(cut);
    }
    assert_true(accepted > 500);
    morris_rules_free(rules);
}

static void text_longer_than_the_input_buffer_is_kept(void **)
{
    static char text[400000];
    static char comment[sizeof text];
    char *cursor = stpcpy(text, "d6 {");
    char *kept = comment;
    for (int line = 0; line < 20000; line++) {
        cursor += sprintf(cursor, "\xc3\xa9%d\r\n", line);
        kept += sprintf(kept, "%s\xc3\xa9%d", line ? "\n" : "", line);
    }
    cursor = stpcpy(cursor, "} f4 *\nd6 d6");
    morris_reader *reader =
        create_chunked_reader(&(chunked_input){text, (size_t)(cursor - text), 1001, false});
    morris_record *record = nullptr;
    assert_ok(morris_reader_next(reader, &record, nullptr));
    assert_string_equal(get_comment(record, 0), comment);
    assert_string_equal(summarize_reader(reader), "error 20002:4 d6\n");
    morris_record_free(record);
}

static void a_failure_to_read_is_not_the_end_of_a_game(void **state)
{
    static const char text[] = "1. d6 f4 *\n\n1. a1 a7";
    chunked_input input = {text, strlen(text), 5, true};
    morris_reader *reader = create_chunked_reader(&input);
    morris_record *record = nullptr;
    assert_ok(morris_reader_next(reader, &record, nullptr));
    morris_record_free(record);
    assert_int_equal(morris_reader_next(reader, &record, nullptr), MORRIS_E_IO);
    assert_null(record);
    assert_string_equal(summarize_reader(reader), "");

    assert_int_equal(morris_reader_open(nullptr, TESTS_DIR "/no-such.pgn", &reader, nullptr),
                     MORRIS_E_NOT_FOUND);
    /* POSIX opens a directory and fails to read it. Windows fails to open it. */
    morris_status status = morris_reader_open(nullptr, *state, &reader, nullptr);
    if (status == MORRIS_OK)
        status = morris_reader_next(reader, &record, nullptr);
    assert_int_equal(status, MORRIS_E_IO);
    morris_reader_free(reader);
}

#ifndef _WIN32
static void ignore_signal(int)
{
}

static void a_signal_during_a_read_loses_no_game(void **)
{
    static const char *const parts[] = {"", "1. d6 f4", " 2. b4 *\n1. a1", " *\n"};
    int pipe_fds[2];
    assert_int_equal(pipe(pipe_fds), 0);
    /* Without SA_RESTART, a blocked read fails with EINTR. */
    assert_int_equal(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore_signal}, nullptr),
                     0);
    const pid_t reader_pid = getpid();
    const pid_t writer_pid = fork();
    if (!writer_pid) {
        for (size_t i = 0; i < 20 * sizeof parts / sizeof *parts; i++) {
            const char *part = i % 20 ? "" : parts[i / 20];
            if (write(pipe_fds[1], part, strlen(part)) < 0 || usleep(500) ||
                kill(reader_pid, SIGUSR1))
                _exit(1);
        }
        _exit(0);
    }
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", pipe_fds[0]);
    morris_rules *rules = load_rules("morris", nullptr);
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_open(rules, path, &reader, nullptr));
    close(pipe_fds[0]);
    close(pipe_fds[1]);
    assert_string_equal(summarize_reader(reader), "d6 f4 b4 *\na1 *\n");
    assert_int_equal(waitpid(writer_pid, nullptr, 0), writer_pid);
    morris_rules_free(rules);
}
#endif

static void a_game_can_be_skipped_after_its_tags(void **)
{
    static const char text[] = "[Round \"1\"]\n\n1. d6 d6 {[Round \"0\"] *} (zz) 1-0\n\n"
                               "[Round \"2\"][Variant \"Fanorona\"]\n\n1. d6 *\n\n"
                               "[Round \"3\"][Variant \"Achi\"]\n\n{Intro} 1. b2 0-1\n\n"
                               "[Round \"4\"]\n\n1. a1 *\n";
    morris_reader *reader = create_chunked_reader(&(chunked_input){text, strlen(text), 7, false});
    const morris_record *header = nullptr;
    assert_ok(morris_reader_read_tags(reader, &header, nullptr));
    assert_string_equal(get_tag(header, "Round"), "1");
    assert_int_equal(morris_reader_read_tags(reader, &header, nullptr), MORRIS_E_NOT_FOUND);
    assert_null(header);
    assert_ok(morris_reader_read_tags(reader, &header, nullptr));
    assert_int_equal(morris_reader_game_number(reader), 3);
    assert_string_equal(get_movetext(header), "{Intro} *");
    assert_string_equal(get_position_text(morris_record_game(header)), "......... w 4 4");
    assert_string_equal(summarize_reader(reader), "b2 0-1\na1 *\n");
}

/* The summary of the games of `text` from the `first_index`th on, those before it being skipped. */
static const char *summarize_after_skipping(const char *text, size_t first_index)
{
    morris_reader *reader =
        create_chunked_reader(&(chunked_input){text, strlen(text), SIZE_MAX, false});
    const morris_record *header = nullptr;
    for (size_t i = 0; i <= first_index; i++)
        (void)morris_reader_read_tags(reader, &header, nullptr);
    const char *summary = summarize_reader(reader);
    return header ? summary : nullptr;
}

static void skipping_finds_the_same_games_as_reading(void **)
{
    rng_state rng = {9};
    for (int round = 0; round < 300; round++) {
        char text[500];
        generate_record_text(&rng, text, sizeof text);
        char *all_games = strdup(summarize_games(text));
        size_t index = 0;
        for (const char *rest = all_games; *rest; rest = strchr(rest, '\n') + 1) {
            const char *summary = summarize_after_skipping(text, index++);
            if (summary && strcmp(summary, rest) != 0)
                fail_msg("%s\nfrom game %zu gave\n%sand not\n%s", text, index, summary, rest);
        }
        free(all_games);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_of_any_size_give_the_same_games),
        cmocka_unit_test(whatever_is_accepted_can_be_written_and_read_again),
        cmocka_unit_test(text_longer_than_the_input_buffer_is_kept),
#ifndef _WIN32
        cmocka_unit_test(a_signal_during_a_read_loses_no_game),
#endif
        cmocka_unit_test(a_game_can_be_skipped_after_its_tags),
        cmocka_unit_test(skipping_finds_the_same_games_as_reading),
        cmocka_unit_test(a_failure_to_read_is_not_the_end_of_a_game),
    };
    return cmocka_run_group_tests(tests, set_up_temporary_directory, tear_down_temporary_directory);
}
