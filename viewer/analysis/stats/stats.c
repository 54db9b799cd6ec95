#include "viewer/analysis/stats/stats.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/pass.h"

/* The screen shows a category, with its colour. A report gives its family's name, which differs
 * where the file has only folded or unfinished calls of it. */
static const struct column category_columns[] = {
    {NULL, "category", UNIT_CATEGORY, 0},
    {"category", NULL, UNIT_TEXT, 0},
    {"kind", NULL, UNIT_TEXT, 0},
    {"calls", "calls", UNIT_COUNT, 0},
    {"inclusive_s", "inclusive", UNIT_SECONDS, 0},
    {"self_s", "self", UNIT_SECONDS, 0},
    {"share", "of run", UNIT_SHARE, 1},
    {"min_s", "min", UNIT_SECONDS, 5},
    {"mean_s", "mean", UNIT_SECONDS, 3},
    {"max_s", "max", UNIT_SECONDS, 2},
    {"imbalance", "imbalance", UNIT_RATIO, 4},
};

static const struct column rank_columns[] = {
    {"rank", "rank", UNIT_TIMELINE, 0},
    {NULL, "category", UNIT_CATEGORY, 0},
    {"category", NULL, UNIT_TEXT, 0},
    {"calls", "calls", UNIT_COUNT, 1},
    {"inclusive_s", "inclusive", UNIT_SECONDS, 1},
    {"self_s", "self", UNIT_SECONDS, 0},
};

static const struct column tree_columns[] = {
    {"depth", NULL, UNIT_NUMBER, 0},
    {NULL, "category", UNIT_CATEGORY, 0},
    {"category", NULL, UNIT_TEXT, 0},
    {"calls", "calls", UNIT_COUNT, 1},
    {"inclusive_s", "inclusive", UNIT_SECONDS, 0},
    {"self_s", "self", UNIT_SECONDS, 0},
    {"share", "of run", UNIT_SHARE, 2},
};

static const struct column mix_columns[] = {
    {"start_s", "start", UNIT_TIME, 0},  {NULL, "category", UNIT_CATEGORY, 0},
    {"end_s", "end", UNIT_TIME, 1},      {"category", NULL, UNIT_TEXT, 0},
    {"self_s", "self", UNIT_SECONDS, 1}, {"share", "of slice", UNIT_SHARE, 0},
};

enum { CATEGORY_SELF = 5, RANK_SELF = 5, TREE_INCLUSIVE = 4, MIX_SHARE = 5 };

static const struct table_layout layouts[STATS_TABLES] = {
    [STATS_CATEGORIES] = TABLE_LAYOUT("categories", category_columns),
    [STATS_RANKS] = TABLE_LAYOUT("ranks", rank_columns),
    [STATS_TREE] = TABLE_LAYOUT("tree", tree_columns),
    [STATS_MIX] = TABLE_LAYOUT("mix", mix_columns),
};

static const struct page pages[] = {
    {"by category", {{FORM_LIST, STATS_CATEGORIES, CATEGORY_SELF, true}}},
    {"by rank", {{FORM_STACKS, STATS_RANKS, RANK_SELF, false}}},
    {"call tree", {{FORM_TREE, STATS_TREE, TREE_INCLUSIVE, false}}},
    {"over time", {{FORM_COLUMNS, STATS_MIX, MIX_SHARE, false}}},
};

struct work {
    struct pass pass;
    struct ledger *ledger;
};

/* What the tables share while they are filled. */
struct filling {
    const struct ledger *ledger;
    const struct question *question;
    int *states; /* the categories of states that were met */
    int state_count;
    int members, mpi_members;
    double all_time; /* of all members together */
};

const struct ledger *stats_ledger(const struct study *study)
{
    const struct work *work = study->work;
    return work->ledger;
}

const char *topology_word(enum slog2_topology topology)
{
    static const char *const words[] = {
        [SLOG2_EVENT] = "event", [SLOG2_STATE] = "state", [SLOG2_ARROW] = "arrow"};
    return words[topology];
}

static void *start(const struct question *question)
{
    struct work *work = must_allocate(1, sizeof *work);
    work->pass = pass_over(question->trace, question->range);
    work->ledger = ledger_start(question);
    return work;
}

static double run(void *context, double deadline)
{
    struct work *work = context;
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&work->pass, deadline));)
        ledger_add(work->ledger, drawable);
    if (work->pass.done)
        ledger_finish(work->ledger);
    return pass_progress(&work->pass);
}

static void release(void *context)
{
    struct work *work = context;
    pass_free(&work->pass);
    ledger_free(work->ledger);
    free(work);
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : (double)NAN;
}

static double name_value(const struct filling *filling, struct table *table, int category)
{
    return table_text(table, "%s",
                      family_name(filling->ledger->families, filling->question->trace, category));
}

/* In a table without texts so far, each state's place in the list then stands for its name. */
static void name_states(const struct filling *filling, struct table *table)
{
    for (int i = 0; i < filling->state_count; i++)
        name_value(filling, table, filling->states[i]);
}

static void add_category(const struct filling *filling, struct table *table, int category)
{
    const struct category *facts = &filling->question->trace->categories[category];
    const struct book *book = filling->ledger->books[category];
    struct totals totals = ledger_totals(filling->ledger, category);
    if (totals.calls == 0 && totals.inclusive == 0)
        return;
    if (facts->topology != SLOG2_STATE)
        totals.inclusive = totals.self = NAN;
    bool is_timed = totals.calls > 0 && facts->topology != SLOG2_EVENT;
    /* Threads that never call MPI would make every call look unevenly spread. */
    int sharers = facts->class != CALL_NONE && filling->mpi_members > 0 ? filling->mpi_members
                                                                        : filling->members;
    struct place place = totals.calls > 0
                             ? place_of_occurrence(filling->question->timelines, book->longest_call)
                             : place_of(NONE, category);
    double name = name_value(filling, table, category);
    table_add(table, place,
              (double[]){category, name, table_text(table, "%s", topology_word(facts->topology)),
                         totals.calls, totals.inclusive, totals.self,
                         ratio(totals.self, filling->all_time), is_timed ? book->shortest : NAN,
                         is_timed ? book->durations / totals.calls : NAN,
                         is_timed ? book->longest : NAN,
                         ratio(totals.most_inclusive * sharers, totals.inclusive)});
}

static void fill_categories(const struct filling *filling, struct table *table)
{
    for (int category = 0; category < filling->question->trace->category_count; category++)
        add_category(filling, table, category);
    table_sort(table, CATEGORY_SELF, true);
}

/* `present` lists those of the filling's states that the timeline's page has. */
static void add_rank(const struct filling *filling, struct table *table, int timeline,
                     const int *present, int count)
{
    for (const int *state = present; state < present + count; state++) {
        int category = filling->states[*state];
        const struct book *book = filling->ledger->books[category];
        const struct account *own =
            &book->pages[timeline / PAGE_TIMELINES][timeline % PAGE_TIMELINES];
        if (own->calls > 0 || own->inclusive > 0)
            table_add(
                table, place_of(timeline, category),
                (double[]){timeline, category, *state, own->calls, own->inclusive, own->self});
    }
}

static void fill_ranks(const struct filling *filling, struct table *table)
{
    name_states(filling, table);
    int *present = must_allocate((size_t)filling->state_count, sizeof *present);
    for (int page = 0; page < filling->ledger->page_count; page++) {
        int count = 0;
        for (int i = 0; i < filling->state_count; i++)
            if (filling->ledger->books[filling->states[i]]->pages[page])
                present[count++] = i;
        for (int i = 0; i < PAGE_TIMELINES; i++)
            add_rank(filling, table, page * PAGE_TIMELINES + i, present, count);
    }
    free(present);
}

static void fill_tree(const struct filling *filling, struct table *table)
{
    const struct call_tree *tree = &filling->ledger->tree;
    struct tree_line *lines = call_tree_lines(tree);
    for (const struct tree_line *line = lines; line < lines + tree->count - 1; line++) {
        const struct tree_node *node = line->node;
        if (line->holds_anything)
            table_add(table, place_of_occurrence(filling->question->timelines, node->longest),
                      (double[]){node->depth, node->category,
                                 name_value(filling, table, node->category), node->calls,
                                 line->inclusive, node->self,
                                 ratio(line->inclusive, filling->all_time)});
    }
    free(lines);
}

static void fill_mix(const struct filling *filling, struct table *table)
{
    name_states(filling, table);
    struct slog2_span span = {.end = filling->question->range.start};
    for (int slice = 0; slice < MIX_SLICES; slice++) {
        span.start = span.end;
        span.end = min_double(filling->ledger->slice_ends[slice], filling->question->range.end);
        for (int i = 0; i < filling->state_count; i++) {
            int category = filling->states[i];
            double self = filling->ledger->books[category]->mix[slice];
            if (self > 0)
                table_add(table, (struct place){span, NONE, category, NONE},
                          (double[]){span.start, category, span.end, i, self,
                                     ratio(self * MIX_SLICES, filling->all_time)});
        }
    }
}

static void say_headline(const struct filling *filling, struct answer *answer)
{
    const struct trace *trace = filling->question->trace;
    const struct table *table = &answer->tables[STATS_CATEGORIES];
    double in_mpi = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        enum call_class class = trace->categories[(int)table_value(table, row, 0)].class;
        if (class_is_mpi(class))
            in_mpi += table_value(table, row, CATEGORY_SELF);
    }
    if (table->row_count == 0 || !(table_value(table, 0, CATEGORY_SELF) > 0)) {
        answer_say(answer, "No state here takes any time");
        return;
    }
    const char *name = table_words(table, 0, 1, trace, filling->question->timelines);
    struct quantity share =
        percent_text(table_value(table, 0, CATEGORY_SELF) / filling->all_time, 1);
    if (in_mpi > 0)
        answer_say(answer, "MPI takes %s of the time; the largest state is %.100s with %s",
                   percent_text(in_mpi / filling->all_time, 1).text, name, share.text);
    else
        answer_say(answer, "The largest state is %.100s, with %s of the time", name, share.text);
}

static void add_caveats(const struct ledger *ledger, struct answer *answer)
{
    if (ledger->met_fold)
        answer_caveat(answer, "For min and max, each folded poll counts as the mean of its run");
    if (ledger->cut_fold)
        answer_caveat(answer, "The range cuts folded polls, which are taken as evenly spread");
    if (ledger->tree.is_cut)
        answer_caveat(answer,
                      "The call tree stops at %d levels and %d paths; the rest is the self time of "
                      "its callers there",
                      MOST_TREE_DEPTH, MOST_TREE_NODES - 1);
}

static struct filling lay_out(const struct ledger *ledger)
{
    const struct question *question = ledger->question;
    const struct trace *trace = question->trace;
    struct filling filling = {ledger, question,
                              must_allocate((size_t)trace->category_count, sizeof *filling.states),
                              .members = member_count(question)};
    for (int i = 0; i < trace->category_count; i++)
        if (ledger->books[i] && trace->categories[i].topology == SLOG2_STATE)
            filling.states[filling.state_count++] = i;
    for (int i = 0; i < question->timelines->count; i++)
        filling.mpi_members +=
            question->members[i] && question->timelines->items[i].facts.calls_mpi;
    filling.all_time = filling.members * span_length(question->range);
    return filling;
}

static void tabulate(void *context, struct answer *answer)
{
    const struct work *work = context;
    struct filling filling = lay_out(work->ledger);
    fill_categories(&filling, &answer->tables[STATS_CATEGORIES]);
    fill_ranks(&filling, &answer->tables[STATS_RANKS]);
    fill_tree(&filling, &answer->tables[STATS_TREE]);
    fill_mix(&filling, &answer->tables[STATS_MIX]);
    say_headline(&filling, answer);
    add_caveats(work->ledger, answer);
    free(filling.states);
}

const struct analysis stats_analysis = {
    .name = "stats",
    .layouts = layouts,
    .table_count = STATS_TABLES,
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
};
