#include "daemon/http/tokens.h"

#include <errno.h>
#include <event2/util.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "config/source.h"
#include "lib/session.h"
#include "platform/file.h"
#include "util/utf8.h"

enum { TOKEN_LENGTH_MIN = 16 };

static const char SPACE[] = " \t\r";
static const char *const role_words[] = {"admin", "game", "monitor", NULL};

struct tokens {
    struct list grants; /* a table, keyed by a salted hash of the token */
    uint64_t salt;
};

static void make_key(const struct tokens *tokens, const char *token, char key[WORD_SIZE])
{
    uint64_t hash = tokens->salt;
    for (; *token; token++) {
        hash = (hash ^ (unsigned char)*token) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    text_format(key, WORD_SIZE, "%" PRIx64, hash);
}

static bool is_token(const char *token)
{
    size_t length = 0;
    while (token[length] > ' ' && token[length] <= '~')
        length++;
    return !token[length] && length >= TOKEN_LENGTH_MIN && length < PATH_SIZE;
}

static bool is_world_pattern(const char *pattern)
{
    char id[WORLD_ID_SIZE + 1];
    TEXT_SET(id, pattern);
    size_t last = strlen(id) - 1;
    if (id[last] == '*' && !pattern[last + 1])
        id[last] = 'x';
    return world_id_is_valid(id);
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_line(struct tokens *tokens, char *line)
{
    char *rest;
    const char *first = strtok_r(line, SPACE, &rest);
    if (!first || first[0] == '#')
        return NULL;
    int role = text_index(role_words, first);
    const char *token = strtok_r(NULL, SPACE, &rest);
    if (role < 0)
        return "a line begins with admin, game or monitor, and the token follows";
    if (!token || !is_token(token))
        return "a token is 16 to 255 printable ASCII characters; try: openssl rand -hex 16";
    char key[WORD_SIZE];
    make_key(tokens, token, key);
    if (table_find(&tokens->grants, key))
        return "this token is on an earlier line too";

    struct grant *grant = TABLE_ENSURE(&tokens->grants, struct grant, key, key);
    TEXT_SET(grant->token, token);
    grant->role = (enum role)role;
    for (const char *word; (word = strtok_r(NULL, SPACE, &rest)) && word[0] != '#';) {
        if (role != ROLE_GAME)
            return "only a game's token is followed by worlds";
        if (!is_world_pattern(word))
            return "a world is named by its id, or by the start of its id and a *";
        list_push(&grant->worlds, alloc_text(word));
    }
    return role == ROLE_GAME && !grant->worlds.count
               ? "a game's token is followed by its worlds: ids, or the starts of ids and a *"
               : NULL;
}

struct tokens *tokens_read(const char *file, struct problems *problems)
{
    struct bytes text = file_read(file, SOURCE_BYTES_MAX);
    if (!text.data) {
        problems_add_at(problems, file, 0, "cannot be read: %s", strerror(errno));
        return NULL;
    }
    struct tokens *tokens = alloc_zeroed(sizeof *tokens);
    evutil_secure_rng_get_bytes(&tokens->salt, sizeof tokens->salt);
    size_t errors_before = problems->errors;
    char *rest = text.data + utf8_mark_length(text.data);
    if (strlen(text.data) < text.size)
        problems_add_at(problems, file, 0, "is not plain text; save it as UTF-8");
    for (int number = 1; rest && problems->errors == errors_before; number++) {
        const char *wrong = read_line(tokens, strsep(&rest, "\n"));
        if (wrong)
            problems_add_at(problems, file, number, "%s", wrong);
    }
    free(text.data);
    if (problems->errors == errors_before && !tokens->grants.count)
        problems_add_at(problems, file, 0, "holds no token");
    if (problems->errors == errors_before)
        return tokens;
    tokens_free(tokens);
    return NULL;
}

void tokens_free(struct tokens *tokens)
{
    if (!tokens)
        return;
    FOR_EACH (struct grant, grant, &tokens->grants)
        list_free(&grant->worlds);
    list_free(&tokens->grants);
    free(tokens);
}

const struct grant *tokens_find(const struct tokens *tokens, const char *token)
{
    char key[WORD_SIZE];
    char padded[PATH_SIZE] = "";
    if (!is_token(token))
        return NULL;
    make_key(tokens, token, key);
    TEXT_SET(padded, token);
    const struct grant *grant = table_find(&tokens->grants, key);
    int difference = 0;
    for (size_t i = 0; grant && i < sizeof padded; i++)
        difference |= padded[i] ^ grant->token[i];
    return difference ? NULL : grant;
}

const char *tokens_bearer(const char *authorization)
{
    static const char scheme[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return NULL;
    const char *token = authorization + strlen(scheme);
    return token + strspn(token, " ");
}

bool grant_covers_world(const struct grant *grant, const char *id)
{
    FOR_EACH (const char, pattern, &grant->worlds) {
        size_t length = strcspn(pattern, "*");
        if (strncmp(pattern, id, length) == 0 && (pattern[length] || !id[length]))
            return true;
    }
    return grant->role == ROLE_ADMIN;
}
