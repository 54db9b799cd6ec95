/* Processes without MPI cannot agree on a start, so they all count from the boot. The logs of one
 * host then have one time axis, whichever tool joins them, and there is nothing to measure. */
#include "trace/record/job/clocks.h"

#include "trace/record/job/boot.h"

double clocks_start(const struct record_settings *settings, struct drift *drift)
{
    (void)settings;
    (void)drift;
    return boot_clock().shift;
}

void clocks_measure(struct drift *drift)
{
    (void)drift;
}

void clocks_end(void)
{
}
