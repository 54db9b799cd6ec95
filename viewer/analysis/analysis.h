/* An analysis turns a scope of the trace into tables. It runs in slices, and streams. */
#ifndef VIEWER_ANALYSIS_ANALYSIS_H
#define VIEWER_ANALYSIS_ANALYSIS_H

#include "common/limits.h"
#include "viewer/analysis/table.h"

enum { FIND_TEXT_ROOM = LONGEST_FIND + 1 };

/* What an analysis is asked. Times are clipped to it; a call or message counts where it starts. */
struct question {
    struct trace *trace;
    const struct timelines *timelines; /* of the user's map; a rank is one of these */
    struct slog2_span range;
    const bool *members;       /* by timeline */
    int category;              /* whose durations the histogram shows; NONE lets it choose */
    int clusters;              /* how many to merge down to; 0 lets modularity decide */
    char find[FIND_TEXT_ROOM]; /* the terms of the matches, which find_parse accepts */
};

enum { MOST_TABLES = 10, MOST_PARTS = 3, SENTENCE_ROOM = 320 };

struct sentence {
    char text[SENTENCE_ROOM];
};

struct answer {
    struct sentence headline; /* what it all comes to, or what the trace lacks for it */
    struct sentence *caveats; /* how far the figures can be trusted */
    size_t caveat_count, caveat_room;
    size_t own_caveats;      /* so many are the analysis's; the rest hold for any on this trace */
    size_t clock_caveat;     /* which of them is about that, from 1; else 0 */
    bool within_clock_error; /* as the headline then says */
    struct table tables[MOST_TABLES]; /* one for each of the analysis's layouts */
    struct error failure;             /* why it could not go on, as with a full disk; else empty */
};

void answer_say(struct answer *answer, const char *format, ...) PRINTF_LIKE(2);
void answer_caveat(struct answer *answer, const char *format, ...) PRINTF_LIKE(2);

/* Leaves it zeroed. */
void answer_free(struct answer *answer);

/* How a panel draws a table. The charts take their axes from its first two columns. */
enum form {
    FORM_NONE,
    FORM_LIST,    /* its rows, with a bar for the measure unless that is NONE */
    FORM_TREE,    /* the same, never sorted, its first column (a depth) indenting the second */
    FORM_STACKS,  /* timeline, category: a stacked bar for each timeline */
    FORM_COLUMNS, /* time, category: a stacked column for each of some equal slices of time */
    FORM_HEAT,    /* timeline, any number: a heat map */
    FORM_MATRIX,  /* timeline, timeline: a square heat map */
};

struct part {
    enum form form;
    int table;
    int measure; /* a column */
    bool sorted; /* by the measure, largest first; else as the rows were added */
};

/* What a panel shows at one time, side by side if it fits. */
struct page {
    const char *title;
    struct part parts[MOST_PARTS];
};

/* Time on one timeline that an analysis marks: a wait, or a piece of the critical path. */
struct stretch {
    struct slog2_span span;
    int timeline;
};

struct analysis {
    const char *name;                   /* for --report */
    const struct table_layout *layouts; /* the first is what CSV gives by default */
    int table_count;
    const struct page *pages;
    int page_count;

    /* The question outlives the work. */
    void *(*start)(const struct question *question);
    /* Returns how far it is, from 0 to 1, soon after clock_seconds() passes the deadline, and
     * exactly 1 once it is done. */
    double (*run)(void *work, double deadline);
    /* Fills empty tables with what is known so far, in a few milliseconds. */
    void (*tabulate)(void *work, struct answer *answer);
    void (*release)(void *work);

    /* The rest may be NULL. */

    /* Moves the rows found since the last call into the first table. Called after every run, it
     * lets a report write more rows than memory holds. */
    void (*drain)(void *work, struct table *table);
    /* Once done: steps through the stretches that touch a range. `*position` starts as 0. */
    bool (*next_stretch)(void *work, struct slog2_span range, size_t *position,
                         struct stretch *stretch);
};

extern const struct analysis summary_analysis, stats_analysis, histogram_analysis,
    messages_analysis, waits_analysis, path_analysis, clusters_analysis, matches_analysis;

#endif
