#include "tests/support/event_story.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/unit.h"

enum { BATCH = 3, INFO_ROOM = 33 };

struct kept_event {
    struct event event;
    char info[INFO_ROOM];
};

static bool is_message(const struct event *event)
{
    return event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE;
}

static struct kept_event keep(const struct definitions *definitions, const struct event *event)
{
    struct kept_event kept = {.event = *event};
    require(isfinite(event->time), "a time is not finite");
    require(event->line < definitions->line_count, "a line is used before its definition");
    if (is_message(event))
        return kept;
    require(event->category < definitions->category_count, "a category has no definition yet");
    require(definitions->categories[event->category].is_mark == (event->kind == EVENT_MARK),
            "an event is not of its category's kind");
    if (event->info_size > 0 && event->info_size < INFO_ROOM)
        memcpy(kept.info, event->info, event->info_size);
    return kept;
}

static void tell(FILE *out, const struct definitions *definitions, const struct kept_event *kept)
{
    const struct event *event = &kept->event;
    fputc("+-!><"[event->kind], out);
    if (is_message(event))
        fprintf(out, "%" PRId32 ":%" PRId32 ":%" PRId64, event->peer.rank, event->tag, event->size);
    else
        fputs(definitions->categories[event->category].name, out);
    if (definitions->lines[event->line].id != 0)
        fprintf(out, "@%" PRId32, definitions->lines[event->line].id);
    if (kept->info[0])
        fprintf(out, "=%s", kept->info);
}

static void require_unique_numbers(const struct definitions *definitions)
{
    for (size_t i = 0; i < definitions->category_count; i++) {
        int32_t index = definitions->categories[i].index;
        require(index > MESSAGE_CATEGORY, "a category has index %" PRId32, index);
        for (size_t j = 0; j < i; j++)
            require(definitions->categories[j].index != index, "index %" PRId32 " twice", index);
    }
    for (size_t i = 0; i < definitions->line_count; i++)
        for (size_t j = 0; j < i; j++)
            require(definitions->lines[j].id != definitions->lines[i].id, "a line ID twice");
}

void event_story_read(struct event_story *story, const struct log_format *format, const char *path)
{
    *story = (struct event_story){0};
    struct kept_event *kept = NULL;
    size_t kept_count = 0;
    size_t room = 0;
    size_t size;
    story->succeeded = event_log_open(&story->log, format, &path, 1, &story->error);
    for (size_t count = 1; story->succeeded && count > 0;) {
        struct event events[BATCH];
        story->succeeded = event_log_read(&story->log, events, BATCH, &count, &story->error);
        for (size_t i = 0; story->succeeded && i < count; i++)
            must_append(kept, kept_count, room) = keep(&story->log.definitions, &events[i]);
    }
    story->event_count = kept_count;
    require_unique_numbers(&story->log.definitions);
    FILE *out = open_memstream(&story->text, &size); /* only now are the names final */
    require(out, "out of memory");
    for (size_t i = 0; i < kept_count; i++) {
        fputs(i > 0 ? " " : "", out);
        tell(out, &story->log.definitions, &kept[i]);
    }
    fclose(out);
    free(kept);
}

void event_story_free(struct event_story *story)
{
    event_log_close(&story->log);
    free(story->text);
}

const struct category_definition *story_category(const struct event_story *story, const char *name)
{
    const struct definitions *definitions = &story->log.definitions;
    for (size_t i = 0; i < definitions->category_count; i++)
        if (strcmp(definitions->categories[i].name, name) == 0)
            return &definitions->categories[i];
    fail_at(__FILE__, __LINE__, "no category %s in: %s", name, story->text);
}

int64_t story_remark(const struct event_story *story, const char *words)
{
    for (size_t i = 0; i < story->log.remarks.count; i++)
        if (strstr(story->log.remarks.items[i].text, words))
            return story->log.remarks.items[i].count;
    return 0;
}
