/* A check on an anchor file, before the library trusts it. */
#ifndef TRACE_OTF2_ANCHOR_H
#define TRACE_OTF2_ANCHOR_H

#include "common/error.h"

/* Passes whatever else is wrong with it, which the library reports. */
bool otf2_check_anchor(const char *path, struct error *err);

#endif
