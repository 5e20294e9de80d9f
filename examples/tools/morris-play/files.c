/* files.c: saves, loads and reviews the game as a record. */
#include "session.h"

#include "../cli.h"
#include "../platform.h"

#include <sys/stat.h>

static constexpr uint64_t REVIEW_NODES_PER_TURN = 100'000;

/* Prints `prefix`, the untrusted `text` and `suffix`. */
static void print_user_text(const char *prefix, const char *text, const char *suffix)
{
    fputs(prefix, stdout);
    cli_write_text(stdout, text);
    fputs(suffix, stdout);
}

static void set_overwritable_path(play_session *session, const char *path)
{
    free(session->overwritable_path);
    session->overwritable_path = strdup(path);
}

/* A copy of the session's record whose main line and result are those of the current game. */
static morris_record *create_snapshot(const play_session *session)
{
    morris_record *record = nullptr;
    play_require_success(morris_record_copy(session->record, &record));
    play_require_success(morris_record_set_game(record, session->game));
    return record;
}

/* Returns false and sets errno on failure. */
static bool write_and_close(FILE *file, const char *text)
{
    if (!file)
        return false;
    bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written;
}

/* Replaces the regular file `path` by renaming a temporary file, so that a failed write leaves the
 * old game intact. Returns false and sets errno on failure. */
static bool replace_file(const char *path, const char *text)
{
    size_t size = strlen(path) + 32;
    char *temporary_path = play_allocate_array(size, 1);
    snprintf(temporary_path, size, "%s.%ld.tmp", path, (long)getpid());
    FILE *file = fopen(temporary_path, "wx");
    bool is_created = file != nullptr;
    bool is_replaced = write_and_close(file, text) && cli_replace_file(temporary_path, path);
    int error_code = errno;
    if (is_created && !is_replaced)
        remove(temporary_path);
    free(temporary_path);
    errno = error_code;
    return is_replaced;
}

static void write_record(play_session *session, const morris_record *record, const char *path)
{
    struct stat file_status;
    bool has_contents =
        stat(path, &file_status) == 0 && S_ISREG(file_status.st_mode) && file_status.st_size > 0;
    bool may_overwrite =
        session->overwritable_path && strcmp(path, session->overwritable_path) == 0;
    set_overwritable_path(session, path);
    if (has_contents && !may_overwrite) {
        print_user_text("", path, " exists. Repeat the command to overwrite it.\n");
        return;
    }
    size_t size = morris_record_pgn(record, nullptr, 0) + 1;
    char *pgn = play_allocate_array(size, 1);
    morris_record_pgn(record, pgn, size);
    /* Renaming would replace a symbolic link instead of its target. */
    bool is_replaceable = has_contents && !cli_is_symbolic_link(path);
    if (is_replaceable ? replace_file(path, pgn) : write_and_close(fopen(path, "w"), pgn)) {
        print_user_text("Saved ", path, ".\n");
    } else {
        const char *reason = strerror(errno);
        print_user_text("Cannot save ", path, "");
        printf(": %s.\n", reason);
    }
    free(pgn);
}

void play_save_game(play_session *session, const char *path)
{
    if (!*path) {
        printf("Give a file name, as in: save game.pgn\n");
        return;
    }
    morris_record *record = create_snapshot(session);
    size_t undone_count = morris_record_turns(session->record, nullptr, 0) -
                          morris_node_get_depth(session->record, session->node);
    if (undone_count)
        printf("The file omits the turns that you took back (%zu).\n", undone_count);
    write_record(session, record, path);
    morris_record_free(record);
}

void play_load_game(play_session *session, const char *path)
{
    if (!*path) {
        printf("Give a file name, as in: load game.pgn\n");
        return;
    }
    morris_reader *reader = nullptr;
    morris_record *record = nullptr, *second_record = nullptr;
    morris_error *error = nullptr;
    if (morris_reader_open(morris_game_rules(session->game), path, &reader, &error) ||
        morris_reader_next(reader, &record, &error) ||
        (record && play_open_record(session, record, &error))) {
        play_show_error(error);
    } else if (!record) {
        print_user_text("", path, " contains no game.\n");
    } else {
        /* The human takes the side to move, so the computer does not move unasked. */
        if (!morris_game_outcome(session->game))
            session->human_side = morris_game_side(session->game);
        bool has_more_games = morris_reader_next(reader, &second_record, nullptr) || second_record;
        if (!has_more_games)
            set_overwritable_path(session, path);
        print_user_text(has_more_games ? "Loaded the first game of " : "Loaded ", path, ".\n");
        for (size_t i = 0; morris_record_get_warning(record, i); i++)
            print_user_text("Warning: ", morris_error_message(morris_record_get_warning(record, i)),
                            "\n");
        play_show_title(session);
    }
    morris_record_free(second_record);
    morris_reader_free(reader);
}

static bool show_progress(void *, uint64_t done, uint64_t total)
{
    printf("\rReviewing: %" PRIu64 " of %" PRIu64 " turns", done, total);
    fflush(stdout);
    return true;
}

/* Prints each turn that is marked as an error, with its comment. Returns their number. */
static size_t print_mistakes(const morris_record *record)
{
    size_t count = 0;
    morris_node node;
    for (size_t depth = 1; (node = morris_record_get_node(record, depth)); depth++) {
        morris_mark mark = morris_node_get_mark(record, node);
        if (mark != MORRIS_MARK_DUBIOUS && mark != MORRIS_MARK_MISTAKE &&
            mark != MORRIS_MARK_BLUNDER)
            continue;
        char text[PLAY_TEXT_SIZE];
        morris_node_format_turn(record, node, text, sizeof text);
        printf("%-14s ", text);
        morris_node_get_comment(record, node, text, sizeof text);
        cli_write_text(stdout, text);
        putchar('\n');
        count++;
    }
    return count;
}

void play_review_game(play_session *session, const char *path)
{
    const morris_search_options options = {sizeof options, .nodes = REVIEW_NODES_PER_TURN};
    const bool is_terminal = isatty(STDOUT_FILENO);
    morris_record *record = create_snapshot(session);
    morris_error *error = nullptr;
    morris_status status = morris_record_evaluate_turns(
        record, session->engine, &options, is_terminal ? show_progress : nullptr, nullptr, &error);
    if (is_terminal)
        printf("\r%40s\r", ""); /* Erases the progress line. */
    if (status)
        play_show_error(error);
    else if (print_mistakes(record) == 0)
        printf("The review found no mistakes.\n");
    if (status == MORRIS_OK && *path)
        write_record(session, record, path);
    morris_record_free(record);
}
