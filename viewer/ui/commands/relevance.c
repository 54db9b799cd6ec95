#include "viewer/ui/commands/relevance.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "viewer/analysis/find/find.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/session.h"

static bool any_words(const struct session *session, const char *words)
{
    (void)session;
    return *words != '\0';
}

static bool are_ranks(const struct session *session, const char *words)
{
    (void)session;
    return number_list_is_valid(words) || words[strspn(words, "0123456789.")] == '\0';
}

static bool is_time(const struct session *session, const char *words)
{
    (void)session;
    double start;
    double end;
    char *range = must_format("%s%s", words, strstr(words, "..") ? "" : "..");
    bool is_sound = parse_time_range(range, &start, &end) && start < end;
    free(range);
    return is_sound;
}

static bool are_terms(const struct session *session, const char *words)
{
    (void)session;
    struct find find;
    struct error ignored;
    return find_parse(&find, words, &ignored);
}

static bool names_absent_category(const struct session *session, const char *text)
{
    struct words words;
    struct error ignored;
    bool is_absent = split_words(&words, text, &ignored) && words.count > 1;
    for (int i = 0; is_absent && i < session->trace->category_count; i++) {
        const struct category *category = &session->trace->categories[i];
        is_absent = category->is_preview || !name_matches(category->name, words.items[0]);
    }
    words_free(&words);
    return is_absent;
}

bool is_for_other_trace(const struct session *session, const struct request *request)
{
    static const struct {
        const char *name;
        bool (*holds)(const struct session *session, const char *words);
    } tests[] = {
        {"time", is_time},
        {"rank", are_ranks},
        {"ranks", are_ranks},
        {"map", any_words},
        {"hide", any_words},
        {"show", any_words},
        {"find", are_terms},
        {"only", are_terms},
        {"color", names_absent_category},
        {"rename", names_absent_category},
    };
    for (size_t i = 0; request->command && i < COUNT_OF(tests); i++)
        if (strcmp(tests[i].name, request->command->name) == 0)
            return tests[i].holds(session, request->words);
    return false;
}
