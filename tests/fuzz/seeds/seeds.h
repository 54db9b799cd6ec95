/* Small files of the binary formats, in the current directory. Any failure ends the process. */
#ifndef TESTS_FUZZ_SEEDS_SEEDS_H
#define TESTS_FUZZ_SEEDS_SEEDS_H

/* Each has every kind of record. */
void write_clog_samples(void);
void write_clog2_samples(void);
void write_etl_samples(void);

/* Each writes the file again with small blocks or buffers. */
void shrink_clog2(const char *path);
void shrink_etl(const char *path);

#endif
