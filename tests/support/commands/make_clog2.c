/* make_clog2 OUT.clog2 <TEXT
 *
 * Makes a merged CLOG2 log of up to 16 ranks from lines of text, in their order. As in MPE's logs,
 * the states are named only at the end.
 *
 *     TIME RANK enter NAME
 *     TIME RANK leave NAME
 *     TIME RANK send PEER TAG SIZE
 *     TIME RANK receive PEER TAG SIZE */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/command.h"
#include "trace/clog2/writer.h"

enum { RANKS = 16, MOST_STATES = 64 };

static struct clog2_writer writer;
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
        int32_t event = writer.preamble.user_event_start + 2 * i;
        states[i] = (struct clog2_definition){i, event, event + 1, .color = "red"};
        snprintf(states[i].name, CLOG2_NAME_SIZE, "%s", name);
    }
    return states[i].event;
}

static struct clog2_record parse(char *line)
{
    char *rest;
    struct clog2_record record = {.time = strtod(line, &rest), .type = CLOG2_BARE};
    record.rank = next_number(&rest);
    const char *verb = next_word(&rest);
    if (strcmp(verb, "enter") == 0 || strcmp(verb, "leave") == 0) {
        record.event = start_event_of(next_word(&rest)) + (verb[0] == 'l');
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

int main(int argc, char **argv)
{
    struct output_file file;
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.world_size = RANKS;
    preamble.user_state_count = MOST_STATES;
    require(argc == 2 && output_file_open(&file, argv[1], &err) &&
            clog2_writer_open(&writer, &file, &preamble, &err));

    struct clog2_comms comms = {0};
    struct clog2_record record;
    for (int32_t rank = 0; rank < RANKS; rank++) {
        bool added;
        record =
            (struct clog2_record){.type = CLOG2_COMM,
                                  .rank = rank,
                                  .created = {CLOG2_WORLD_CREATE, 0, rank, rank, {.host = "test"}}};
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
    return EXIT_OK;
}
