/* The log, on standard error: one line for each call, whatever a game put in the text. */
#ifndef PLATFORM_LOG_H
#define PLATFORM_LOG_H

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
