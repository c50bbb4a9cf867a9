#include "tests/doom/integration/client.h"

#include <curl/curl.h>
#include <stdlib.h>

enum { TEXT_SIZE = 512, TIMEOUT_S = 60 };

struct client {
    CURL *curl; /* one handle, so one connection */
    struct curl_slist *headers;
    struct client_handlers handlers;
    char world_url[TEXT_SIZE], error[TEXT_SIZE];
    json_t *epoch, *events;
    json_int_t last_frame, last_event, last_command;
};

struct client *client_new(const char *url, const char *world, struct client_handlers handlers)
{
    struct client *client = calloc(1, sizeof *client);
    if (!client)
        abort();
    client->curl = curl_easy_init();
    client->headers = curl_slist_append(NULL, "Content-Type: application/json");
    client->handlers = handlers;
    client->events = json_array();
    snprintf(client->world_url, TEXT_SIZE, "%s/v1/worlds/%s", url, world);
    curl_easy_setopt(client->curl, CURLOPT_HTTPHEADER, client->headers);
    curl_easy_setopt(client->curl, CURLOPT_TIMEOUT, (long)TIMEOUT_S);
    /* Otherwise http_proxy applies, even to a daemon on this machine. */
    curl_easy_setopt(client->curl, CURLOPT_PROXY, "");
    return client;
}

void client_free(struct client *client)
{
    curl_easy_cleanup(client->curl);
    curl_slist_free_all(client->headers);
    json_decref(client->epoch);
    json_decref(client->events);
    free(client);
}

const char *client_error(const struct client *client)
{
    return client->error;
}

/* Takes over `body`. Returns what the daemon answered, with any status, or NULL. */
static json_t *exchange(struct client *client, const char *route, json_t *body)
{
    char url[2 * TEXT_SIZE];
    snprintf(url, sizeof url, "%s/%s", client->world_url, route);
    char *request = json_dumps(body, JSON_COMPACT | JSON_REAL_PRECISION(9));
    char *reply = NULL;
    size_t reply_size = 0;
    FILE *reply_stream = open_memstream(&reply, &reply_size);
    curl_easy_setopt(client->curl, CURLOPT_URL, url);
    curl_easy_setopt(client->curl, CURLOPT_POSTFIELDS, request);
    curl_easy_setopt(client->curl, CURLOPT_WRITEDATA, reply_stream);
    CURLcode result = curl_easy_perform(client->curl);
    fclose(reply_stream);
    json_t *answer = result == CURLE_OK ? json_loadb(reply, reply_size, 0, NULL) : NULL;
    if (!answer)
        snprintf(client->error, TEXT_SIZE, "%s: %s", route,
                 result == CURLE_OK ? "the reply is not JSON" : curl_easy_strerror(result));
    free(request);
    free(reply);
    json_decref(body);
    return answer;
}

/* Takes over `body`. Returns the reply, or NULL if the request failed or was refused. */
static json_t *post(struct client *client, const char *route, json_t *body)
{
    json_t *reply = exchange(client, route, body);
    const char *refusal;
    if (json_unpack(reply, "{s:{s:s}}", "error", "message", &refusal) == 0) {
        snprintf(client->error, TEXT_SIZE, "%s: %s", route, refusal);
        json_decref(reply);
        return NULL;
    }
    size_t index;
    const json_t *warning;
    json_array_foreach (json_object_get(reply, "warnings"), index, warning)
        client->handlers.warning(client->handlers.context, json_string_value(warning));
    return reply;
}

static bool post_and_forget(struct client *client, const char *route, json_t *body)
{
    json_t *reply = post(client, route, body);
    bool accepted = reply != NULL;
    json_decref(reply);
    return accepted;
}

bool client_open(struct client *client, json_t *options)
{
    json_t *reply = post(client, "open", options);
    if (!reply)
        return false;
    /* In a new epoch, all numbering starts afresh. */
    json_decref(client->epoch);
    client->epoch = json_incref(json_object_get(reply, "epoch"));
    client->last_frame = client->last_event = client->last_command = 0;
    json_array_clear(client->events);
    json_decref(reply);
    return true;
}

bool client_send_map(struct client *client, json_t *map)
{
    return post_and_forget(client, "map", map);
}

bool client_close(struct client *client)
{
    return post_and_forget(client, "close", json_object());
}

void client_add_event(struct client *client, json_t *event)
{
    /* By its id the daemon skips an event that it gets twice. */
    json_object_set_new(event, "id", json_integer(++client->last_event));
    json_array_append_new(client->events, event);
}

/* A reply repeats each command until a frame acknowledges it, so the known ones are skipped. */
static void handle_commands(struct client *client, const json_t *commands)
{
    size_t index;
    const json_t *command;
    json_array_foreach (commands, index, command) {
        json_int_t id = json_integer_value(json_object_get(command, "id"));
        if (id > client->last_command) {
            client->last_command = id;
            client->handlers.command(client->handlers.context, command);
        }
    }
}

bool client_send_frame(struct client *client, json_t *frame)
{
    json_object_set(frame, "epoch", client->epoch);
    json_object_set_new(frame, "seq", json_integer(++client->last_frame));
    json_object_set_new(frame, "ack", json_integer(client->last_command));
    json_object_set(frame, "events", client->events);
    json_t *reply = post(client, "frames", frame);
    if (!reply)
        return false;
    json_array_clear(client->events);
    handle_commands(client, json_object_get(reply, "commands"));
    json_decref(reply);
    return true;
}
