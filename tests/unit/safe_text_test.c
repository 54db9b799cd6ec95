#include <string.h>

#include "common/safe_text.h"
#include "tests/support/unit.h"

static const char *made_safe(const char *text)
{
    static char safe[SAFE_TEXT_ROOM(64)];
    size_t length = safe_text(safe, text, strlen(text));
    assert_int_equal(length, strlen(safe));
    return safe;
}

TEST(printable_text_in_any_script_is_unchanged)
{
    assert_string_equal(made_safe("MPI_Send \\ é 通信 🚀"), "MPI_Send \\ é 通信 🚀");
    assert_string_equal(made_safe(""), "");
}

TEST(control_characters_are_spelled_out)
{
    assert_string_equal(made_safe("\x1b[2J\t\n\x7f"), "\\x1b[2J\\x09\\x0a\\x7f");
    assert_string_equal(made_safe("\xc2\x9b"), "\\xc2\\x9b");
    assert_string_equal(made_safe("\xe2\x80\xae-\xe2\x80\xac"), "\\xe2\\x80\\xae-\\xe2\\x80\\xac");
}

TEST(malformed_utf8_is_spelled_out)
{
    assert_string_equal(made_safe("\x9b"), "\\x9b");
    assert_string_equal(made_safe("\xe2\x82"), "\\xe2\\x82");
    assert_string_equal(made_safe("\xc3("), "\\xc3(");
    assert_string_equal(made_safe("\xc0\xaf"), "\\xc0\\xaf");                   /* overlong */
    assert_string_equal(made_safe("\xed\xa0\x80"), "\\xed\\xa0\\x80");          /* a surrogate */
    assert_string_equal(made_safe("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80"); /* too high */
}

TEST(every_character_is_decoded_as_it_was_encoded)
{
    for (uint32_t code = 0; code <= 0x10ffff; code = code == 0xd7ff ? 0xe000 : code + 1) {
        char bytes[4];
        uint32_t decoded;
        size_t length = utf8_encode(bytes, code);
        require(utf8_decode(bytes, length, &decoded) == length && decoded == code, "U+%04X", code);
    }
}

TEST(random_bytes_fit_the_room_and_come_out_printable)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        char bytes[8];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)random_below(&seed, 256);
        char safe[SAFE_TEXT_ROOM(sizeof bytes)];
        size_t size = safe_text(safe, bytes, sizeof bytes);
        for (size_t at = 0; at < size;) {
            uint32_t code;
            size_t length = utf8_decode(safe + at, size - at, &code);
            require(length > 0 && code >= ' ' && (code < 0x7f || code >= 0xa0), "trial %d", trial);
            at += length;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printable_text_in_any_script_is_unchanged),
        cmocka_unit_test(control_characters_are_spelled_out),
        cmocka_unit_test(malformed_utf8_is_spelled_out),
        cmocka_unit_test(every_character_is_decoded_as_it_was_encoded),
        cmocka_unit_test(random_bytes_fit_the_room_and_come_out_printable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
