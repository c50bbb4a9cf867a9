/* What the tests of the daemon in service share, beyond tests/support. */
#ifndef TESTS_DAEMON_DAEMON_FIXTURE_H
#define TESTS_DAEMON_DAEMON_FIXTURE_H

#include "tests/support/http.h"

#define FORMAT(...) arena_format(test_arena(), __VA_ARGS__)

/* The load game's config, with these keys in its server section. Quotes are single, as in quoted.
 */
const char *config_with(const char *server_keys);
/* Any program that announces its port as directord does. */
void server_start(struct running_daemon *server, const char *const *argv);
/* As daemon_start_again, with another program or further arguments, which end with NULL. */
void daemon_launch(struct running_daemon *daemon, const char *program, const char *const *extra);
void daemon_kill_and_restart(struct running_daemon *daemon);
/* Lowers or restores a soft limit of the running daemon. */
void daemon_limit(const struct running_daemon *daemon, int resource, unsigned long most);

/* For a connection from http_connect. `receive` gives what one read does. */
void send_text(int connection, const char *text);
const char *receive(int connection);

struct response post_to(const struct running_daemon *daemon, const char *world, const char *route,
                        const char *body);
/* A frame with one player, p1, who commits a crime if that is not NULL. */
const char *lone_frame(double time_s, const char *crime);
json_t *world_of(const struct running_daemon *daemon, const char *world);
/* The `problems` of the status, as JSON text. */
const char *problems_of(const struct running_daemon *daemon);
/* `name` has any labels. Fails the test if there is no such line. */
double metric(const struct running_daemon *daemon, const char *name);

/* Runs a command of the shell, fails the test unless it succeeds, and returns its output. */
const char *shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Skips the test if the program is missing; fails it if DIRECTOR_TEST_TOOLS is "required". */
const char *tool_path(const char *name);

#endif
