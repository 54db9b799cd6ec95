/* An event log read to its end and told as text, for tests to compare. */
#ifndef TESTS_SUPPORT_EVENT_STORY_H
#define TESTS_SUPPORT_EVENT_STORY_H

#include "trace/event_log.h"

struct event_story {
    struct event_log log; /* still open, for its definitions and remarks */
    struct error error;
    bool succeeded;
    size_t event_count;
    /* A word for each event: "+NAME", "-NAME", "!NAME" for a mark, ">PEER:TAG:SIZE" for a send and
     * "<..." for a receive; then "@LINE_ID" unless that is 0, and "=INFO" if there is any. */
    char *text;
};

/* Fails the test if an event breaks a promise of event.h or definitions.h. */
void event_story_read(struct event_story *story, const struct log_format *format, const char *path);
void event_story_free(struct event_story *story);

/* Fails the test if there is none. */
const struct category_definition *story_category(const struct event_story *story, const char *name);

/* The count of the remark that contains `words`, or 0. */
int64_t story_remark(const struct event_story *story, const char *words);

#endif
