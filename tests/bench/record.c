/* bench-record: how fast records are read and checked, and written.
 *
 *   bench-record [WORD]           times several kinds of file, made in memory from random games;
 *                                 WORD keeps those whose labels begin with it
 *   bench-record GAME COUNT       prints COUNT random games as PGN, for timing morris-replay */
#include "benchmark.h"

#include <morris/morris.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int RUN_COUNT = 3;
constexpr int MAX_TURNS = 100; /* Random games run far longer than people's do. */
constexpr size_t FILE_SIZE = 8 << 20;
constexpr size_t GAME_SIZE = 2 << 20;

typedef enum record_format : uint8_t {
    TAGGED,
    PASTED,
    COMMENTED,
    LONG_COMMENTS,
    VARIATIONS
} record_format;

typedef struct benchmark_case {
    const char *label, *game, *overrides;
    record_format format;
} benchmark_case;

static const benchmark_case benchmark_cases[] = {
    {"Nine Men's Morris, PGN", "morris", nullptr, TAGGED},
    {"the same with overrides", "morris", "removals=per_line", TAGGED},
    {"pasted lists", "morris", nullptr, PASTED},
    {"a mark and comment on each turn", "morris", nullptr, COMMENTED},
    {"16 KB of comment on each turn", "morris", nullptr, LONG_COMMENTS},
    {"variations 200 deep on each turn", "morris", nullptr, VARIATIONS},
    {"Achi, PGN", "achi", nullptr, TAGGED},
    {"Tic-tac-toe, PGN", "tic-tac-toe", nullptr, TAGGED},
    {"Dara, PGN", "dara", nullptr, TAGGED},
    {"Qubic, PGN", "qubic", nullptr, TAGGED},
};

static morris_record *create_random_record(const morris_rules *rules, uint64_t *seed)
{
    morris_game *game = nullptr;
    morris_record *record = nullptr;
    require_success(morris_game_new(rules, MORRIS_WHITE, &game));
    for (int turn = 0; turn < MAX_TURNS && !morris_game_outcome(game); turn++)
        require_success(morris_game_play_turn(game, morris_game_random_turn(game, seed)));
    require_success(morris_record_new(game, &record));
    morris_game_free(game);
    static const char *const tags[][2] = {{"Event", "Club night"}, {"Site", "Ribe"},
                                          {"Date", "2026.3.14"},   {"Round", "2"},
                                          {"White", "Computer"},   {"Black", "Human"}};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        require_success(morris_record_set_tag(record, tags[i][0], tags[i][1], nullptr));
    return record;
}

static size_t write_repeated(char *out, const char *fragment, int count)
{
    size_t length = 0;
    while (count--)
        length += (size_t)sprintf(out + length, "%s", fragment);
    return length;
}

/* A padded list with no tags, with the annotations of `format` after each turn. */
static size_t write_list(char *out, const morris_record *record, record_format format)
{
    morris_turn turns[MAX_TURNS];
    size_t count = morris_record_turns(record, turns, MAX_TURNS);
    char *cursor = out;
    for (size_t i = 0; i < count; i++) {
        cursor += i % 2 ? sprintf(cursor, "    ") : sprintf(cursor, "\r\n%2zu.    ", i / 2 + 1);
        cursor +=
            morris_turn_text(morris_game_rules(morris_record_game(record)), turns[i], cursor, 64);
        if (format == COMMENTED)
            cursor += sprintf(cursor, "!? {[%%eval 0.25] [%%clk 0:04:59]}");
        if (format == LONG_COMMENTS) {
            *cursor++ = '{';
            cursor += write_repeated(cursor,
                                     "Gr\xc3\xbc\xc3\x9f"
                                     "e from a very talkative annotator.\n",
                                     400);
            *cursor++ = '}';
        }
        if (format == VARIATIONS) {
            cursor += write_repeated(cursor, " (1. d6 {or} f4", 200);
            cursor += write_repeated(cursor, ")", 200);
        }
    }
    return (size_t)(cursor - out) +
           (size_t)sprintf(cursor, " %s\r\n", morris_record_result(record));
}

static size_t generate_file(char *text, const morris_rules *rules, record_format format)
{
    uint64_t seed = 1;
    size_t length = 0;
    while (length < FILE_SIZE) {
        morris_record *record = create_random_record(rules, &seed);
        length += format == TAGGED ? morris_record_pgn(record, text + length, GAME_SIZE)
                                   : write_list(text + length, record, format);
        morris_record_free(record);
    }
    return length;
}

/* Reads every game, and writes it again into `out` if that is not NULL. Returns the seconds. */
static double read_all(const morris_rules *rules, const char *text, size_t length, char *out,
                       size_t *turns)
{
    double start = get_cpu_seconds();
    morris_reader *reader = nullptr;
    require_success(morris_reader_from_text(rules, text, length, &reader));
    *turns = 0;
    for (morris_record *record = nullptr;; morris_record_free(record)) {
        require_success(morris_reader_next(reader, &record, nullptr));
        if (!record)
            break;
        *turns += morris_record_turns(record, nullptr, 0);
        if (out)
            morris_record_pgn(record, out, GAME_SIZE);
    }
    morris_reader_free(reader);
    return get_cpu_seconds() - start;
}

static void run_benchmark(const benchmark_case *benchmark)
{
    static char text[FILE_SIZE + GAME_SIZE];
    static char out[GAME_SIZE];
    morris_rules *rules = nullptr;
    require_success(morris_rules_load(benchmark->game, benchmark->overrides, &rules, nullptr));
    size_t length = generate_file(text, rules, benchmark->format);
    size_t turns = 0;
    double read_seconds = INFINITY, rewrite_seconds = INFINITY;
    for (int run = 0; run < RUN_COUNT; run++) {
        read_seconds = fmin(read_seconds, read_all(rules, text, length, nullptr, &turns));
        rewrite_seconds = fmin(rewrite_seconds, read_all(rules, text, length, out, &turns));
    }
    printf("%-34s %10.2f %8.0f %12.2f\n", benchmark->label, (double)turns / read_seconds / 1e6,
           (double)length / read_seconds / 1e6, (double)turns / rewrite_seconds / 1e6);
    morris_rules_free(rules);
}

static void print_games(const char *game, unsigned long count)
{
    static char text[GAME_SIZE];
    morris_rules *rules = nullptr;
    uint64_t seed = 1;
    require_success(morris_rules_open(game, nullptr, &rules, nullptr));
    while (count--) {
        morris_record *record = create_random_record(rules, &seed);
        morris_record_pgn(record, text, sizeof text);
        fputs(text, stdout);
        morris_record_free(record);
    }
    morris_rules_free(rules);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        print_games(argv[1], strtoul(argv[2], nullptr, 10));
        return 0;
    }
    printf("%-34s %10s %8s %12s\n", "input", "Mturns/s", "MB/s", "also written");
    for (const benchmark_case *benchmark = benchmark_cases;
         benchmark < benchmark_cases + sizeof benchmark_cases / sizeof *benchmark_cases;
         benchmark++)
        if (argc < 2 || strncmp(benchmark->label, argv[1], strlen(argv[1])) == 0)
            run_benchmark(benchmark);
    return 0;
}
