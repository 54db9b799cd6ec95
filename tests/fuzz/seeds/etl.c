#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/seeds/seeds.h"
#include "tests/support/etl_builder.h"
#include "tests/support/unit.h"
#include "trace/etl/layout.h"

void shrink_etl(const char *path)
{
    size_t size;
    uint8_t *bytes = read_whole_file(path, &size);
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        size_t next = at + (size_t)get_little(bytes + at + BUFFER_SIZE_AT, 4);
        int64_t used = get_little(bytes + at + BUFFER_USED_AT, 4);
        put_little(bytes + at + BUFFER_SIZE_AT, 4, used);
        memmove(bytes + kept, bytes + at, (size_t)used);
        kept += (size_t)used;
        at = next;
    }
    write_whole_file(path, bytes, kept);
    free(bytes);
}

void write_etl_samples(void)
{
    static struct etl_builder plain = {.is_32_bit = true};
    static struct etl_builder packed = {.is_compressed = true};
    build_sample(&plain);
    write_whole_file("records.etl", plain.bytes, plain.size);
    shrink_etl("records.etl");
    build_sample(&packed);
    write_whole_file("compressed.etl", packed.bytes, packed.size);
    size_t last = packed.buffer_at + BUFFER_HEAD_SIZE;
    write_whole_file("buffer.lz77", packed.bytes + last, packed.size - last);
}
