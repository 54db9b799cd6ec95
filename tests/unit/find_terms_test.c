/* Terms as users type them, on a trace small enough to know by heart. */
#include <locale.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/trace_builder.h"
#include "tests/support/unit.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/pass.h"

static struct trace trace;

static void add_message(struct builder *builder, struct built_primitive arrow, uint8_t tag,
                        uint32_t size)
{
    uint8_t info[8] = {0, 0, 0, tag, 0, (uint8_t)(size >> 16), (uint8_t)(size >> 8), (uint8_t)size};
    arrow.info = info;
    arrow.info_size = sizeof info;
    builder_add(builder, arrow);
}

/* Drawable a starts at 0 ms, b at 10 ms, and so on. */
static int open_trace(void **fixture)
{
    static const struct {
        const char *name;
        int line;
        double length;
    } states[] = {{"MPI_Send", 0, 1e-3},      {"MPI_Sendrecv", 1, 2e-3}, {"MPI_Waitall", 2, 1e-3},
                  {"user work", 3, 1.234e-3}, {"v<int>[2]*", 0, 5e-6},   {"Été, \"x\"", 1, 0}};
    (void)fixture;
    struct builder builder = builder_new();
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        int32_t index = builder_category(&builder, states[i].name, BUILT_STATE, 0, "");
        double start = 0.01 * (double)i;
        builder_add(&builder, built_state(index, states[i].line, start, start + states[i].length));
    }
    int32_t message =
        builder_category(&builder, "message", BUILT_ARROW, 0, "msg_tag=%d, msg_size=%d");
    add_message(&builder, built_arrow(message, 3, 0, 0.06, 0.061), 7, 65536);
    add_message(&builder, built_arrow(message, 0, 2, 0.0705, 0.07), 8, 64000);
    builder_write(&builder, scratch_path("terms.slog2"));
    builder_free(&builder);
    struct error err;
    return trace_open(&trace, scratch_path("terms.slog2"), &err) ? 0 : 1;
}

static int close_trace(void **fixture)
{
    (void)fixture;
    trace_close(&trace);
    return 0;
}

static struct finder *finder_of(const char *text)
{
    struct find find;
    struct error err;
    require(find_parse(&find, text, &err), "%s", err.text);
    return finder_new(&find, &trace, trace_timelines(&trace, 0), NULL);
}

static void expect(const char *text, const char *letters)
{
    struct finder *finder = finder_of(text);
    char found[16] = "";
    struct pass pass = pass_start(&trace, (struct slog2_query_options){.range = trace.span});
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&pass, INFINITY));)
        if (finder_takes(finder, drawable))
            found[strlen(found)] = (char)('a' + lround(drawable->span.start * 100));
    pass_free(&pass);
    finder_free(finder);
    require(strcmp(found, letters) == 0, "%s finds '%s', not '%s'", text, found, letters);
}

TEST(a_name_is_any_part_in_any_case)
{
    expect("", "abcdefgh");
    expect("  send\r\n", "ab");
    expect("WAIT", "c");
    expect("work user", "d");
    expect("\"user w\"", "d");
    expect("'r work'", "d");
    expect("recv,wait", "bc");
    expect("recv | wait", "bc");
    expect("\"v<int>[2]*\"", "e");
    expect("[2]", "e");
}

TEST(accents_have_cases_too)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip_because("no C.UTF-8 locale");
    expect("éTÉ", "f");
}

TEST(a_glob_or_name_term_is_about_all_of_the_name)
{
    expect("*send", "a");
    expect("send*", "ab");
    expect("MPI_S?nd", "a");
    expect("name=send", "a");
    expect("name = MPI_Send, waitall", "ac");
    expect("mpi name!=Send*", "c");
}

TEST(durations_compare_despite_rounding)
{
    expect("dur>1ms", "bd");
    expect("dur >= 1 ms", "abcdg");
    expect("DUR<1MS", "efh");
    expect("duration<=5µs", "ef");
    expect("dur=1ms", "acg");
    expect("dur=1.23ms", "d");
    expect("dur!=1ms", "bdefh");
    expect("dur=0", "f");
    expect("dur>0.0015", "b");
    expect("dur=1.1..2ms", "bd");
    expect("dur=..5us", "ef");
    expect("start>=20ms end<40ms", "cd");
}

TEST(ranks_are_lists_and_an_arrow_has_two)
{
    expect("rank=0", "aegh");
    expect("rank=1-2", "bcfh");
    expect("rank = 1, 3", "bdfg");
    expect("rank=2-", "cdgh");
    expect("rank>2", "dg");
    expect("mpi rank!=0-1", "c");
    expect("rank=1, dur>1ms", "b");
}

TEST(message_terms_find_arrows)
{
    expect("from=3", "g");
    expect("from=0 to=2", "h");
    expect("to!=0", "h");
    expect("tag=7", "g");
    expect("tag!=7", "h");
    expect("size=64k", "g");
    expect("size=64kB", "h");
    expect("size = 65.5 kB", "g");
    expect("size>64k", "");
    expect("size<1M message", "gh");
    expect("text=TAG=8", "h");
    expect("text=tag*655", "g");
}

TEST(a_wrong_term_is_named_with_advice)
{
    static const char *const cases[][2] = {
        {"wait durr>1ms rank=1", "durr>1ms: use dur, rank"},
        {"dur>fast", "dur>fast: give a time"},
        {"dur > 1xs", "dur > 1xs: give a time"},
        {"dur>", "dur>: give a time"},
        {"dur>nan", "give a time"},
        {"dur>1..2", "give a time"},
        {"rank=7-0", "rank=7-0: give ranks"},
        {"rank=1.5", "give ranks"},
        {"rank=..", "give ranks"},
        {"size>3x", "size>3x: give bytes"},
        {"text>a", "text>a: give a part"},
        {"\"open end", "close the quote"},
        {">1ms", ">1ms: use dur"},
        {",", "give a name"},
        {"a a a a a a a a a a a a a a a a a", "too many terms"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct find find;
        struct error err;
        require(!find_parse(&find, cases[i][0], &err), "%s is accepted", cases[i][0]);
        assert_contains(err.text, cases[i][1]);
    }
}

TEST(terms_that_cannot_match_say_why)
{
    static const char *const cases[][2] = {
        {"bcast", "No category"}, {"wait from=3", "not MPI_Waitall"}, {"to=9", "from 0 to 3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct finder *finder = finder_of(cases[i][0]);
        struct error why;
        assert_false(finder_can_match(finder, &why));
        assert_contains(why.text, cases[i][1]);
        finder_free(finder);
    }
}

TEST(the_terms_for_categories_match_just_those)
{
    for (unsigned set = 1; set < 1U << trace.category_count; set++) {
        bool chosen[16] = {false};
        for (int i = 0; i < trace.category_count; i++)
            chosen[i] = (set >> i & 1) && !trace.categories[i].is_preview;
        char text[FIND_TEXT_ROOM];
        assert_int_equal(find_text_for(&trace, chosen, text), !!memchr(chosen, 1, sizeof chosen));
        if (!memchr(chosen, 1, sizeof chosen))
            continue;
        struct finder *finder = finder_of(text);
        require(memcmp(finder->categories, chosen, (size_t)trace.category_count) == 0, "%s", text);
        finder_free(finder);
    }
}

TEST(any_jumble_is_read_or_refused)
{
    static const char *const parts[] = {"dur", "rank", "name", "size", "=", "<",  "!",
                                        " ",   ",",    "|",    "\"",   "'", "\\", "1",
                                        ".",   "-",    "ms",   "k",    "[", "*"};
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char text[4 * FIND_TEXT_ROOM] = "";
        char *end = text;
        for (uint32_t left = random_below(&seed, round % 8 ? 8 : 200); left > 0; left--)
            end = stpcpy(end, parts[random_below(&seed, COUNT_OF(parts))]);
        struct find find;
        struct error err = {""};
        if (find_parse(&find, text, &err))
            finder_free(finder_of(text));
        else
            assert_true(err.text[0] != '\0');
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_any_part_in_any_case),
        cmocka_unit_test(accents_have_cases_too),
        cmocka_unit_test(a_glob_or_name_term_is_about_all_of_the_name),
        cmocka_unit_test(durations_compare_despite_rounding),
        cmocka_unit_test(ranks_are_lists_and_an_arrow_has_two),
        cmocka_unit_test(message_terms_find_arrows),
        cmocka_unit_test(a_wrong_term_is_named_with_advice),
        cmocka_unit_test(terms_that_cannot_match_say_why),
        cmocka_unit_test(the_terms_for_categories_match_just_those),
        cmocka_unit_test(any_jumble_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, open_trace, close_trace);
}
