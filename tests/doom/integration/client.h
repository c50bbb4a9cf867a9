/*
 * A client of directord for any game in C, on libcurl and jansson. It keeps the protocol's books:
 * the epoch, the numbers of frames and events, and which commands have been handled.
 *
 * Each call waits for its reply, so that the benchmark is repeatable. A game that draws frames
 * would make these calls on a thread of their own.
 */
#ifndef TESTS_DOOM_CLIENT_H
#define TESTS_DOOM_CLIENT_H

#include <jansson.h>
#include <stdbool.h>

struct client;

struct client_handlers {
    /* Called once for each command, in order. It may call client_add_event. */
    void (*command)(void *context, const json_t *command);
    void (*warning)(void *context, const char *text);
    void *context;
};

/* `url` is the daemon's, such as http://127.0.0.1:7420. */
struct client *client_new(const char *url, const char *world, struct client_handlers handlers);
void client_free(struct client *client);

/* Each takes over the JSON that it is given. After false, client_error says what went wrong. */

/* At the start of the game, and after each level load. */
bool client_open(struct client *client, json_t *options);
bool client_send_map(struct client *client, json_t *map);
/* The event goes with each frame until the daemon has accepted one. */
void client_add_event(struct client *client, json_t *event);
/*
 * Sends the frame, and hands the reply's new commands to the handler. A daemon that has restarted
 * may refuse it for its epoch; a game then opens the world again.
 */
bool client_send_frame(struct client *client, json_t *frame);
bool client_close(struct client *client);

const char *client_error(const struct client *client);

#endif
