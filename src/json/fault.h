/* Why a request was refused. */
#ifndef JSON_FAULT_H
#define JSON_FAULT_H

#include "director/base/text.h"

enum {
    STATUS_OK = 200,
    STATUS_NO_CONTENT = 204,
    STATUS_BAD_REQUEST = 400,
    STATUS_UNAUTHORIZED = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_BAD_METHOD = 405,
    STATUS_TIMEOUT = 408,
    STATUS_CONFLICT = 409,
    STATUS_TOO_LARGE = 413,
    STATUS_UNPROCESSABLE = 422,
    STATUS_TOO_MANY = 429,
    STATUS_UNAVAILABLE = 503,
    STATUS_NO_STORAGE = 507,
};

struct fault {
    int status; /* 0 while there is none */
    const char *code;
    char path[PATH_SIZE];
    char message[2 * MESSAGE_SIZE];
};

/* Keeps the first fault, and returns false for the caller to pass on. `path` may be NULL. */
bool fault_set(struct fault *fault, int status, const char *code, const char *path,
               const char *format, ...) PRINTF_LIKE(5, 6);

#endif
