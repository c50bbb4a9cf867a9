/* The log, on standard error: one line for each call, whatever a game put in the text. */
#ifndef PLATFORM_LOG_H
#define PLATFORM_LOG_H

#include "director/base/format.h"

void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
