#include "common/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/bounds.h"
#include "common/clock.h"

#define REDRAW_SECONDS 0.1

enum { WIDEST_BAR = 40, ROOM_FOR_TEXT = 36 };

struct progress progress_start(const char *label)
{
    double now = clock_seconds();
    return (struct progress){label, now, now + 2 * REDRAW_SECONDS, isatty(STDERR_FILENO),
                             .step_count = 1};
}

struct progress progress_start_listing(void)
{
    struct stat output;
    bool is_file = fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
    return is_file ? progress_start("Printing") : (struct progress){0};
}

void progress_step(struct progress *progress, size_t step, size_t step_count)
{
    progress->step = step;
    progress->step_count = step_count;
}

void progress_show(struct progress *progress, double done)
{
    double now = progress->enabled ? clock_seconds() : 0;
    if (!progress->enabled || now < progress->next_drawing)
        return;
    progress->next_drawing = now + REDRAW_SECONDS;
    progress->drawn = true;
    done = ((double)progress->step + clamp_double(done, 0, 1)) / (double)progress->step_count;

    struct winsize size;
    bool knows_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    int width = knows_width ? clamp_int(size.ws_col - ROOM_FOR_TEXT, 0, WIDEST_BAR) : WIDEST_BAR;
    char bar[WIDEST_BAR + 1] = "";
    for (int i = 0; i < width; i++)
        bar[i] = i < done * width ? '#' : '.';
    char left[32] = "";
    if (done > 0.02 && done < 1)
        snprintf(left, sizeof left, ", %.0f s left", (now - progress->started) * (1 - done) / done);
    fprintf(stderr, "\r%s [%s] %.0f%%%s\033[K", progress->label, bar, 100 * done, left);
}

void progress_clear(struct progress *progress)
{
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}
