#include "common/file_kind.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/cursor.h"
#include "common/memory.h"

/* It has no magic number, so this asks for a run of records, as in trace/clog/records.h. */
static bool is_clog(const uint8_t *start, size_t size)
{
    enum { UNIT = 8, HEADER_UNITS = 3, MOST_UNITS = 32, LAST_TYPE = 8, ENOUGH_RECORDS = 4 };
    int count = 0;
    for (size_t at = 0; at / UNIT + HEADER_UNITS <= size / UNIT && count < ENOUGH_RECORDS;
         count++) {
        int32_t type = load_i32(start + at + 8);
        int32_t units = load_i32(start + at + 12);
        if (type == -1 || type == -2) /* the end of a block, or of the log */
            return count > 0 && units == HEADER_UNITS;
        if (type < 1 || type > LAST_TYPE || units <= HEADER_UNITS || units > MOST_UNITS)
            return false;
        at += (size_t)units * UNIT;
    }
    return count > 1;
}

/* Its anchor's lines are such as "1a:1a,1b": a stream and its processes, in hexadecimal. */
static bool is_otf(const uint8_t *start, size_t size)
{
    size_t at = 0;
    while (at < size && isxdigit(start[at]))
        at++;
    if (at == 0 || at + 1 >= size || start[at] != ':')
        return false;
    for (; at < size; at++)
        if (!isxdigit(start[at]) && !isspace(start[at]) && start[at] != ':' && start[at] != ',')
            return false;
    return true;
}

/* It has no magic number. After the 72 bytes that head a buffer of at most 16 MiB comes a 32- or
 * 64-bit kernel record with hook 0. */
static bool is_etl(const uint8_t *start, size_t size)
{
    return size >= 80 && start[3] <= 1 && (start[74] == 1 || start[74] == 2) && start[75] == 0xC0 &&
           start[78] == 0 && start[79] == 0;
}

/* Passes any blanks, and then the word if it is there, in any letter case. */
static bool pass_word(const char **at, const char *end, const char *word)
{
    while (*at < end && (**at == ' ' || **at == '\t'))
        ++*at;
    size_t length = strlen(word);
    bool is_there = (size_t)(end - *at) >= length && strncasecmp(*at, word, length) == 0;
    *at += is_there ? length : 0;
    return is_there;
}

static bool starts_text_item(const char *at, const char *end)
{
    static const char *const words[] = {"Primitive", "Composite", "Category", "YCoordMap"};
    pass_word(&at, end, "\xef\xbb\xbf"); /* a byte-order mark */
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (pass_word(&at, end, words[i]))
            return pass_word(&at, end, "[");
    return false;
}

/* Any line may hold its first item; see textlog(5). */
static bool is_text_log(const uint8_t *start, size_t size)
{
    const char *text = (const char *)start;
    size = strnlen(text, size);
    for (size_t at = 0; at < size; at++)
        if ((at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r') &&
            starts_text_item(text + at, text + size))
            return true;
    return false;
}

static bool is_utf16(const uint8_t *start, size_t size)
{
    return size >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0);
}

#define MAGIC(at, bytes) .offset = (at), .magic = (bytes), .magic_size = sizeof(bytes) - 1
#define VIEW_OR(other) "open it with tviewer, or " other

static const struct kind {
    const char *name, *advice;
    bool (*recognises)(const uint8_t *start, size_t size); /* where there is no magic */
    const char *magic;
    size_t offset, magic_size;
} kinds[] = {
    [FILE_KIND_GZIP] = {"a compressed file", "unpack it with gunzip", MAGIC(0, "\x1f\x8b")},
    [FILE_KIND_XZ] = {"a compressed file", "unpack it with unxz", MAGIC(0, "\3757zXZ")},
    [FILE_KIND_BZIP2] = {"a compressed file", "unpack it with bunzip2", MAGIC(4, "1AY&SY")},
    [FILE_KIND_ZSTD] = {"a compressed file", "unpack it with unzstd", MAGIC(0, "\x28\xb5\x2f\xfd")},
    [FILE_KIND_ZIP] = {"a compressed file", "unpack it with unzip", MAGIC(0, "PK\3\4")},
    [FILE_KIND_UTF16] = {"UTF-16 text", "save it as UTF-8", .recognises = is_utf16},
    [FILE_KIND_PROGRAM] = {"a program", "record a run of it with mpilog", MAGIC(0, "\177ELF")},
    [FILE_KIND_SLOG2] = {"an SLOG2 trace", VIEW_OR("list it with slog2print"), MAGIC(2, "SLOG 2")},
    [FILE_KIND_CLOG2] = {"a CLOG2 log", VIEW_OR("convert it with clog2TOslog2"), MAGIC(0, "CLOG-")},
    [FILE_KIND_CLOG] = {"a CLOG log", VIEW_OR("convert it with clogTOslog2"),
                        .recognises = is_clog},
    [FILE_KIND_OTF2] = {"an OTF2 archive", VIEW_OR("convert it with otfTOslog2"),
                        MAGIC(2, "OTF2\0")},
    [FILE_KIND_OTF] = {"an OTF archive", VIEW_OR("convert it with otfTOslog2"),
                       .recognises = is_otf},
    [FILE_KIND_ETL] = {"an ETL trace", VIEW_OR("convert it with traceTOslog2 or etl2otf"),
                       .recognises = is_etl},
    [FILE_KIND_TEXT_LOG] = {"a text log", VIEW_OR("convert it with textlogTOslog2"),
                            .recognises = is_text_log},
    [FILE_KIND_PARTS_DIRECTORY] = {"a directory with the parts of a CLOG2 log",
                                   .advice = VIEW_OR("merge them with clog2_repair")},
    [FILE_KIND_ARCHIVE_DIRECTORY] = {"a directory with an OTF or OTF2 archive",
                                     .advice = VIEW_OR("convert it with otfTOslog2")},
    [FILE_KIND_DIRECTORY] = {"a directory", .advice = "name a trace file in it"},
};

static bool is_of_kind(const struct kind *kind, const uint8_t *start, size_t size)
{
    if (kind->recognises)
        return kind->recognises(start, size);
    return kind->magic && size >= kind->offset + kind->magic_size &&
           memcmp(start + kind->offset, kind->magic, kind->magic_size) == 0;
}

enum file_kind file_kind_of(const uint8_t *start, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (is_of_kind(&kinds[i], start, size))
            return (enum file_kind)i;
    return FILE_KIND_UNKNOWN;
}

static enum file_kind kind_of_directory(DIR *directory)
{
    enum file_kind kind = FILE_KIND_DIRECTORY;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (fnmatch("[0-9]*.[0-9]*.clog2", entry->d_name, 0) == 0)
            return FILE_KIND_PARTS_DIRECTORY;
        if (fnmatch("*.otf", entry->d_name, FNM_PERIOD) == 0 ||
            fnmatch("*.otf2", entry->d_name, FNM_PERIOD) == 0)
            kind = FILE_KIND_ARCHIVE_DIRECTORY;
    }
    return kind;
}

enum file_kind file_kind_at(const char *path)
{
    /* A pipe is neither waited for nor, with pread, read. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return FILE_KIND_UNKNOWN;
    DIR *directory = fdopendir(descriptor);
    if (directory) {
        enum file_kind kind = kind_of_directory(directory);
        closedir(directory);
        return kind;
    }
    uint8_t start[FILE_KIND_START_SIZE];
    ssize_t size = pread(descriptor, start, sizeof start, 0);
    close(descriptor);
    return size > 0 ? file_kind_of(start, (size_t)size) : FILE_KIND_UNKNOWN;
}

bool file_kind_refuse(enum file_kind kind, const char *wanted, struct error *err)
{
    if (kind == FILE_KIND_UNKNOWN)
        return error_set(err, "is not %s; traceTOslog2 converts logs of other formats",
                         wanted ? wanted : "a trace");
    return error_set(err, "is %s%s%s; %s", kinds[kind].name, wanted ? ", not " : "",
                     wanted ? wanted : "", kinds[kind].advice);
}

bool file_kind_check(enum file_kind wanted, const uint8_t *start, size_t size, struct error *err)
{
    enum file_kind kind = file_kind_of(start, size);
    return kind == wanted || file_kind_refuse(kind, kinds[wanted].name, err);
}

bool file_kind_check_output(enum file_kind written, const char *path, struct error *err)
{
    enum file_kind kind = file_kind_at(path);
    return kind == written || !file_kind_is_trace(kind) ||
           error_set(err, "%s: is %s, which the output would replace; name another with -o", path,
                     kinds[kind].name);
}
