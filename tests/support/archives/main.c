#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/archives/script.h"

/* Nanoseconds since 1970: too many for a double. */
#define FIRST_TICK UINT64_C(1700000000000000001)

void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "make_archive: cannot %s\n", what);
    exit(1);
}

static uint32_t place_of(struct script *script, const char *name)
{
    for (uint32_t i = 0; i < script->name_count; i++)
        if (strcmp(script->names[i], name) == 0)
            return i;
    require(script->name_count < MOST_NAMES, "keep more names");
    snprintf(script->names[script->name_count], sizeof *script->names, "%s", name);
    return script->name_count++;
}

static const char *next_word(void)
{
    const char *word = strtok(NULL, " \n");
    return word ? word : "";
}

static uint32_t next_number(void)
{
    return (uint32_t)strtoul(next_word(), NULL, 10);
}

bool script_next(struct script *script, struct step *step)
{
    static const char *const actions[ACTION_COUNT] = {"enter", "leave",    "send",       "receive",
                                                      "isend", "ireceive", "collective", "counter"};
    char line[256];
    const char *time = fgets(line, sizeof line, stdin) ? strtok(line, " ") : NULL;
    if (!time)
        return false;
    *step =
        (struct step){.ticks = FIRST_TICK + strtoull(time, NULL, 10) * (TICKS_PER_SECOND / 1000),
                      .thread = next_number()};
    script->length = step->ticks - FIRST_TICK;
    const char *action = next_word();
    while (step->action < ACTION_COUNT && strcmp(action, actions[step->action]) != 0)
        step->action++;
    require(step->action < ACTION_COUNT && step->thread < THREADS, "understand a line");
    if (step->action <= LEAVE)
        step->function = place_of(script, next_word());
    step->communicator = next_number();
    step->peer = next_number();
    step->tag = next_number();
    step->size = next_number();
    return true;
}

int main(int argc, char **argv)
{
    require(argc == 3, "run without a format and a name");
    if (strcmp(argv[1], "otf2") == 0)
        write_otf2(argv[2]);
    else
        write_otf(argv[2], strcmp(argv[1], "otf.z") == 0);
    return 0;
}
