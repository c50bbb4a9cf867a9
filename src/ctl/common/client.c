#include "ctl/common/client.h"

#include "ctl/common/print.h"
#include "json/pack.h"
#include "lib/session.h"

enum { URL_SIZE = 2048 };

static const long TIMEOUT_MS = 30000;

size_t client_collect(const char *data, size_t size, size_t count, void *context)
{
    struct bytes *body = context;
    body->data = alloc_resize(body->data, body->size + size * count);
    memcpy(body->data + body->size, data, size * count);
    body->size += size * count;
    return size * count;
}

static void connect_client(struct ctl *ctl)
{
    ctl->curl = curl_easy_init();
    if (!ctl->curl)
        abort();
    ctl->headers =
        curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    curl_easy_setopt(ctl->curl, CURLOPT_HTTPHEADER, ctl->headers);
    curl_easy_setopt(ctl->curl, CURLOPT_WRITEFUNCTION, client_collect);
    curl_easy_setopt(ctl->curl, CURLOPT_TIMEOUT_MS, ctl->timeout_ms ? ctl->timeout_ms : TIMEOUT_MS);
    curl_easy_setopt(ctl->curl, CURLOPT_PROXY, ""); /* http_proxy would apply even to loopback */
    if (ctl->token) {
        curl_easy_setopt(ctl->curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(ctl->curl, CURLOPT_XOAUTH2_BEARER, ctl->token);
    }
}

static void explain(const struct ctl *ctl, CURLcode result, long status)
{
    if (result == CURLE_COULDNT_CONNECT) {
        ctl_fail("the daemon is not running at %s", ctl->url);
        fputs("Start it with `directord`, or say where it is with --url or DIRECTOR_URL.\n",
              stderr);
    } else if (result != CURLE_OK) {
        ctl_fail("no answer from directord at %s: %s", ctl->url, curl_easy_strerror(result));
    } else {
        ctl_fail("%s answered with status %ld, and not in JSON; is it directord?", ctl->url,
                 status);
    }
}

static void aim(struct ctl *ctl, const char *path)
{
    if (!ctl->curl)
        connect_client(ctl);
    size_t base = strlen(ctl->url);
    while (base > 0 && ctl->url[base - 1] == '/')
        base--;
    char url[URL_SIZE];
    TEXT_FORMAT(url, "%.*s%s", (int)base, ctl->url, path);
    curl_easy_setopt(ctl->curl, CURLOPT_URL, url);
    curl_easy_setopt(ctl->curl, CURLOPT_HTTPGET, 1L);
}

CURL *client_handle(struct ctl *ctl, const char *path)
{
    aim(ctl, path);
    CURL *curl = curl_easy_duphandle(ctl->curl);
    if (!curl)
        abort();
    return curl;
}

static struct answer exchange(struct ctl *ctl, const char *path, const char *body, size_t length,
                              CURLcode *result)
{
    aim(ctl, path);
    struct bytes received = {0};
    curl_easy_setopt(ctl->curl, CURLOPT_WRITEDATA, &received);
    if (body) {
        curl_easy_setopt(ctl->curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)length);
        curl_easy_setopt(ctl->curl, CURLOPT_POSTFIELDS, body);
    }
    struct answer answer = {0};
    *result = curl_easy_perform(ctl->curl);
    curl_easy_getinfo(ctl->curl, CURLINFO_RESPONSE_CODE, &answer.status);
    if (*result == CURLE_OK && received.data)
        answer.json = json_loadb(received.data, received.size, 0, NULL);
    free(received.data);
    return answer;
}

struct answer client_send(struct ctl *ctl, const char *path, const char *body, size_t length)
{
    CURLcode result;
    struct answer answer = exchange(ctl, path, body, length, &result);
    if (!answer.json)
        explain(ctl, result, answer.status);
    return answer;
}

struct answer client_try(struct ctl *ctl, const char *path)
{
    return exchange(ctl, path, NULL, 0, &(CURLcode){0});
}

struct answer client_try_post(struct ctl *ctl, const char *path, const json_t *body)
{
    char *text = json_dumps(body, JSON_OUT_FLAGS);
    struct answer answer = exchange(ctl, path, text, strlen(text), &(CURLcode){0});
    free(text);
    return answer;
}

json_t *client_peek(struct ctl *ctl, const char *path)
{
    struct answer answer = client_try(ctl, path);
    if (answer.status == STATUS_OK)
        return answer.json;
    json_decref(answer.json);
    return NULL;
}

int client_complain(const struct ctl *ctl, const json_t *answer)
{
    const json_t *error = json_object_get(answer, "error");
    if (ctl->json)
        print_json(answer);
    print_problems(stderr, json_object_get(error, "errors"), "");
    return ctl_fail("%s", json_get_text(error, "message"));
}

static json_t *require_ok(const struct ctl *ctl, struct answer answer)
{
    if (!answer.json || answer.status == STATUS_OK)
        return answer.json;
    client_complain(ctl, answer.json);
    json_decref(answer.json);
    return NULL;
}

json_t *client_get(struct ctl *ctl, const char *path)
{
    return require_ok(ctl, client_send(ctl, path, NULL, 0));
}

json_t *client_post(struct ctl *ctl, const char *path, json_t *body)
{
    char *text = json_dumps(body, JSON_OUT_FLAGS);
    struct answer answer = client_send(ctl, path, text, strlen(text));
    free(text);
    json_decref(body);
    return require_ok(ctl, answer);
}

void client_close(struct ctl *ctl)
{
    curl_easy_cleanup(ctl->curl);
    curl_slist_free_all(ctl->headers);
}

static bool find_only_world(struct ctl *ctl, char id[WORLD_ID_SIZE])
{
    json_t *answer = client_get(ctl, "/v1/worlds");
    if (!answer)
        return false;
    const json_t *worlds = json_object_get(answer, "worlds");
    size_t count = json_array_size(worlds);
    char names[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < count; i++)
        TEXT_JOIN(names, "%s", json_get_text(json_array_get(worlds, i), "world"));
    json_decref(answer);
    text_copy(id, WORLD_ID_SIZE, names);
    if (count == 0)
        ctl_fail("no world is open yet; start a game, or try `directorctl play`");
    else if (count > 1)
        ctl_fail("%zu worlds are open, so name one: %s", count, names);
    return count == 1;
}

bool client_world_path(struct ctl *ctl, const char *world, const char *tail, char path[PATH_SIZE])
{
    char only[WORLD_ID_SIZE];
    if (!world && !find_only_world(ctl, only))
        return false;
    if (world && !world_id_is_valid(world))
        return !ctl_fail("\"%s\" is not a world id: an id is 1 to 64 of A-Z a-z 0-9 . _ -, not "
                         "beginning with a dot",
                         world);
    text_format(path, PATH_SIZE, "/v1/worlds/%s%s", world ? world : only, tail);
    return true;
}

json_t *client_get_world(struct ctl *ctl, const char *tail)
{
    char path[PATH_SIZE];
    return client_world_path(ctl, ctl->arguments[0], tail, path) ? client_get(ctl, path) : NULL;
}
