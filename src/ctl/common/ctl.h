/* What a command of directorctl declares, and how it reads its arguments and flags. */
#ifndef CTL_COMMON_CTL_H
#define CTL_COMMON_CTL_H

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>

#include "director/base/text.h"
#include "json/json_out.h"

enum { EXIT_USAGE = 2, FLAGS_MAX = 32, ARGUMENTS_MAX = 4096 };

struct flag {
    const char *name;  /* without its dashes */
    const char *value; /* what its value is called, or NULL if it takes none */
    const char *help;
};

struct ctl;

struct ctl_command {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    int least, most;
    const char *summary;
    const struct flag *flags; /* ends with a zeroed flag; may be NULL */
    int (*run)(struct ctl *ctl);
};

struct ctl {
    const struct ctl_command *command;
    const char *arguments[ARGUMENTS_MAX];
    int count;
    const char *values[FLAGS_MAX]; /* by the command's flags; "" for one that takes none */
    const char *url, *token;
    bool json, url_is_given;
    long timeout_ms; /* of a request; 0 for the usual */
    CURL *curl;
    struct curl_slist *headers;
};

/* The place of the flag whose name is these `length` bytes, or -1. `flags` may be NULL. */
int flag_index(const struct flag *flags, const char *name, size_t length);
/* NULL if the flag was not given. */
const char *ctl_flag(const struct ctl *ctl, const char *name);
const char *ctl_flag_or(const struct ctl *ctl, const char *name, const char *standard);
/* Leaves `*number` as it is if the flag was not given. False after a usage message. */
bool ctl_number(const struct ctl *ctl, const char *name, double least, double most, double *number);
bool ctl_integer(const struct ctl *ctl, const char *name, int least, int most, int *integer);

/* These print to standard error, and return the exit status to use. */
int ctl_fail(const char *format, ...) PRINTF_LIKE(1, 2);
int ctl_misuse(const struct ctl *ctl, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
