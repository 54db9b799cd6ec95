#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SCRATCH_FILES = 64, PATH_ROOM = 512 };

static char scratch_directory[PATH_ROOM / 2];
static char scratch_files[MOST_SCRATCH_FILES][PATH_ROOM];
static size_t scratch_count;

void skip_because(const char *reason)
{
    print_message("# skipping: %s\n", reason);
    skip();
    abort();
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    _assert_true(0, message, file, line);
    abort();
}

void assert_contains_at(const char *file, int line, const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_at(file, line, "no \"%s\" in \"%s\"", part, text ? text : "(null)");
}

/* SplitMix64 */
uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((mixed ^ mixed >> 31) % limit);
}

static void remove_scratch(void)
{
    while (scratch_count > 0)
        remove(scratch_files[--scratch_count]);
    rmdir(scratch_directory);
}

static void make_scratch_directory(void)
{
    const char *base = getenv("TMPDIR");
    snprintf(scratch_directory, sizeof scratch_directory, "%s/unit.XXXXXX", base ? base : "/tmp");
    require(mkdtemp(scratch_directory), "cannot make %s", scratch_directory);
    atexit(remove_scratch);
}

const char *scratch_path(const char *name)
{
    if (scratch_count == 0)
        make_scratch_directory();
    require(scratch_count < MOST_SCRATCH_FILES, "too many scratch files");
    char *path = scratch_files[scratch_count];
    snprintf(path, PATH_ROOM, "%s/%s", scratch_directory, name);
    for (size_t i = 0; i < scratch_count; i++)
        if (strcmp(scratch_files[i], path) == 0)
            return scratch_files[i];
    scratch_count++;
    return path;
}

static FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    require(file, "cannot open %s", path);
    return file;
}

uint8_t *read_whole_file(const char *path, size_t *size)
{
    FILE *file = open_file(path, "rbe");
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = calloc(*size + 1, 1);
    require(bytes && fread(bytes, 1, *size, file) == *size, "cannot read %s", path);
    fclose(file);
    return bytes;
}

void write_whole_file(const char *path, const void *bytes, size_t size)
{
    remove(path); /* ext4 flushes a file that was truncated and rewritten, which is slow */
    FILE *file = open_file(path, "wbe");
    require(fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

void patch_file(const char *path, int64_t offset, int width, int64_t value)
{
    FILE *file = open_file(path, "r+be");
    fseek(file, offset, SEEK_SET);
    while (width-- > 0)
        putc((uint8_t)((uint64_t)value >> (8 * width)), file);
    require(fclose(file) == 0, "cannot patch %s", path);
}
