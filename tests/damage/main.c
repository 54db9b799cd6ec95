/* damage CUTS CHANGES NAME MEMBER... <COMMANDS
 *
 * Damages files of the current directory, the MEMBERs in turn and one at a time: CUTS times by
 * cutting one short, and CHANGES times by changing some bytes. Each time it runs the COMMANDS, one
 * on a line, under a cap of 1 GB and 10 s. A command passes if it exits with 0, or with 1 after one
 * line that holds NAME and with no new file left. Only one whose line starts with ! may rewrite
 * its input.
 *
 * Prints a line for each fault, and then "runs RUNS refused N faults N seconds SUM LONGEST kib
 * PEAK". VARIANT=N in the environment runs only that variant, and leaves it in place. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/memory.h"
#include "tests/damage/folder.h"
#include "tests/damage/trial.h"
#include "tests/damage/variant.h"

enum { MOST_COMMANDS = 16, LINE_ROOM = 256 };

struct campaign {
    unsigned cuts, changes;
    const char *name;
    char lines[MOST_COMMANDS][LINE_ROOM];
    struct command commands[MOST_COMMANDS];
    size_t command_count;
    long runs, refusals, faults, peak_kib;
    double seconds, longest;
};

static void read_commands(struct campaign *all)
{
    for (; all->command_count < MOST_COMMANDS; all->command_count++) {
        char *line = all->lines[all->command_count];
        if (!fgets(line, LINE_ROOM, stdin))
            return;
        struct command *command = &all->commands[all->command_count];
        command->rewrites = line[0] == '!';
        for (size_t i = 0; i < MOST_WORDS; i++)
            command->words[i] = strtok(i == 0 ? line + command->rewrites : NULL, " \n");
    }
}

static void print_fault(const struct member *member, unsigned variant,
                        const struct command *command, struct trial *trial)
{
    for (char *end = trial->said; (end = strchr(end, '\n'));)
        *end = '|';
    printf("%s, variant %u:", member->path, variant);
    for (char *const *word = command->words; *word; word++)
        printf(" %s", *word);
    printf(": %s: %.500s\n", trial->fault, trial->said);
    fflush(stdout);
}

static void run_commands(struct campaign *all, const struct member *member, unsigned variant)
{
    for (size_t i = 0; i < all->command_count; i++) {
        struct trial trial;
        trial_run(&trial, &all->commands[i], all->name);
        all->runs++;
        all->refusals += trial.is_refusal;
        all->faults += trial.fault != NULL;
        all->seconds += trial.seconds;
        all->longest = max_double(all->longest, trial.seconds);
        all->peak_kib = trial.peak_kib > all->peak_kib ? trial.peak_kib : all->peak_kib;
        if (trial.fault)
            print_fault(member, variant, &all->commands[i], &trial);
    }
}

static void try_variant(struct campaign *all, const char *path, unsigned variant, bool stays)
{
    struct member *member = folder_member(path);
    if (!member || member->size == 0)
        errx(2, "%s: no file of that name has bytes to damage", path);
    uint8_t *bytes = must_copy(member->bytes, member->size, 1);
    bool is_cut = variant < all->cuts;
    if (!is_cut)
        variant_change(bytes, member->size, variant - all->cuts);
    member_give(member, bytes,
                is_cut ? variant_cut(member->size, variant, all->cuts) : member->size);
    run_commands(all, member, variant);
    folder_reset();
    if (!stays)
        member_give(member, member->bytes, member->size);
    free(bytes);
}

static unsigned number_in(const char *text)
{
    return (unsigned)strtoul(text, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc < 5)
        errx(2, "usage: damage CUTS CHANGES NAME MEMBER... <COMMANDS");
    struct campaign all = {.cuts = number_in(argv[1]), .changes = number_in(argv[2]), argv[3]};
    read_commands(&all);
    folder_load();
    const char *only = getenv("VARIANT");
    for (unsigned variant = 0; variant < all.cuts + all.changes; variant++)
        if (!only || variant == number_in(only))
            try_variant(&all, argv[4 + variant % (unsigned)(argc - 4)], variant, only != NULL);
    folder_free();
    printf("runs %ld refused %ld faults %ld seconds %.2f %.2f kib %ld\n", all.runs, all.refusals,
           all.faults, all.seconds, all.longest, all.peak_kib);
    return all.faults > 0;
}
