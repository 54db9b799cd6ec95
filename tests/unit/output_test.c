#include <errno.h>
#include <stdlib.h>

#include "common/output.h"
#include "tests/support/unit.h"

TEST(without_a_stream_the_text_is_kept)
{
    struct output out = {0};
    output_bytes(&out, NULL, 0);
    output_integer(&out, -12);
    output_format(&out, " %-4s|", "ab");
    output_safe_text(&out, "\x1b");
    output_char(&out, '\0');
    assert_string_equal(out.text, "-12 ab  |\\x1b");
    output_close(&out);
}

TEST(pieces_of_any_size_reach_the_stream_in_order)
{
    enum { TOTAL = 1 << 20 };
    static char bytes[TOTAL];
    uint64_t seed = 1;
    for (size_t i = 0; i < TOTAL; i++)
        bytes[i] = (char)random_below(&seed, 128);

    char *written;
    size_t size;
    FILE *stream = open_memstream(&written, &size);
    struct output out = {.stream = stream};
    for (size_t done = 0; done < TOTAL;) {
        size_t piece = random_below(&seed, 1U << random_below(&seed, 19));
        piece = piece < TOTAL - done ? piece : TOTAL - done;
        output_bytes(&out, bytes + done, piece);
        done += piece;
    }
    output_close(&out);
    fclose(stream);
    assert_int_equal(size, TOTAL);
    assert_memory_equal(written, bytes, TOTAL);
    free(written);
}

TEST(a_failed_write_is_remembered_and_later_text_is_dropped)
{
    FILE *stream = fopen("/dev/full", "w");
    require(stream, "cannot open /dev/full");
    struct output out = {.stream = stream};
    for (int i = 0; i < 100000; i++)
        output_text(&out, "0123456789");
    assert_int_equal(out.error, ENOSPC);
    assert_true(out.room < 200000);
    errno = 0;
    output_close(&out);
    assert_int_equal(errno, ENOSPC);
    fclose(stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_stream_the_text_is_kept),
        cmocka_unit_test(pieces_of_any_size_reach_the_stream_in_order),
        cmocka_unit_test(a_failed_write_is_remembered_and_later_text_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
