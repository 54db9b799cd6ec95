/* etl_stamps FILE.etl EPOCH_FILETIME
 *
 * Prints each record's time as seconds since that FILETIME, one a line, in the reader's order.
 * The event just before MS-MPI writes a packet, and the one at which it reads its header, add
 *
 *     send|receive SENDER RECEIVER NUMBER */
#include <inttypes.h>
#include <stdlib.h>

#include "common/command.h"
#include "trace/etl/reader.h"

static const uint8_t mpi_provider[ETL_GUID_SIZE] = {0xbf, 0xc0, 0x09, 0x5b, 0x3f, 0x45, 0xe6, 0x43,
                                                    0xb3, 0x44, 0x43, 0x51, 0x48, 0xa1, 0x44, 0x43};

static const char *packet_step(const struct etl_record *record)
{
    if (record->kind != ETL_EVENT || record->payload_size < 12 ||
        memcmp(record->provider, mpi_provider, ETL_GUID_SIZE) != 0)
        return NULL;
    bool is_inline = record->id >= 898 && record->id <= 900;
    bool is_head_of_queue = record->id >= 910 && record->id <= 912;
    if (is_inline || is_head_of_queue)
        return "send";
    return record->id >= 913 && record->id <= 915 ? "receive" : NULL;
}

static bool print_records(struct etl_reader *reader, int64_t epoch, struct error *err)
{
    for (const struct etl_record *record; etl_next(reader, &record, err);) {
        if (record == NULL)
            return true;
        printf("%.9f", etl_seconds(etl_header_of(reader), record->stamp, epoch));
        const char *step = packet_step(record);
        if (step != NULL)
            printf(" %s %" PRId32 " %" PRId32 " %" PRId32, step, etl_i32(record->payload),
                   etl_i32(record->payload + 4), etl_i32(record->payload + 8));
        putchar('\n');
    }
    return false;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    int64_t epoch = argc == 3 ? strtoll(argv[2], &end, 10) : 0;
    if (end == NULL || end == argv[2] || *end != '\0') {
        command_report("usage: etl_stamps FILE.etl EPOCH_FILETIME, the latter a whole number");
        return EXIT_USAGE;
    }
    struct error err;
    struct etl_reader *reader = etl_open(argv[1], &err);
    bool is_read = reader != NULL && print_records(reader, epoch, &err);
    if (!is_read)
        command_report("%s: %s", argv[1], err.text);
    if (reader != NULL)
        etl_close(reader);
    return command_finish(is_read ? EXIT_OK : EXIT_FAILED);
}
