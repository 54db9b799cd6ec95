/* Damaged forms of a file's bytes. A variant depends only on its number and on the original. */
#ifndef TESTS_DAMAGE_VARIANT_H
#define TESTS_DAMAGE_VARIANT_H

#include <stddef.h>
#include <stdint.h>

/* The size that is left by cut `number` of `count`. */
size_t variant_cut(size_t size, unsigned number, unsigned count);

/* Changes from one to eight places. */
void variant_change(uint8_t *bytes, size_t size, unsigned number);

#endif
