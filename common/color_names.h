/* Colours as MPE's logs name them. A colour is 0xRRGGBB. */
#ifndef COMMON_COLOR_NAMES_H
#define COMMON_COLOR_NAMES_H

#include <stdbool.h>
#include <stdint.h>

/* An X11 name in any case, with or without spaces. What follows a ':' named a stipple once. */
bool color_named(const char *name, uint32_t *rgb);

/* The colours that MPE's converters hand out in turn where a log names none. */
uint32_t default_color(uint32_t turn);

#endif
