/* Each thread reads the real clock at an anchor, and counts cycles from there for ANCHOR_SPAN. Even
 * while NTP slews at its limit of 500 ppm, that strays by 25 ns, less than any message takes. */
#include "trace/record/clock.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "common/bounds.h"
#include "common/clock.h"
#include "trace/record/recorder.h"
#include "trace/record/session.h"

#define ANCHOR_SPAN 50e-6
#define LONGEST_READING 250e-9 /* a slower reading of the real clock was interrupted */
#define RATE_SPAN 1e-3         /* over which the counter's rate is measured, again and again */
#define RATE_TOLERANCE 1e-3

#if defined(__x86_64__)
#define COUNTER_SOURCE "tsc "

static inline uint64_t read_counter(void)
{
    return __builtin_ia32_rdtsc();
}

static inline void finish_earlier_work(void)
{
    __builtin_ia32_lfence();
}
#elif defined(__aarch64__)
#define COUNTER_SOURCE "arch_sys_counter "

static inline uint64_t read_counter(void)
{
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
}

static inline void finish_earlier_work(void)
{
    __asm__ volatile("isb" ::: "memory");
}
#else
#define COUNTER_SOURCE "none "

static inline uint64_t read_counter(void)
{
    return 0;
}

static inline void finish_earlier_work(void)
{
}
#endif

struct reading {
    uint64_t ticks;
    double seconds;
};

static FAST_THREAD_LOCAL struct {
    struct reading anchor, rate_start;
    uint64_t span; /* in ticks; 0 while the counter is not to be used */
    double tick;   /* in seconds */
    double latest;
    bool is_steady;
} own;

static atomic_bool trusts_counter;

/* The kernel takes a counter off this list if it stops, or differs between cores. */
void clock_prepare(void)
{
    char sources[256] = "";
    int file = open("/sys/devices/system/clocksource/clocksource0/available_clocksource",
                    O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    if (read(file, sources, sizeof sources - 1) > 0)
        trusts_counter = strstr(sources, COUNTER_SOURCE) != NULL;
    close(file);
}

/* A rate counts once it has been found twice: a suspended or migrated machine gives a false one. */
static void measure_rate(struct reading now)
{
    double seconds = now.seconds - own.rate_start.seconds;
    if (seconds < RATE_SPAN)
        return;
    double tick = seconds / max_double((double)(now.ticks - own.rate_start.ticks), 1);
    own.is_steady =
        tick > own.tick * (1 - RATE_TOLERANCE) && tick < own.tick * (1 + RATE_TOLERANCE);
    own.tick = tick;
    own.rate_start = now;
}

static __attribute__((noinline)) double drop_anchor(void)
{
    if (!atomic_load_explicit(&trusts_counter, memory_order_relaxed))
        return clock_seconds();
    finish_earlier_work();
    uint64_t before = read_counter();
    double seconds = clock_seconds();
    finish_earlier_work();
    uint64_t taken = read_counter() - before;
    own.anchor = (struct reading){before + taken / 2, seconds};
    bool is_sharp = (double)taken * own.tick < LONGEST_READING;
    if (is_sharp || !own.is_steady)
        measure_rate(own.anchor);
    own.span = is_sharp && own.is_steady ? (uint64_t)(ANCHOR_SPAN / own.tick) : 0;
    return seconds;
}

static inline double read_clock(void)
{
    uint64_t ticks = own.span > 0 ? read_counter() - own.anchor.ticks : 0;
    double seconds =
        ticks < own.span ? own.anchor.seconds + (double)(int64_t)ticks * own.tick : drop_anchor();
    own.latest = max_double(own.latest, seconds);
    return own.latest - session.epoch;
}

/* Without the fence, a receive could be stamped before the load that saw its message. */
double recorder_now(void)
{
    finish_earlier_work();
    return read_clock();
}

double recorder_poll_now(void)
{
    return read_clock();
}
