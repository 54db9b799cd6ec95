/* MPE's calls without MPI. Usage: mpe_solo SCENE [COUNT]; the log is SCENE.clog2. */
#define CLOG_NOMPI
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "mpe_log.h"

static long count;

static void print_results(void)
{
    printf("%d:", MPE_Initialized_logging());
    printf(" %d", MPE_Describe_state(600, 601, "state", "red"));
    printf(" %d", MPE_Describe_event(5000, "event", NULL));
    printf(" %d", MPE_Log_bare_event(5000));
    printf(" %d", MPE_Log_send(0, 1, 2));
    printf(" %d", MPE_Log_comm_receive(0, 0, 1, 2));
    printf(" %d", MPE_Log_sync_clocks());
    printf(" %d", MPE_Stop_log());
    printf(" %d\n", MPE_Start_log());
}

static int play_phases(void)
{
    print_results();
    printf("finish %d\n", MPE_Finish_log("early"));
    printf("init %d\n", MPE_Init_log());
    printf("init %d\n", MPE_Init_log());
    print_results();
    printf("finish %d\n", MPE_Finish_log("phases"));
    printf("finish %d\n", MPE_Finish_log("twice"));
    print_results();
    printf("%s\n", MPE_Log_merged_logfilename());
    MPE_Init_log();
    MPE_Describe_event(5001, "second", "red");
    MPE_Log_bare_event(5001);
    return MPE_Finish_log("again");
}

static void log_info(const char *name, const char *format, const char *info)
{
    int event;
    MPE_Log_get_solo_eventID(&event);
    MPE_Describe_info_event(event, name, "red", format);
    MPE_Log_event(event, 0, info);
}

static void play_packing(void)
{
    MPE_LOG_BYTES info = {0};
    MPE_LOG_BYTES copy;
    int at = 0;
    MPE_Log_pack(info, &at, 'h', 2, (int16_t[]){-2, 3});
    MPE_Log_pack(info, &at, 'd', 1, &(int32_t){-70000});
    MPE_Log_pack(info, &at, 'l', 1, &(int64_t){5000000000});
    MPE_Log_pack(info, &at, 'x', 1, &(int32_t){0xbeef});
    MPE_Log_pack(info, &at, 'X', 1, &(int64_t){0x123456789a});
    MPE_Log_pack(info, &at, 'e', 1, &(float){1.5F});
    log_info("numbers", "%h %h %d %l %x %X %e", info);
    printf("%d", MPE_Log_pack(info, &at, 'h', 1, "ab"));
    printf(" %d\n", at);

    at = 0;
    printf("%d", MPE_Log_pack(info, &at, 's', 31, "thirty-one bytes are one too many"));
    printf(" %d", MPE_Log_pack(info, &at, 'q', 1, "a"));
    printf(" %d", MPE_Log_pack(info, &at, 'd', -1, "abcd"));
    printf(" %d\n", at);

    /* These bytes begin like the string "@Y". */
    MPE_Log_pack(info, &at, 'E', 1, &(double){100});
    MPE_Log_pack(info, &at, 's', 4, "text");
    memcpy(copy, info, sizeof copy);
    log_info("lookalike", "%E %s", copy);
}

/* Strings that end where the readable memory does, and one with a secret behind it. */
static void play_strings(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *end = pages + page;
    log_info("across", "%d %d", memcpy(end - 4, "\0\0\0\1\0\0\0\2", 9));
    mprotect(end, page, PROT_NONE);
    log_info("last", NULL, memcpy(end - 5, "edge", 5));
    log_info("empty", NULL, end - 1);
    log_info("first", NULL, "shown\0secret");
}

static void *log_own_states(void *name)
{
    int start;
    int end;
    for (int i = 0; i < count; i++) {
        MPE_Log_get_state_eventIDs(&start, &end);
        printf("%d\n%d\n", start, end);
    }
    MPE_Log_get_state_eventIDs(&start, &end);
    MPE_Describe_state(start, end, name, "red");
    MPE_Log_bare_event(start);
    MPE_Log_bare_event(end);
    return NULL;
}

static void play_threads(void)
{
    static char names[][8] = {"one", "two", "three"};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, log_own_states, names[i]);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void log_states(const char *name)
{
    int start;
    int end;
    MPE_Log_get_state_eventIDs(&start, &end);
    MPE_Describe_state(start, end, name, "red");
    for (long i = 0; i < count; i++) {
        MPE_Log_bare_event(start);
        MPE_Log_bare_event(end);
    }
}

/* In kB. Unlike getrusage, it does not count what the process was before its exec. */
static long peak_memory(void)
{
    char line[256];
    long peak = -1;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            peak = strtol(line + 6, NULL, 10);
    fclose(status);
    return peak;
}

int main(int argc, char **argv)
{
    const char *scene = argv[1];
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
    if (strcmp(scene, "phases") == 0)
        return play_phases();
    MPE_Init_log();
    if (strcmp(scene, "packing") == 0)
        play_packing();
    else if (strcmp(scene, "strings") == 0)
        play_strings();
    else if (strcmp(scene, "threads") == 0)
        play_threads();
    else
        log_states("work");
    int result = MPE_Finish_log(scene);
    if (strcmp(scene, "memory") == 0)
        printf("%ld\n", peak_memory());
    return result;
}
