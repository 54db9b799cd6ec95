#include "trace/clog2/preamble.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/file_kind.h"
#include "common/memory.h"
#include "trace/clog2/record.h"

#define OLDEST_VERSION "CLOG-02.40"
#define FIELD(member) offsetof(struct clog2_preamble, member)

enum { OFFSET_UNIT = 1 << 30 };

/* In the file's order. */
static const struct number_field {
    const char *title;
    size_t place;
    int32_t least;
} number_fields[] = {
    {"block_size=", FIELD(block_size), CLOG2_HEADER_SIZE},
    {"num_buffered_blocks=", FIELD(buffered_blocks), 0},
    {"max_comm_world_size=", FIELD(world_size), 1},
    {"max_thread_count=", FIELD(thread_count), 1},
    {"known_eventID_start=", FIELD(known_event_start), INT32_MIN},
    {"user_eventID_start=", FIELD(user_event_start), INT32_MIN},
    {"known_solo_eventID_start=", FIELD(known_solo_start), INT32_MIN},
    {"user_solo_eventID_start=", FIELD(user_solo_start), INT32_MIN},
    {"known_stateID_count=", FIELD(known_state_count), 0},
    {"user_stateID_count=", FIELD(user_state_count), 0},
    {"known_solo_eventID_count=", FIELD(known_solo_count), 0},
    {"user_solo_eventID_count=", FIELD(user_solo_count), 0},
};

struct parser {
    char text[CLOG2_PREAMBLE_SIZE + 1];
    size_t at;
    const char *title;
    bool has_byte_order, has_user_start;
    struct error *err;
};

struct clog2_preamble clog2_usual_preamble(void)
{
    return (struct clog2_preamble){
        .version = CLOG2_VERSION,
        .is_big_endian = true,
        .is_finalized = true,
        .block_size = 65536,
        .buffered_blocks = 128,
        .world_size = 1,
        .thread_count = 1,
        .user_event_start = 600,
        .known_solo_start = -10,
        .user_solo_start = 5000,
        .known_state_count = 300,
    };
}

/* Empty at the end. */
static const char *take_string(struct parser *parser)
{
    if (parser->at >= CLOG2_PREAMBLE_SIZE)
        return "";
    const char *string = parser->text + parser->at;
    parser->at += strlen(string) + 1;
    return string;
}

static bool take_flag(struct parser *parser, bool *flag)
{
    int64_t offset = (int64_t)parser->at;
    const char *text = take_string(parser);
    *flag = strncasecmp(text, "TRUE", 4) == 0;
    return *flag || strncasecmp(text, "FALSE", 5) == 0 ||
           error_at(parser->err, offset, "%s is \"%.20s\", not TRUE or FALSE; see clog2(5)",
                    parser->title, text);
}

static bool take_number(struct parser *parser, int32_t least, int32_t *number)
{
    int64_t offset = (int64_t)parser->at;
    const char *text = take_string(parser);
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || end[strspn(end, " \r\n")] != '\0' || value < least || value > INT32_MAX)
        return error_at(parser->err, offset,
                        "%s is \"%.20s\", not a number from %d to %d; see clog2(5)", parser->title,
                        text, least, INT32_MAX);
    *number = (int32_t)value;
    return true;
}

static bool take_offset(struct parser *parser, int64_t *offset)
{
    int32_t parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!take_number(parser, 0, &parts[i]))
            return false;
    *offset = (int64_t)parts[0] * parts[1] + parts[2];
    return true;
}

static const char *current_title(struct parser *parser, const char *title)
{
    if (strcmp(title, "comm_world_size=") == 0)
        return "max_comm_world_size=";
    if (strcmp(title, "is_finalized=") == 0)
        return "is_finalzed=";
    if (strcmp(title, "user_eventID_start=") != 0)
        return title;
    /* Older versions give the solo events' start this title too. */
    bool is_second = parser->has_user_start;
    parser->has_user_start = true;
    return is_second ? "user_solo_eventID_start=" : title;
}

/* A string that is no known title is passed over, and so then is its value. */
static bool take_field(struct parser *parser, struct clog2_preamble *preamble)
{
    const char *title = parser->title = current_title(parser, take_string(parser));
    if (strcmp(title, "is_big_endian=") == 0) {
        parser->has_byte_order = true;
        return take_flag(parser, &preamble->is_big_endian);
    }
    if (strcmp(title, "is_finalzed=") == 0)
        return take_flag(parser, &preamble->is_finalized);
    if (strcmp(title, "commtable_fptr=") == 0)
        return take_offset(parser, &preamble->table_offset);
    for (size_t i = 0; i < COUNT_OF(number_fields); i++)
        if (strcmp(title, number_fields[i].title) == 0)
            return take_number(parser, number_fields[i].least,
                               (int32_t *)((char *)preamble + number_fields[i].place));
    return true;
}

static bool check_kind(const uint8_t *bytes, size_t size, struct error *err)
{
    if (!file_kind_check(FILE_KIND_CLOG2, bytes, size, err))
        return false;
    if (size < CLOG2_PREAMBLE_SIZE)
        return error_at(err, (int64_t)size,
                        "the file ends inside its preamble, before any record; copy it again");
    return true;
}

static bool take_version(struct parser *parser, struct clog2_preamble *preamble)
{
    const char *version = take_string(parser);
    if (strlen(version) != strlen(CLOG2_VERSION))
        return error_at(parser->err, 0, "the version is not 10 characters and a NUL; see clog2(5)");
    if (strcmp(version, OLDEST_VERSION) < 0 || strcmp(version, CLOG2_VERSION) > 0)
        return error_set(parser->err,
                         "is %s, but only " OLDEST_VERSION " to " CLOG2_VERSION
                         " can be read; convert it with the MPE that wrote it",
                         version);
    memcpy(preamble->version, version, sizeof preamble->version);
    return true;
}

bool clog2_preamble_decode(struct clog2_preamble *preamble, const uint8_t *bytes, size_t size,
                           struct error *err)
{
    if (!check_kind(bytes, size, err))
        return false;
    struct parser parser = {.err = err};
    memcpy(parser.text, bytes, CLOG2_PREAMBLE_SIZE);
    *preamble = clog2_usual_preamble();
    preamble->block_size = 0;
    if (!take_version(&parser, preamble))
        return false;
    while (parser.at < CLOG2_PREAMBLE_SIZE && parser.text[parser.at] != '\0')
        if (!take_field(&parser, preamble))
            return false;
    if (!parser.has_byte_order || preamble->block_size == 0)
        return error_set(err, "the preamble has no \"%s\" followed by a NUL; see clog2(5)",
                         parser.has_byte_order ? "block_size=" : "is_big_endian=");
    return true;
}

static char *put_string(char *at, const char *string)
{
    return stpcpy(at, string) + 1;
}

static char *put_number(char *at, int64_t number)
{
    return at + sprintf(at, "%" PRId64, number) + 1;
}

/* MPE's C reader needs the space. */
static char *put_flag(char *at, const char *title, bool flag)
{
    return put_string(put_string(at, title), flag ? "TRUE " : "FALSE");
}

void clog2_preamble_encode(const struct clog2_preamble *preamble,
                           uint8_t bytes[CLOG2_PREAMBLE_SIZE])
{
    memset(bytes, 0, CLOG2_PREAMBLE_SIZE);
    char *at = put_string((char *)bytes, CLOG2_VERSION);
    at = put_flag(at, "is_big_endian=", preamble->is_big_endian);
    at = put_flag(at, "is_finalzed=", preamble->is_finalized);
    for (size_t i = 0; i < COUNT_OF(number_fields); i++) {
        at = put_string(at, number_fields[i].title);
        at = put_number(at, *(const int32_t *)((const char *)preamble + number_fields[i].place));
    }
    at = put_string(at, "commtable_fptr=");
    at = put_number(at, preamble->table_offset / OFFSET_UNIT);
    at = put_number(at, OFFSET_UNIT);
    put_number(at, preamble->table_offset % OFFSET_UNIT);
}
