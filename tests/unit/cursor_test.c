#include "common/cursor.h"
#include "tests/support/unit.h"

TEST(fields_are_big_endian_signed_and_unaligned)
{
    static const uint8_t bytes[] = {
        0xfe,                         /* u8 */
        0xff, 0xfd,                   /* i16 */
        1,    2,    3, 4,             /* i32 */
        0x80, 0,    0, 0, 0, 0, 0, 1, /* i64 */
        0x3f, 0xc0, 0, 0,             /* f32 */
        0xc0, 0x02, 0, 0, 0, 0, 0, 0, /* f64 */
    };
    struct cursor c = cursor_over(bytes, sizeof bytes, 1000);
    assert_int_equal(cursor_u8(&c), 254);
    assert_int_equal(cursor_i16(&c), -3);
    assert_int_equal(cursor_i32(&c), 0x01020304);
    assert_int_equal(cursor_offset(&c), 1007);
    assert_int_equal(cursor_i64(&c), INT64_MIN + 1);
    assert_true(cursor_f32(&c) == 1.5);
    assert_true(cursor_f64(&c) == -2.25);
    assert_int_equal(cursor_left(&c), 0);
    assert_non_null(cursor_take(&c, 0));
    assert_false(c.overrun);
}

TEST(an_overrun_gives_zeros_and_sticks)
{
    static const uint8_t bytes[] = {1, 2, 3, 4};
    struct cursor c = cursor_over(bytes, sizeof bytes, 0);
    assert_ptr_equal(cursor_take(&c, 1), bytes);
    assert_int_equal(cursor_i32(&c), 0);
    assert_int_equal(cursor_u8(&c), 0);
    assert_null(cursor_take(&c, SIZE_MAX));
    assert_int_equal(cursor_offset(&c), 1);
    assert_true(c.overrun);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_big_endian_signed_and_unaligned),
        cmocka_unit_test(an_overrun_gives_zeros_and_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
