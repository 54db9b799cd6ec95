/* Finding by terms, such as "wait dur>1ms rank=0-7": reading them, and testing drawables. */
#ifndef VIEWER_ANALYSIS_FIND_FIND_H
#define VIEWER_ANALYSIS_FIND_FIND_H

#include "common/limits.h"
#include "viewer/analysis/analysis.h"

enum find_field {
    FIND_NAME,
    FIND_TEXT,
    FIND_DURATION,
    FIND_START,
    FIND_END,
    FIND_RANK,
    FIND_FROM,
    FIND_TO,
    FIND_TAG,
    FIND_SIZE,
};

/* One of a term's values: numbers between two bounds, or a pattern. */
struct find_choice {
    double low, high;
    int pattern; /* its place in `patterns` */
};

/* Holds if one of its choices does; if negated, if none does. */
struct find_term {
    enum find_field field;
    bool negated;
    bool whole; /* a pattern must fit all of the name, not just a part */
    int first_choice, choice_count;
};

enum { FIND_INFO_ROOM = 4096 };

/* Plain data, about no trace in particular. Zeroed, it matches everything. */
struct find {
    struct find_term terms[MOST_FIND_TERMS];
    struct find_choice choices[MOST_FIND_CHOICES];
    char patterns[FIND_TEXT_ROOM + MOST_FIND_CHOICES];
    int term_count, choice_count, patterns_size;
};

/* The error names the wrong term and shows a right one. What it accepts fits FIND_TEXT_ROOM. */
bool find_parse(struct find *find, const char *text, struct error *err);

/* Writes terms that match just the chosen categories. False if they do not fit. */
bool find_text_for(const struct trace *trace, const bool *chosen, char text[FIND_TEXT_ROOM]);

/* The terms as they apply to one trace and view map. */
struct finder {
    struct find find;
    const struct trace *trace;
    const struct timelines *timelines;
    bool *categories; /* those that can match; a caller may strike more out */
    uint8_t *roles;   /* by timeline: which of rank=, from= and to= it meets */
    double shortest;  /* nothing shorter matches; a caller may raise it at any time */
    bool by_drawable; /* some term looks beyond category and timelines, where previews are blind */
};

/* `members` is by timeline, or NULL for all; an arrow needs one end among them. */
struct finder *finder_new(const struct find *find, const struct trace *trace,
                          const struct timelines *timelines, const bool *members);
void finder_free(struct finder *finder);

/* Whether the timeline is a member, and rank= lets it pass. */
bool finder_looks_at(const struct finder *finder, int timeline);

/* Of a primitive. Cheap unless its category and timelines match. */
bool finder_takes(const struct finder *finder, const struct slog2_drawable *drawable);

/* False if nothing that the preview stands for can match. Fits the `wants` of a query. */
bool finder_wants(const struct slog2_preview *preview, void *finder);

/* False, with the reason as a sentence, if it is plain without reading that nothing matches. */
bool finder_can_match(const struct finder *finder, struct error *why);

#endif
