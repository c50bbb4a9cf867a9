/* The bodies of a game's requests other than frames. */
#ifndef PROTOCOL_REQUEST_READ_H
#define PROTOCOL_REQUEST_READ_H

#include "director/model/override.h"
#include "json/fault.h"

enum { CALLBACK_SIZE = 1024, SECRET_SIZE = 257 };

#define REQUEST_DIFFICULTY_MAX 100.0

enum request_kind { REQUEST_PLAIN, REQUEST_OPEN, REQUEST_OVERRIDE, REQUEST_STORY };

/* Texts are NULL where absent, and live in the arena. */
struct request {
    const char *epoch;
    const char *callback, *secret, *seed, *save;
    double difficulty;
    bool reset;
    const struct story *story;
    struct override override;
    struct list warnings; /* of char */
};

bool request_read(enum request_kind kind, const char *body, size_t length, struct arena *arena,
                  struct request *request, struct fault *fault);

#endif
