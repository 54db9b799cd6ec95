#include "convert/files.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "common/archive_files.h"
#include "common/file_kind.h"
#include "common/input_file.h"
#include "common/output_file.h"

enum { SAMPLE_SIZE = 64 << 10 };

static bool check_text_log(const uint8_t *start, size_t size, struct error *err)
{
    enum file_kind kind = file_kind_of(start, size);
    if (kind != FILE_KIND_UNKNOWN)
        return kind == FILE_KIND_TEXT_LOG || file_kind_refuse(kind, "a log", err);
    return error_set(err, "is no trace or log of a known format (SLOG2, CLOG2, CLOG, ETL, OTF, "
                          "OTF2, text log); for one of your own, see trace_API(3)");
}

/* `*format` is NULL for a text log. */
static bool identify(const char *path, const struct log_format **format, struct error *err)
{
    struct input_file file;
    if (!input_file_open(&file, path, err))
        return error_prefix(err, "%s", path);
    uint8_t start[SAMPLE_SIZE];
    size_t size = file.size < SAMPLE_SIZE ? (size_t)file.size : SAMPLE_SIZE;
    bool known = input_file_read(&file, 0, start, size, err) &&
                 ((*format = log_format_of(start, size)) || check_text_log(start, size, err));
    input_file_close(&file);
    return known || error_prefix(err, "%s", path);
}

static bool is_empty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

bool check_output(const struct convert_options *options, const char *output, struct error *err)
{
    const struct log_format *format;
    for (size_t i = 0; i < options->input_count; i++)
        if (same_file(options->inputs[i], output))
            return error_set(err, "%s: is the output too; name another with -o",
                             options->inputs[i]);
    if (archive_has_file(options->inputs[0], output))
        return error_set(err, "%s: is a part of the archive; name another output with -o", output);
    /* "-o rank*.clog2" without a name for the output would cost the first rank its log. */
    if (identify(output, &format, err))
        return error_set(err, "%s: is a log, which the output would replace; name another with -o",
                         output);
    return true;
}

/* Words the error anew if the file is a part of an archive. Always false. */
static bool point_to_anchor(const char *path, struct error *err)
{
    char *anchor = archive_anchor_of_part(path);
    if (anchor)
        error_format(err, "%s: is a part of an OTF or OTF2 archive; name its anchor file, %s", path,
                     anchor);
    free(anchor);
    return false;
}

bool identify_inputs(const struct convert_options *options, const struct log_format **format,
                     struct error *err)
{
    /* A rank that was killed early leaves an empty log. */
    size_t first = 0;
    while (first + 1 < options->input_count && is_empty(options->inputs[first]))
        first++;
    if (!identify(options->inputs[first], format, err))
        return point_to_anchor(options->inputs[first], err);
    return *format || options->input_count == 1 ||
           error_set(err, "%s: a text log is converted alone; join several with cat",
                     options->inputs[0]);
}
