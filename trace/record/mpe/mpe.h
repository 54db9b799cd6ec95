/* The header that most users of MPE include. Of MPE's parts, only the logging is here. */
#ifndef MPE_H
#define MPE_H

#include "mpe_log.h"

#endif
