/* What --help and --keys print. */
#ifndef VIEWER_USAGE_H
#define VIEWER_USAGE_H

void print_usage(void);
void print_keys(void);

#endif
