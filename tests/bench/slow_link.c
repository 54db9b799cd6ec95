/* slow_link [--silent] [--brisk] [--copy FILE] [--pid FILE] STEP... -- COMMAND [ARGUMENT...]
 *
 * Runs the viewer on a terminal of 120x40 behind a link of 1 Mbit/s and 100 ms each way. As with
 * sshd, the pty is emptied at once and the queue forms beyond it. The terminal answers status
 * requests unless it is --silent. FILE gets all that it was sent.
 *
 * A STEP is keys, typed at the rate of a held key; an empty one only watches. The last must end the
 * command, whose status is passed on. For the start and each step but that last, once the link is
 * quiet, a line gives
 *
 *     BYTES FRAMES LARGEST_FRAME LONGEST_QUEUE LAG_MS
 *
 * Frames are told by the request that ends each. The queue is the bytes that wait for the link. The
 * lag is from typing the last key to seeing the last byte.
 *
 * Where COMMAND only leads to the viewer, as ssh does, --pid names a file with the viewer's id.
 *
 * --brisk is for counting the bytes of many steps: answers come at once, and a step is over when
 * the viewer has sent a frame and gone back to sleep. */
#include <err.h>
#include <math.h>
#include <poll.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"

#define BYTES_A_SECOND 125000.0
#define DELAY 0.1
#define KEY_INTERVAL (1.0 / 30)
#define QUIET 0.35
#define REQUEST "\033[5n"
#define ANSWER "\033[0n"
enum { COLUMNS = 120, LINES = 40, PATIENCE_SECONDS = 120 };

struct link {
    int terminal;
    pid_t command, viewer;
    const char *pid_file;
    bool ended, silent, brisk;
    char *output; /* all of it */
    size_t size, room, searched, frame_start;
    double free_at;  /* when the last byte so far will have set out */
    double *answers; /* when each reaches the viewer */
    size_t answer_count, answer_room, answered;
    size_t frames, largest_frame; /* of this step */
    double longest_queue;
};

static void type(const struct link *link, const char *text, size_t size)
{
    if (!link->ended && write(link->terminal, text, size) != (ssize_t)size)
        err(1, "cannot type");
}

static void note_request(struct link *link, size_t end)
{
    link->frames++;
    if (end - link->frame_start > link->largest_frame)
        link->largest_frame = end - link->frame_start;
    link->frame_start = end;
    if (!link->silent)
        must_append(link->answers, link->answer_count, link->answer_room) =
            link->brisk ? 0
                        : link->free_at - (double)(link->size - end) / BYTES_A_SECOND + 2 * DELAY;
}

static void take_output(struct link *link)
{
    char bytes[1 << 16];
    ssize_t got = read(link->terminal, bytes, sizeof bytes);
    link->ended = got <= 0;
    if (link->ended)
        return;
    for (ssize_t i = 0; i < got; i++)
        must_append(link->output, link->size, link->room) = bytes[i];
    double now = clock_seconds();
    link->free_at = fmax(link->free_at, now) + (double)got / BYTES_A_SECOND;
    link->longest_queue = fmax(link->longest_queue, (link->free_at - now) * BYTES_A_SECOND);
    for (; link->searched + strlen(REQUEST) <= link->size; link->searched++)
        if (memcmp(link->output + link->searched, REQUEST, strlen(REQUEST)) == 0)
            note_request(link, link->searched + strlen(REQUEST));
}

/* Plays the link for a millisecond at most. */
static void tick(struct link *link)
{
    if (poll(&(struct pollfd){link->terminal, POLLIN, 0}, 1, 1) > 0)
        take_output(link);
    for (; link->answered < link->answer_count && link->answers[link->answered] <= clock_seconds();
         link->answered++)
        type(link, ANSWER, strlen(ANSWER));
}

/* Returns when the last key reached the viewer. */
static double type_keys(struct link *link, const char *keys)
{
    double typed_at = clock_seconds();
    for (const char *key = keys; *key != '\0'; key++) {
        while (key > keys && !link->ended && clock_seconds() < typed_at + KEY_INTERVAL)
            tick(link);
        typed_at = clock_seconds();
        type(link, key, 1);
    }
    return typed_at;
}

/* On a loaded machine, silence does not mean that it has finished. */
static bool is_at_work(pid_t process)
{
    char text[512];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)process);
    FILE *file = fopen(text, "re");
    if (!file)
        return false;
    const char *name_end = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return name_end && (strncmp(name_end, ") R", 3) == 0 || strncmp(name_end, ") D", 3) == 0);
}

static bool is_quiet(const struct link *link, double since, bool briskly)
{
    bool has_waited = clock_seconds() >= fmax(since, link->free_at) + 2 * DELAY + QUIET;
    return (has_waited || (briskly && link->frames > 0)) && !is_at_work(link->viewer) &&
           !is_at_work(link->command) &&
           poll(&(struct pollfd){link->terminal, POLLIN, 0}, 1, 0) == 0;
}

static void await_quiet(struct link *link, double since, bool briskly)
{
    while (!link->ended && !is_quiet(link, since, briskly))
        tick(link);
    if (link->ended)
        errx(1, "the command ended early: %.*s", link->size < 500 ? (int)link->size : 0,
             link->size ? link->output : "");
}

static bool has_drawn(const struct link *link)
{
    return link->size > 0 && memmem(link->output, link->size, "help", strlen("help"));
}

static pid_t viewer_of(const struct link *link)
{
    if (!link->pid_file)
        return link->command;
    char text[32];
    FILE *file = fopen(link->pid_file, "re");
    if (!file || !fgets(text, sizeof text, file))
        err(1, "%s", link->pid_file);
    fclose(file);
    return (pid_t)strtol(text, NULL, 10);
}

static void play_step(struct link *link, const char *keys)
{
    size_t start = link->size;
    link->frames = link->largest_frame = 0;
    link->longest_queue = 0;
    double typed_at = type_keys(link, keys);
    while (!link->ended && !has_drawn(link))
        tick(link);
    if (!link->viewer && !link->ended)
        link->viewer = viewer_of(link);
    await_quiet(link, typed_at, link->brisk && keys[0] != '\0');
    printf("%zu %zu %zu %.0f %.0f\n", link->size - start, link->frames, link->largest_frame,
           link->longest_queue,
           link->size > start ? 1e3 * (link->free_at - typed_at + 2 * DELAY) : 0);
}

static pid_t start_command(struct link *link, char **command)
{
    pid_t child =
        forkpty(&link->terminal, NULL, NULL, &(struct winsize){.ws_col = COLUMNS, .ws_row = LINES});
    if (child < 0)
        err(1, "no terminal");
    if (child == 0) {
        setenv("TERM", "xterm-256color", 1);
        unsetenv("NO_COLOR");
        execvp(command[0], command);
        err(1, "%s", command[0]);
    }
    return child;
}

static void copy_output(const struct link *link, const char *path)
{
    FILE *file = fopen(path, "we");
    if (!file || fwrite(link->output, 1, link->size, file) != link->size || fclose(file) != 0)
        err(1, "%s", path);
}

int main(int argc, char **argv)
{
    struct link link = {0};
    const char *copy = NULL;
    int step = 1;
    for (; step + 1 < argc; step++) {
        if (strcmp(argv[step], "--silent") == 0)
            link.silent = true;
        else if (strcmp(argv[step], "--brisk") == 0)
            link.brisk = true;
        else if (strcmp(argv[step], "--copy") == 0)
            copy = argv[++step];
        else if (strcmp(argv[step], "--pid") == 0)
            link.pid_file = argv[++step];
        else
            break;
    }
    int dashes = step;
    while (dashes < argc && strcmp(argv[dashes], "--") != 0)
        dashes++;
    if (dashes == step || dashes + 1 >= argc)
        errx(2, "usage: slow_link [OPTION...] STEP... -- COMMAND...");

    link.command = start_command(&link, &argv[dashes + 1]);
    alarm(PATIENCE_SECONDS);
    play_step(&link, "");
    for (; step < dashes - 1; step++)
        play_step(&link, argv[step]);
    type_keys(&link, argv[step]);
    while (!link.ended)
        tick(&link);
    if (copy)
        copy_output(&link, copy);
    free(link.output);
    free(link.answers);
    int status;
    return waitpid(link.command, &status, 0) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
