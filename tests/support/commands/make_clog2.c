/* make_clog2 OUT.clog2 [RANKS] <TEXT
 *
 * Makes a merged CLOG2 log of up to 16 ranks from lines of text, in their order. As in MPE's logs,
 * the states are named only at the end. With RANKS it makes instead the parts that a killed job of
 * so many would leave, for the ranks that have a line.
 *
 *     TIME RANK enter NAME
 *     TIME RANK await NAME PEER TAG      an enter with the peer as its cargo
 *     TIME RANK leave NAME
 *     TIME RANK poll NAME                enters "NAME (polling)"
 *     TIME RANK fold NAME CALLS INSIDE   leaves it
 *     TIME RANK alive                    the heartbeat
 *     TIME RANK send PEER TAG SIZE
 *     TIME RANK receive PEER TAG SIZE */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/command.h"
#include "common/memory.h"
#include "common/poll_run.h"
#include "trace/clog2/part.h"
#include "trace/clog2/writer.h"

enum { RANKS = 16, MOST_STATES = 64, PART_BLOCK_SIZE = 512, ZEROS = 1000 };

/* No line of text gives a true shift. */
#define HEARTBEAT CLOG2_SHIFT

static struct clog2_preamble preamble;
static struct clog2_definition states[MOST_STATES];
static int state_count;
static struct error err;

static void require(bool condition)
{
    if (!condition) {
        command_report("%s", err.text[0] != '\0' ? err.text : "a malformed line");
        exit(EXIT_FAILED);
    }
}

static const char *next_word(char **rest)
{
    const char *word = strtok_r(NULL, " \n", rest);
    require(word != NULL);
    return word;
}

static int32_t next_number(char **rest)
{
    return (int32_t)strtol(next_word(rest), NULL, 10);
}

static int32_t start_event_of(const char *name)
{
    int i = 0;
    while (i < state_count && strcmp(states[i].name, name) != 0)
        i++;
    if (i == state_count) {
        require(state_count++ < MOST_STATES);
        int32_t event = preamble.user_event_start + 2 * i;
        states[i] = (struct clog2_definition){i, event, event + 1, .color = "red"};
        snprintf(states[i].name, CLOG2_NAME_SIZE, "%s", name);
        if (strstr(name, FOLD_SUFFIX))
            snprintf(states[i].format, CLOG2_FORMAT_SIZE, "%s", FOLD_FORMAT);
    }
    return states[i].event;
}

static void parse_call(struct clog2_record *record, const char *verb, char **rest)
{
    bool is_fold = strcmp(verb, "fold") == 0;
    char name[CLOG2_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", next_word(rest),
             is_fold || strcmp(verb, "poll") == 0 ? FOLD_SUFFIX : "");
    record->event = start_event_of(name) + (is_fold || strcmp(verb, "leave") == 0);
    if (is_fold) {
        struct polls fold = {.calls = next_number(rest)};
        fold.inside = strtod(next_word(rest), NULL);
        fold_info(&fold, record->cargo);
        record->type = CLOG2_CARGO;
    } else if (strcmp(verb, "await") == 0) {
        int32_t peer = next_number(rest);
        clog2_store_peer(record->cargo, (struct clog2_peer){peer, next_number(rest)});
        record->type = CLOG2_CARGO;
    }
}

static struct clog2_record parse(char *line)
{
    char *rest;
    struct clog2_record record = {.time = strtod(line, &rest), .type = CLOG2_BARE};
    record.rank = next_number(&rest);
    const char *verb = next_word(&rest);
    if (strcmp(verb, "alive") == 0) {
        record.type = HEARTBEAT;
        return record;
    }
    if (strcmp(verb, "send") != 0 && strcmp(verb, "receive") != 0) {
        parse_call(&record, verb, &rest);
        return record;
    }
    record.type = CLOG2_MESSAGE;
    record.message.event = verb[0] == 's' ? CLOG2_SEND : CLOG2_RECEIVE;
    record.message.comm = 0;
    record.message.rank = next_number(&rest);
    record.message.tag = next_number(&rest);
    record.message.size = next_number(&rest);
    return record;
}

static struct clog2_record world_record(int32_t rank)
{
    return (struct clog2_record){.type = CLOG2_COMM,
                                 .rank = rank,
                                 .created = {CLOG2_WORLD_CREATE, 0, rank, rank, {.host = "test"}}};
}

static void make_merged(const char *path)
{
    struct output_file file;
    struct clog2_writer writer;
    require(output_file_open(&file, path, &err) &&
            clog2_writer_open(&writer, &file, &preamble, &err));

    struct clog2_comms comms = {0};
    struct clog2_record record;
    for (int32_t rank = 0; rank < RANKS; rank++) {
        bool added;
        record = world_record(rank);
        require(clog2_comms_learn(&comms, &record, &added) &&
                clog2_writer_add(&writer, &record, &err));
    }
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        record = parse(line);
        require(clog2_writer_add(&writer, &record, &err));
    }
    for (int i = 0; i < state_count; i++) {
        record = (struct clog2_record){record.time, .type = CLOG2_STATE_DEFINITION,
                                       .definition = states[i]};
        require(clog2_writer_add(&writer, &record, &err));
    }
    require(clog2_writer_finish(&writer, &comms, &err) && output_file_commit(&file, &err));
    clog2_writer_close(&writer);
    clog2_comms_free(&comms);
    output_file_close(&file);
}

static void append(FILE *part, const struct clog2_record *record)
{
    uint8_t bytes[PART_BLOCK_SIZE] = {0};
    size_t room = PART_BLOCK_SIZE - (size_t)(ftell(part) - CLOG2_PREAMBLE_SIZE) % PART_BLOCK_SIZE;
    size_t size = clog2_record_size(record->type);
    if (size + CLOG2_HEADER_SIZE > room) {
        clog2_encode(bytes, &(struct clog2_record){.type = CLOG2_END_OF_BLOCK});
        fwrite(bytes, 1, room, part);
    }
    clog2_encode(bytes, record);
    fwrite(bytes, 1, size, part);
}

static FILE *begin_part(const char *directory, int32_t rank)
{
    char path[4096];
    require(clog2_part_path(path, sizeof path, directory, rank, 0));
    FILE *part = fopen(path, "wb");
    require(part && fseek(part, CLOG2_PREAMBLE_SIZE, SEEK_SET) == 0);
    struct clog2_record record = world_record(rank);
    append(part, &record);
    for (int i = 0; i < state_count; i++)
        append(part, &(struct clog2_record){
                         .type = CLOG2_STATE_DEFINITION, .rank = rank, .definition = states[i]});
    return part;
}

static void make_part(const char *directory, int32_t rank, const struct clog2_record *records,
                      size_t count)
{
    static const uint8_t zeros[ZEROS];
    uint64_t head[CLOG2_PREAMBLE_SIZE / sizeof(uint64_t)];
    clog2_preamble_encode(&preamble, (uint8_t *)head);
    FILE *part = NULL;
    for (const struct clog2_record *record = records; record < records + count; record++) {
        if (record->rank != rank)
            continue;
        part = part ? part : begin_part(directory, rank);
        if (record->type == HEARTBEAT)
            clog2_store_heartbeat(head, record->time);
        else
            append(part, record);
    }
    require(!part || (fwrite(zeros, sizeof zeros, 1, part) == 1 && fseek(part, 0, SEEK_SET) == 0 &&
                      fwrite(head, sizeof head, 1, part) == 1 && fclose(part) == 0));
}

static void make_parts(const char *path)
{
    struct clog2_record *records = NULL;
    size_t count = 0;
    size_t room = 0;
    for (char line[256]; fgets(line, sizeof line, stdin);)
        must_append(records, count, room) = parse(line);
    preamble.is_finalized = false;
    preamble.block_size = PART_BLOCK_SIZE;
    char *directory = must_format("%s" CLOG2_PARTS_SUFFIX, path);
    mkdir(directory, 0777);
    for (int32_t rank = 0; count > 0 && rank < preamble.world_size; rank++)
        make_part(directory, rank, records, count);
    free(directory);
    free(records);
}

int main(int argc, char **argv)
{
    require(argc == 2 || argc == 3);
    preamble = clog2_usual_preamble();
    preamble.world_size = argc == 3 ? (int32_t)strtol(argv[2], NULL, 10) : RANKS;
    preamble.user_state_count = MOST_STATES;
    (argc == 3 ? make_parts : make_merged)(argv[1]);
    return EXIT_OK;
}
