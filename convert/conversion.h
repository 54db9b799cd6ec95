/* One run of the converter: where every kind of input hands over its drawables.
 * The functions leave their errors in `error`, for the caller to put its place in the input before.
 */
#ifndef CONVERT_CONVERSION_H
#define CONVERT_CONVERSION_H

#include "common/key_table.h"
#include "common/progress.h"
#include "convert/clocks.h"
#include "convert/options.h"
#include "convert/relay.h"
#include "convert/share.h"
#include "slog2/write/encoding.h"
#include "trace/event_log.h"

struct converted_category {
    enum slog2_topology topology;
    bool is_dropped;
};

struct conversion {
    const struct convert_options *options;
    const struct share *share;
    struct slog2_writer *writer;
    struct relay *relay;               /* while an event log is read; else NULL */
    const struct assembler *assembler; /* while a text log or a plugin is read; else NULL */
    struct error error;
    bool output_failed; /* the error is about the output, and wants no place in the input */
    struct progress progress;
    struct remarks remarks;
    struct key_table category_places; /* by index */
    struct converted_category *categories;
    size_t category_count, category_room;
    int64_t dropped, out_of_order, backward_messages, unmatched_events, input_bytes;
    double last_end;
    struct clocks *clocks; /* with --sync. Until they are fitted, they hear the arrows */
};

/* Collective, and agreed as by team_agree. It must be freed, even after a failure. */
bool conversion_start(struct conversion *conversion, const struct convert_options *options,
                      const struct share *share, const char *output);
bool conversion_finish(struct conversion *conversion);
void conversion_free(struct conversion *conversion);

/* Takes over the writer's error, and returns false. */
bool conversion_writer_failed(struct conversion *conversion);

/* May be repeated for one index until the end, but not with another topology. */
bool conversion_define(struct conversion *conversion, const struct slog2_definition *category);
bool conversion_is_defined(const struct conversion *conversion, int32_t category);
bool conversion_add_map(struct conversion *conversion, const struct slog2_map *map);

/* These obey --drop, -tc and -tcc, and count what passes. Any order of time will do. */
bool conversion_write(struct conversion *conversion, const struct slog2_primitive *primitive);
bool conversion_write_composite(struct conversion *conversion,
                                const struct slog2_composite *composite);

/* Does what -tc or -tcc asks about a drawable's end. */
bool conversion_check_order(struct conversion *conversion, double end);

/* conversion_write for a state or an event that is known not to be dropped. */
static inline bool conversion_write_admitted(struct conversion *conversion,
                                             const struct slog2_primitive *primitive)
{
    if (conversion->relay ? !relay_write(conversion->relay, primitive)
                          : !slog2_write(conversion->writer, primitive))
        return conversion_writer_failed(conversion);
    return conversion->options->write.time_check == CHECK_NOTHING ||
           conversion_check_order(conversion, primitive_span(primitive).end);
}

/* What conversion_write does once the clocks are dealt with. */
bool conversion_write_as_stamped(struct conversion *conversion,
                                 const struct slog2_primitive *primitive);

/* The kinds of input. Each reads all of it, shows progress and adds to `input_bytes`. An event log
 * is converted by the whole team, and the first process is left to finish the file. */
bool convert_event_log(struct conversion *conversion, const struct log_format *format);
bool convert_text_log(struct conversion *conversion, const char *path);
bool convert_by_plugin(struct conversion *conversion, const char *library, const char *filespec,
                       bool *only_printed_help);

#endif
