/* Parts that change between the steps in which they are read, as those of a running job do. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/unit.h"
#include "trace/clog2/reader.h"

enum { START = 10, END = 11, OTHER_START = 20, OTHER_END = 21, BLOCK_SIZE = 1 << 20 };

struct part {
    const char *path;
    int descriptor;
    off_t end;
    struct clog2_snapshot snapshot;
    struct error err;
};

static void append(struct part *part, struct clog2_record record)
{
    uint8_t bytes[CLOG2_LARGEST_RECORD];
    ssize_t size = clog2_encode(bytes, &record) - bytes;
    assert_int_equal(pwrite(part->descriptor, bytes, (size_t)size, part->end), size);
    part->end += size;
}

static void append_event(struct part *part, double time, int32_t event)
{
    append(part, (struct clog2_record){time, .type = CLOG2_BARE, .event = event});
}

/* It holds 1,000 calls, the last of which ends at 1 s. */
static int make_part(void **state)
{
    struct part *part = *state = calloc(1, sizeof *part);
    *part = (struct part){scratch_path("0.0.clog2"), .end = CLOG2_PREAMBLE_SIZE};
    part->descriptor = open(part->path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.is_finalized = false;
    preamble.block_size = BLOCK_SIZE;
    uint8_t bytes[CLOG2_PREAMBLE_SIZE];
    clog2_preamble_encode(&preamble, bytes);
    assert_int_equal(write(part->descriptor, bytes, sizeof bytes), sizeof bytes);
    assert_int_equal(ftruncate(part->descriptor, BLOCK_SIZE), 0);
    for (int i = 1; i <= 2000; i++)
        append_event(part, i / 2000.0, i % 2 == 1 ? START : END);
    assert_true(clog2_snapshot_open(&part->snapshot, part->path, true, &part->err));
    assert_true(clog2_snapshot_survey(&part->snapshot, &part->err));
    return 0;
}

static int remove_part(void **state)
{
    struct part *part = *state;
    clog2_snapshot_close(&part->snapshot);
    close(part->descriptor);
    unlink(part->path);
    free(part);
    return 0;
}

static void freeze(struct part *part, double instant)
{
    assert_true(clog2_snapshot_freeze(&part->snapshot, instant, &part->err));
}

static void assert_records(struct part *part, int count, double last_time)
{
    struct clog2_reader reader;
    assert_true(clog2_reader_open_part(&reader, &part->snapshot, 1000, &part->err));
    double time = 0;
    for (struct clog2_record record; clog2_reader_next(&reader, &record, &part->err); count--)
        time = record.time;
    assert_int_equal(reader.state, CLOG2_CUT);
    assert_int_equal(count, 0);
    assert_true(time == last_time);
    clog2_reader_close(&reader);
}

static void catches_up_with_the_instant_and_no_further(void **state)
{
    struct part *part = *state;
    assert_true(part->snapshot.latest == 1);
    append_event(part, 2, START);
    append_event(part, 3, END);
    append_event(part, 5, START);
    append_event(part, 6, END);
    freeze(part, 4);
    assert_records(part, 2002, 3);
}

static void keeps_a_call_whole_that_has_returned_since(void **state)
{
    struct part *part = *state;
    append_event(part, 2, START);
    append(part, (struct clog2_record){5, .type = CLOG2_MESSAGE});
    append_event(part, 6, END);
    append_event(part, 7, START);
    freeze(part, 4);
    assert_records(part, 2003, 6);
}

static void does_the_same_for_a_call_that_mpe_lacks(void **state)
{
    struct part *part = *state;
    append_event(part, 2, CLOG2_FIRST_OWN_EVENT + START);
    append_event(part, 6, CLOG2_FIRST_OWN_EVENT + END);
    freeze(part, 4);
    assert_records(part, 2002, 6);
}

static void leaves_a_state_open_that_has_others_inside(void **state)
{
    struct part *part = *state;
    append_event(part, 2, OTHER_START);
    append_event(part, 5, START);
    append_event(part, 6, END);
    append_event(part, 7, OTHER_END);
    freeze(part, 4);
    assert_records(part, 2001, 2);
}

static void follows_records_that_were_taken_back(void **state)
{
    struct part *part = *state;
    part->end -= 2 * (off_t)clog2_record_size(CLOG2_BARE);
    append_event(part, 0.9995, OTHER_START);
    append(part, (struct clog2_record){8, .type = CLOG2_CARGO, .event = OTHER_END});
    freeze(part, 1);
    assert_records(part, 2000, 8);
}

static void stays_as_it_was_when_the_file_changes_shrinks_and_goes(void **state)
{
    struct part *part = *state;
    freeze(part, 1);
    part->end -= (off_t)clog2_record_size(CLOG2_BARE);
    append_event(part, 9, END);
    assert_records(part, 2000, 1);
    assert_int_equal(ftruncate(part->descriptor, part->end), 0);
    assert_int_equal(unlink(part->path), 0);
    assert_records(part, 2000, 1);
}

static void passes_over_a_record_whose_type_is_not_yet_stored(void **state)
{
    struct part *part = *state;
    append(part, (struct clog2_record){2, .type = CLOG2_END_OF_LOG});
    freeze(part, 4);
    assert_records(part, 2000, 1);
}

#define ON_A_PART(test) cmocka_unit_test_setup_teardown(test, make_part, remove_part)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_PART(catches_up_with_the_instant_and_no_further),
        ON_A_PART(keeps_a_call_whole_that_has_returned_since),
        ON_A_PART(does_the_same_for_a_call_that_mpe_lacks),
        ON_A_PART(leaves_a_state_open_that_has_others_inside),
        ON_A_PART(follows_records_that_were_taken_back),
        ON_A_PART(stays_as_it_was_when_the_file_changes_shrinks_and_goes),
        ON_A_PART(passes_over_a_record_whose_type_is_not_yet_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
