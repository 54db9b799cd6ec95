/* The nodes of one job as one log, merged by time. */
#include <stdlib.h>

#include "common/file_kind.h"
#include "common/heap.h"
#include "common/memory.h"
#include "trace/etl/msmpi/job.h"
#include "trace/etl/msmpi/manifest.h"

enum { BATCH = 128 };

struct part {
    struct event_log log;
    struct event events[BATCH];
    size_t next, count;
    uint32_t *lines; /* their places in the merged log */
    size_t line_count, line_room;
    uint32_t categories[MSMPI_ID_LIMIT]; /* likewise */
    size_t category_count;
    double progress; /* as last added to the merged log */
};

struct merge {
    struct msmpi_job job;
    struct part *parts;
    size_t part_count;
    struct heap heap;
    uint32_t category_of_index[MSMPI_ID_LIMIT]; /* a place, plus 1 */
};

static void adopt_definitions(struct event_log *log, struct part *part)
{
    struct merge *merge = log->reader;
    const struct definitions *own = &part->log.definitions;
    while (part->line_count < own->line_count) {
        uint32_t place = define_line(&log->definitions, own->lines[part->line_count]);
        must_append(part->lines, part->line_count, part->line_room) = place;
    }
    for (; part->category_count < own->category_count; part->category_count++) {
        const struct category_definition *category = &own->categories[part->category_count];
        uint32_t *place = &merge->category_of_index[category->index];
        if (*place == 0)
            *place = 1 + define_category(&log->definitions, category->index, false, category->name,
                                         category->rgb, category->format);
        part->categories[part->category_count] = *place - 1;
    }
}

static bool refill(struct event_log *log, struct part *part, struct error *err)
{
    struct merge *merge = log->reader;
    int64_t bytes_before = part->log.record_bytes;
    part->next = 0;
    if (!event_log_read(&part->log, part->events, BATCH, &part->count, err))
        return false;
    adopt_definitions(log, part);
    log->record_bytes += part->log.record_bytes - bytes_before;
    log->progress += (part->log.progress - part->progress) / (double)merge->job.node_count;
    part->progress = part->log.progress;
    for (size_t i = 0; part->count == 0 && i < part->log.remarks.count; i++)
        remark(&log->remarks, part->log.remarks.items[i].text, part->log.remarks.items[i].count);
    return true;
}

static struct heap_entry entry_of(const struct merge *merge, struct part *part)
{
    return (struct heap_entry){part->events[part->next].time, 0, part - merge->parts, part};
}

static bool build_job(struct msmpi_job *job, const char *const *paths, size_t count,
                      struct error *err)
{
    struct msmpi_survey *surveys = must_allocate(count, sizeof *surveys);
    bool built = true;
    struct progress progress = progress_start("Surveying");
    for (size_t i = 0; built && i < count; i++) {
        progress_step(&progress, i, count);
        built = msmpi_survey_file(paths[i], 0, &surveys[i], &progress, err);
    }
    progress_clear(&progress);
    built = built && msmpi_job_build(job, surveys, paths, count, err);
    for (size_t i = 0; i < count; i++)
        free(surveys[i].bytes);
    free(surveys);
    return built;
}

static bool open_job(struct event_log *log, const char *const *paths, size_t path_count,
                     struct error *err)
{
    struct merge *merge = log->reader = must_allocate(1, sizeof *merge);
    if (!build_job(&merge->job, paths, path_count, err))
        return false;
    merge->parts = must_allocate(path_count, sizeof *merge->parts);
    for (size_t i = 0; i < path_count; i++) {
        struct part *part = &merge->parts[merge->part_count++];
        if (!msmpi_open_node(&part->log, &merge->job, i, paths[i], (struct msmpi_options){0},
                             err) ||
            !refill(log, part, err))
            return false;
        if (part->count > 0 && !heap_push(&merge->heap, entry_of(merge, part)))
            out_of_memory();
        log->definitions.views = part->log.definitions.views;
    }
    log->definitions.has_clocks = true;
    return true;
}

static bool read_job(struct event_log *log, struct event *events, size_t room, size_t *count,
                     struct error *err)
{
    struct merge *merge = log->reader;
    for (*count = 0; *count < room && merge->heap.count > 0;) {
        struct part *part = merge->heap.entries[0].item;
        struct event *event = &events[(*count)++];
        *event = part->events[part->next++];
        event->line = part->lines[event->line];
        if (event->kind == EVENT_ENTER || event->kind == EVENT_LEAVE)
            event->category = part->categories[event->category];
        if (part->next == part->count && !refill(log, part, err))
            return false;
        if (part->count > 0)
            heap_replace_least(&merge->heap, entry_of(merge, part));
        else
            heap_pop(&merge->heap);
    }
    return true;
}

static void close_job(struct event_log *log)
{
    struct merge *merge = log->reader;
    for (size_t i = 0; i < merge->part_count; i++) {
        event_log_close(&merge->parts[i].log);
        free(merge->parts[i].lines);
    }
    msmpi_job_free(&merge->job);
    free(merge->parts);
    free(merge->heap.entries);
    free(merge);
}

static bool is_etl(const uint8_t *start, size_t size)
{
    return file_kind_of(start, size) == FILE_KIND_ETL;
}

const struct log_format etl_format = {"ETL", is_etl, open_job, read_job, close_job, NULL};
