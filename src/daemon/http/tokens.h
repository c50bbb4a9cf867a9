/*
 * The token file: who may call, and for what. It is apart from the config, so that no token gets
 * into anything that shows or records a config. No message quotes it.
 */
#ifndef DAEMON_HTTP_TOKENS_H
#define DAEMON_HTTP_TOKENS_H

#include "config/problems.h"

#define TOKENS_CHALLENGE "Bearer realm=\"directord\""

enum role { ROLE_ADMIN, ROLE_GAME, ROLE_MONITOR };

struct grant {
    char key[WORD_SIZE];
    char token[PATH_SIZE];
    enum role role;
    struct list worlds; /* a game's: ids, or the starts of ids followed by * */
};

struct tokens;

/* NULL, with errors added to `problems`, unless the whole file is sound. */
struct tokens *tokens_read(const char *file, struct problems *problems);
void tokens_free(struct tokens *tokens);

/* NULL if the token is not known. How long this takes says nothing of the known ones. */
const struct grant *tokens_find(const struct tokens *tokens, const char *token);
/* The token in the value of an Authorization header, or NULL if it has none. */
const char *tokens_bearer(const char *authorization);
bool grant_covers_world(const struct grant *grant, const char *id);

#endif
