/* sanmill.c: drives Sanmill's UCI program through pipes, for Nine Men's Morris from the start.
 *
 * Its `go movetime` overruns severalfold, so it gets a node limit and its CPU time is measured. */
#include "player.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

struct sanmill {
    pid_t process;
    clockid_t clock;
    FILE *input, *output;
    char *line;
    size_t line_size;
};

/* Flushes the commands, and returns the text after `marker` in the first reply that has it. */
static char *read_until(sanmill *self, const char *marker)
{
    fflush(self->input);
    while (getline(&self->line, &self->line_size, self->output) >= 0) {
        char *found = strstr(self->line, marker);
        if (found)
            return found + strlen(marker);
        if (strstr(self->line, "sanmill_logical_turn") || strstr(self->line, "error"))
            exit_with_error("Sanmill answered: %s", self->line);
    }
    exit_with_error("Sanmill has ended");
}

static void spawn_process(sanmill *self, const char *path)
{
    int input[2], output[2];
    posix_spawn_file_actions_t actions;
    if (pipe(input) || pipe(output) || posix_spawn_file_actions_init(&actions))
        exit_with_error("cannot make pipes");
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, input[1]);
    char *arguments[] = {(char *)path, nullptr};
    if (posix_spawn(&self->process, path, &actions, nullptr, arguments, environ) ||
        clock_getcpuclockid(self->process, &self->clock))
        exit_with_error("cannot run %s", path);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    self->input = fdopen(input[1], "w");
    self->output = fdopen(output[0], "r");
    if (!self->input || !self->output)
        exit_with_error("out of memory");
}

sanmill *start_sanmill(const char *path)
{
    static const char *const settings[] = {
        "SkillLevel value 30",  "DeveloperMode value false", "DrawOnHumanExperience value false",
        "MoveTimeMs value 0",   "IDSEnabled value true",     "StrictFailurePolicy value true",
        "Shuffling value false"};
    sanmill *self = allocate_zeroed(1, sizeof *self);
    spawn_process(self, path);
    fputs("uci\n", self->input);
    read_until(self, "uciok");
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        fprintf(self->input, "setoption name %s\n", settings[i]);
    return self;
}

void stop_sanmill(sanmill *self)
{
    fputs("quit\n", self->input);
    fclose(self->input);
    waitpid(self->process, nullptr, 0);
    fclose(self->output);
    free(self->line);
    free(self);
}

/* Sanmill expects each removal as a separate token. Replaying the game is not timed. */
static void send_position(sanmill *self, const morris_game *game)
{
    size_t count = morris_game_played_steps(game, nullptr, 0);
    morris_step *steps = allocate_zeroed(count, sizeof *steps);
    morris_game_played_steps(game, steps, count);
    fputs(count ? "position startpos moves" : "position startpos", self->input);
    for (size_t i = 0; i < count; i++) {
        char text[16];
        morris_turn_text(morris_game_rules(game), steps[i], text, sizeof text);
        fprintf(self->input, " %s", text);
    }
    free(steps);
    fputs("\nisready\n", self->input);
    read_until(self, "readyok");
}

static double get_process_cpu_seconds(const sanmill *self)
{
    struct timespec now = {};
    clock_gettime(self->clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

morris_turn choose_sanmill_turn(sanmill *self, const morris_game *game, uint64_t nodes,
                                search_cost *cost)
{
    send_position(self, game);
    double start = get_process_cpu_seconds(self);
    fprintf(self->input, "go logical nodes %llu depth 30\n", (unsigned long long)nodes);
    char *text = read_until(self, "\"logical_move_id\":\"");
    cost->seconds = get_process_cpu_seconds(self) - start;
    const char *total = strstr(self->line, "\"total_nodes\":");
    cost->nodes = total ? strtoull(strchr(total, ':') + 1, nullptr, 10) : 0;

    morris_turn turn = MORRIS_TURN_NONE;
    morris_error *error = nullptr;
    text[strcspn(text, "\"")] = '\0';
    check_status(morris_turn_parse(morris_game_rules(game), text, &turn, &error), &error);
    return turn;
}
