/* From typed words to terms, and from categories back to words. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "viewer/analysis/find/amount.h"

#define SPACES " \t\r\n"
#define SIGNS "=<>!"

static const struct key {
    const char *name, *alias;
    enum find_field field;
    enum amount_kind kind;
    const char *advice;
} keys[] = {
    {"name", "category", FIND_NAME, AMOUNT_WHOLE, "a name, as in name=Send or name!=Test*"},
    {"text", "info", FIND_TEXT, AMOUNT_WHOLE, "a part of the info, as in text=foo or text!=foo"},
    {"dur", "duration", FIND_DURATION, AMOUNT_TIME, "a time in s, ms, us or ns, as in dur>1ms"},
    {"start", "begin", FIND_START, AMOUNT_TIME, "a time in s, ms, us or ns, as in start>20ms"},
    {"end", "stop", FIND_END, AMOUNT_TIME, "a time in s, ms, us or ns, as in end<40ms"},
    {"rank", "ranks", FIND_RANK, AMOUNT_WHOLE, "ranks, as in rank=0-7,12 or rank>3"},
    {"from", "sender", FIND_FROM, AMOUNT_WHOLE, "ranks, as in from=3 or from=0-7"},
    {"to", "receiver", FIND_TO, AMOUNT_WHOLE, "ranks, as in to=4 or to=0-7"},
    {"tag", "tags", FIND_TAG, AMOUNT_WHOLE, "whole numbers, as in tag=7 or tag=1-3,9"},
    {"size", "bytes", FIND_SIZE, AMOUNT_BYTES, "bytes, k, M or G, as in size>64k"},
};

/* Longer signs first. */
static const struct {
    const char *sign;
    enum comparison comparison;
} signs[] = {{"==", IS_EQUAL},   {"!=", IS_UNEQUAL},  {"<>", IS_UNEQUAL},  {"<=", IS_AT_MOST},
             {"=<", IS_AT_MOST}, {">=", IS_AT_LEAST}, {"=>", IS_AT_LEAST}, {"=", IS_EQUAL},
             {"<", IS_BELOW},    {">", IS_ABOVE}};

struct parser {
    struct find *find;
    const char *at;
    const char *term; /* where the one being read starts */
    struct error *err;
};

static const char *past_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

static bool ends_word(char letter)
{
    return letter == '\0' || strchr(SPACES ",|", letter);
}

/* Puts the term, up to the end of the word that was reached, before the advice. */
static bool refuse(const struct parser *parser, const char *verb, const char *advice)
{
    const char *end = parser->at + strcspn(parser->at, SPACES);
    while (end > parser->term && strchr(SPACES, end[-1]))
        end--;
    return error_set(parser->err, "%.*s: %s %s", (int)(end - parser->term), parser->term, verb,
                     advice);
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

static bool read_comparison(const char **at, enum comparison *comparison)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strncmp(*at, signs[i].sign, strlen(signs[i].sign)) == 0) {
            *comparison = signs[i].comparison;
            *at = past_spaces(*at + strlen(signs[i].sign));
            return true;
        }
    return false;
}

/* Reads up to the value. `*key` stays NULL for a bare name. */
static bool read_key(struct parser *parser, const struct key **key, enum comparison *comparison)
{
    size_t length = strcspn(parser->at, SPACES SIGNS "\"'[\\");
    const char *value = past_spaces(parser->at + length);
    if (!read_comparison(&value, comparison))
        return true;
    parser->at = value;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (is_word(parser->term, length, keys[i].name) ||
            is_word(parser->term, length, keys[i].alias))
            *key = &keys[i];
    return *key || refuse(parser, "use",
                          "dur, rank, from, to, tag, size, text, name, start or end; or quotes");
}

/* Backslashes stay, for fnmatch. A quote opens only a word, so that "don't" is one. */
static bool read_pattern(struct parser *parser, struct find_choice *choice, const char *advice)
{
    struct find *find = parser->find;
    const char *start = parser->at;
    bool quoted = *start == '"' || *start == '\'';
    const char *end = start + quoted;
    while (*end != '\0' && (quoted ? *end != *start : !ends_word(*end)))
        end += *end == '\\' && end[1] != '\0' ? 2 : 1;
    parser->at = end;
    if (quoted && *end == '\0')
        return refuse(parser, "close", "the quote");
    parser->at += quoted;
    int length = (int)(end - start) - quoted;
    if (length == 0)
        return refuse(parser, "give", advice);
    choice->pattern = find->patterns_size;
    memcpy(&find->patterns[choice->pattern], start + quoted, (size_t)length);
    find->patterns_size += length + 1;
    return true;
}

static bool read_choice(struct parser *parser, const struct key *key, enum comparison comparison)
{
    struct find *find = parser->find;
    if (find->choice_count == MOST_FIND_CHOICES)
        return error_set(parser->err, "too many values: give at most %d", MOST_FIND_CHOICES);
    struct find_choice *choice = &find->choices[find->choice_count++];
    if (key->field != FIND_NAME && key->field != FIND_TEXT)
        return (read_bounds(&parser->at, key->kind, comparison, choice) &&
                ends_word(*parser->at)) ||
               refuse(parser, "give", key->advice);
    if (comparison != IS_EQUAL && comparison != IS_UNEQUAL)
        return refuse(parser, "give", key->advice);
    return read_pattern(parser, choice, key->advice);
}

/* A comma before a term, as in "rank=3, dur>1ms", parts terms and not choices. */
static bool read_comma(struct parser *parser)
{
    const char *comma = past_spaces(parser->at);
    if (*comma != ',' && *comma != '|')
        return false;
    const char *next = past_spaces(comma + 1);
    const char *sign = past_spaces(next + strcspn(next, SPACES SIGNS "\"',|["));
    enum comparison unused;
    parser->at = next;
    return *next != '\0' && (*comma == '|' || !read_comparison(&sign, &unused));
}

static bool read_term(struct parser *parser)
{
    struct find *find = parser->find;
    const struct key *typed = NULL;
    enum comparison comparison = IS_EQUAL;
    if (find->term_count == MOST_FIND_TERMS)
        return error_set(parser->err, "too many terms: give at most %d", MOST_FIND_TERMS);
    if (!read_key(parser, &typed, &comparison))
        return false;
    const struct key *key = typed ? typed : &keys[0];
    struct find_term term = {key->field, comparison == IS_UNEQUAL, typed == &keys[0],
                             find->choice_count, 0};
    do {
        if (!read_choice(parser, key, comparison))
            return false;
        term.choice_count++;
    } while (read_comma(parser));
    find->terms[find->term_count++] = term;
    return true;
}

bool find_parse(struct find *find, const char *text, struct error *err)
{
    *find = (struct find){0};
    if (strlen(text) >= FIND_TEXT_ROOM)
        return error_set(err, "the terms are too long: give at most %d bytes", FIND_TEXT_ROOM - 1);
    struct parser parser = {.find = find, .at = text, .err = err};
    for (;;) {
        parser.term = parser.at = past_spaces(parser.at);
        if (*parser.at == '\0')
            return true;
        if (!read_term(&parser))
            return false;
    }
}

/* False if there is no room for it and a NUL. */
static bool put(char text[FIND_TEXT_ROOM], size_t *used, char letter)
{
    if (*used + 1 >= FIND_TEXT_ROOM)
        return false;
    text[(*used)++] = letter;
    text[*used] = '\0';
    return true;
}

static bool put_name(char text[FIND_TEXT_ROOM], size_t *used, const char *name)
{
    bool quoted = name[strcspn(name, SPACES SIGNS ",|'\"")] != '\0';
    bool fits = !quoted || put(text, used, '"');
    for (; fits && *name != '\0'; name++)
        fits = (!strchr("\\\"*?[", *name) || put(text, used, '\\')) && put(text, used, *name);
    return fits && (!quoted || put(text, used, '"'));
}

bool find_text_for(const struct trace *trace, const bool *chosen, char text[FIND_TEXT_ROOM])
{
    size_t used = (size_t)(stpcpy(text, "name=") - text);
    int count = 0;
    for (int i = 0; i < trace->category_count; i++)
        if (chosen[i] && ((count++ > 0 && !put(text, &used, ',')) ||
                          !put_name(text, &used, trace->categories[i].name)))
            return false;
    return count > 0 && count <= MOST_FIND_CHOICES;
}
