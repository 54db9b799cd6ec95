/* Lists of ranks as users type them: "0-15,32,100-". */
#ifndef COMMON_NUMBER_LIST_H
#define COMMON_NUMBER_LIST_H

#include "common/error.h"

bool number_list_is_valid(const char *list);
bool number_list_contains(const char *list, long number);

/* Checks the value of --ranks. */
bool check_ranks_option(const char *list, struct error *err);

#endif
