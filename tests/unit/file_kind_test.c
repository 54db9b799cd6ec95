#include "common/file_kind.h"
#include "common/memory.h"
#include "tests/support/unit.h"

TEST(each_kind_is_known_by_its_whole_magic_and_has_advice)
{
    static const struct {
        uint8_t start[80];
        size_t size;
        enum file_kind kind;
        const char *advice;
    } files[] = {
        {{0, 10, 'S', 'L', 'O', 'G', ' ', '2'}, 8, FILE_KIND_SLOG2, "tviewer"},
        {"CLOG-", 5, FILE_KIND_CLOG2, "clog2TOslog2"},
        {{3, 'B', 'O', 'T', 'F', '2', 0}, 7, FILE_KIND_OTF2, "OTF2"},
        {{[11] = 8, [15] = 4, [43] = 8, [47] = 4}, 56, FILE_KIND_CLOG, "clogTOslog2"},
        {"1a:1", 4, FILE_KIND_OTF, "otfTOslog2"},
        {"# a\r\xef\xbb\xbf category [", 18, FILE_KIND_TEXT_LOG, "textlogTOslog2"},
        {"\177ELF", 4, FILE_KIND_PROGRAM, "mpilog"},
        {"PK\3\4", 4, FILE_KIND_ZIP, "unzip"},
        {{0x1f, 0x8b}, 2, FILE_KIND_GZIP, "gunzip"},
        {{0xfd, '7', 'z', 'X', 'Z'}, 5, FILE_KIND_XZ, "unxz"},
        {"BZh91AY&SY", 10, FILE_KIND_BZIP2, "bunzip2"},
        {{0x28, 0xb5, 0x2f, 0xfd}, 4, FILE_KIND_ZSTD, "unzstd"},
        {{0xff, 0xfe}, 2, FILE_KIND_UTF16, "UTF-8"},
        {{0xfe, 0xff}, 2, FILE_KIND_UTF16, "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(file_kind_of(files[i].start, files[i].size), files[i].kind);
        assert_int_equal(file_kind_of(files[i].start, files[i].size - 1), FILE_KIND_UNKNOWN);
        struct error err;
        assert_false(file_kind_refuse(files[i].kind, NULL, &err));
        assert_contains(err.text, files[i].advice);
    }
}

TEST(anything_else_is_unknown)
{
    assert_int_equal(file_kind_of((const uint8_t *)"SLOG 2.0.6", 10), FILE_KIND_UNKNOWN);
    assert_int_equal(file_kind_of((const uint8_t *)"", 0), FILE_KIND_UNKNOWN);
    assert_int_equal(file_kind_of((const uint8_t *)"A Category[", 11), FILE_KIND_UNKNOWN);
    assert_int_equal(file_kind_at("/dev/null"), FILE_KIND_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_known_by_its_whole_magic_and_has_advice),
        cmocka_unit_test(anything_else_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
