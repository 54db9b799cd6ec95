#include "trace/record/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

enum {
    USUAL_BLOCK_SIZE = 65536,
    USUAL_BUFFERED_BLOCKS = 128,
    LARGEST_NUMBER = 1 << 30,
    MOST_ROUND_TRIPS = 10000,
    LONGEST_QUOTE = 40,
};

/* NULL if it is not set, or empty. */
static const char *value_of(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static void refuse(struct error *err, const char *name, const char *wanted, const char *instead)
{
    const char *value = value_of(name);
    int shown = 0;
    while (shown < LONGEST_QUOTE && !iscntrl((unsigned char)value[shown]))
        shown++;
    size_t used = strlen(err->text);
    snprintf(err->text + used, sizeof err->text - used, "%s%s=%.*s%s is not %s, so %s is used",
             used > 0 ? "; " : "", name, shown, value, value[shown] ? "..." : "", wanted, instead);
}

static void read_text(const char *name, char text[SETTING_TEXT_SIZE], struct error *err)
{
    const char *value = value_of(name);
    if (value && strlen(value) < SETTING_TEXT_SIZE)
        memcpy(text, value, strlen(value) + 1);
    else if (value)
        refuse(err, name, "shorter than 4096 bytes", "the default");
}

/* Takes "65536", "64k", "64 KiB" and "1MB"; anything else is negative. */
static int64_t parse_number(const char *text)
{
    static const char *const units[][3] = {{"", "b", ""}, {"k", "kb", "kib"}, {"m", "mb", "mib"}};
    char *end;
    long long number = strtoll(text, &end, 10);
    if (end == text || number < 0 || number > LARGEST_NUMBER)
        return -1;
    end += strspn(end, " ");
    for (size_t power = 0; power < COUNT_OF(units); power++)
        for (size_t i = 0; i < COUNT_OF(*units); i++)
            if (strcasecmp(end, units[power][i]) == 0)
                return number << 10 * power;
    return -1;
}

/* A `usual` of 0 leaves the choice to whoever uses the number. */
static int32_t read_number(const char *name, int32_t least, int32_t most, int32_t usual,
                           struct error *err)
{
    const char *value = value_of(name);
    if (!value)
        return usual;
    int64_t number = parse_number(value);
    if (number >= least && number <= most)
        return (int32_t)number;
    char wanted[64];
    char instead[16] = "the default";
    snprintf(wanted, sizeof wanted, "a number from %d to %d", least, most);
    if (usual > 0)
        snprintf(instead, sizeof instead, "%d", usual);
    refuse(err, name, wanted, instead);
    return usual;
}

static int place_among(const char *value, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(value, words[i]) == 0)
            return (int)i;
    return -1;
}

static enum choice read_choice(const char *name, enum choice usual, struct error *err)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    static const char *const choices[] = {"the default", "no", "yes"};
    const char *value = value_of(name);
    int place = value ? place_among(value, words, COUNT_OF(words)) : -1;
    if (place >= 0)
        return place % 2 ? CHOICE_YES : CHOICE_NO;
    if (value)
        refuse(err, name, "yes or no", choices[usual]);
    return usual;
}

static bool read_flag(const char *name, bool usual, struct error *err)
{
    return read_choice(name, usual ? CHOICE_YES : CHOICE_NO, err) == CHOICE_YES;
}

/* MPE's choices that change nothing here. A mistake in one is still reported. */
static void check_idle_settings(struct error *err)
{
    static const char *const algorithms[] = {"DEFAULT", "SEQ", "BITREE", "ALTNGBR"};
    const char *algorithm = value_of("MPE_SYNC_ALGORITHM");
    if (algorithm && place_among(algorithm, algorithms, COUNT_OF(algorithms)) < 0)
        refuse(err, "MPE_SYNC_ALGORITHM", "SEQ, BITREE or ALTNGBR", "the default");
    read_flag("MPE_USE_FCONSTS_IN_MPIH", false, err);
}

bool record_settings_read(struct record_settings *settings, struct error *err)
{
    memset(settings, 0, sizeof *settings);
    err->text[0] = '\0';
    read_text("MPE_LOGFILE_PREFIX", settings->output, err);
    read_text("MPILOG_OUTPUT", settings->output, err);
    read_text("MPE_TMPDIR", settings->tmpdir, err);
    read_text("MPILOG_ONLY", settings->only, err);
    read_text("MPILOG_SKIP", settings->skip, err);
    settings->block_size =
        read_number("CLOG_BLOCK_SIZE", SMALLEST_BLOCK_SIZE, LARGEST_NUMBER, USUAL_BLOCK_SIZE, err);
    settings->buffered_blocks =
        read_number("CLOG_BUFFERED_BLOCKS", 1, LARGEST_NUMBER, USUAL_BUFFERED_BLOCKS, err);
    settings->sync_frequency = read_number("MPE_SYNC_FREQUENCY", 1, MOST_ROUND_TRIPS, 0, err);
    settings->clocks_sync = read_choice("MPE_CLOCKS_SYNC", CHOICE_UNSET, err);
    settings->all_polls = read_flag("MPILOG_ALL_POLLS", false, err);
    settings->same_tmpdir = read_flag("MPE_SAME_TMPDIR", true, err);
    settings->deletes_parts = read_flag("MPE_DELETE_LOCALFILE", true, err);
    settings->logs_overhead = read_flag("MPE_LOG_OVERHEAD", true, err);
    settings->lists_hosts = read_flag("MPE_LOG_RANK2PROCNAME", false, err);
    check_idle_settings(err);
    return err->text[0] == '\0';
}
