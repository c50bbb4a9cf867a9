#include "tests/daemon/daemon_fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "tests/daemon/load_game.h"

enum { ARGUMENTS_MAX = 16, COMMAND_SIZE = 4096 };

const char *config_with(const char *server_keys)
{
    return quoted("{" LOAD_GAME_CONFIG_KEYS ", 'server': {%s}}", server_keys);
}

static int announced_port(const struct running_daemon *daemon)
{
    const char *line = strstr(daemon_log(daemon), "listening on http://");
    const char *end = line ? strchr(line, '\n') : NULL;
    const char *colon = end ? memrchr(line, ':', (size_t)(end - line)) : NULL;
    return colon ? (int)strtol(colon + 1, NULL, 10) : 0;
}

void server_start(struct running_daemon *server, const char *const *argv)
{
    server->process = process_start(argv);
    WAIT_UNTIL(announced_port(server));
    server->port = announced_port(server);
    server->url = FORMAT("http://127.0.0.1:%d", server->port);
}

void daemon_launch(struct running_daemon *daemon, const char *program, const char *const *extra)
{
    if (!daemon->state_dir)
        daemon->state_dir = temp_path("state");
    const char *argv[ARGUMENTS_MAX] = {build_path(program),
                                       "-l",
                                       "127.0.0.1:0",
                                       "-s",
                                       daemon->state_dir,
                                       "-c",
                                       daemon->config_path ? daemon->config_path : "city"};
    size_t count = 0;
    while (argv[count])
        count++;
    for (; *extra && count + 1 < ARGUMENTS_MAX; extra++)
        argv[count++] = *extra;
    server_start(daemon, argv);
    daemon_await_resumption(daemon);
}

void daemon_kill_and_restart(struct running_daemon *daemon)
{
    assert_int_equal(daemon_signal_and_wait(daemon, SIGKILL), 128 + SIGKILL);
    daemon_start_again(daemon);
}

void daemon_limit(const struct running_daemon *daemon, int resource, unsigned long most)
{
    struct rlimit limit;
    assert_int_equal(prlimit(daemon->process.pid, resource, NULL, &limit), 0);
    limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
    assert_int_equal(prlimit(daemon->process.pid, resource, &limit, NULL), 0);
}

void send_text(int connection, const char *text)
{
    assert_int_equal(send(connection, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

const char *receive(int connection)
{
    char text[4096] = "";
    assert_true(recv(connection, text, sizeof text - 1, 0) > 0);
    return arena_text(test_arena(), text);
}

struct response post_to(const struct running_daemon *daemon, const char *world, const char *route,
                        const char *body)
{
    return http_post(daemon, FORMAT("/v1/worlds/%s/%s", world, route), body);
}

const char *lone_frame(double time_s, const char *crime)
{
    return quoted("{'time': %g, 'players': [{'id': 'p1', 'pos': [0, 0, 0]}], 'events': [%s]}",
                  time_s,
                  crime ? FORMAT("{'type': 'crime', 'player': 'p1', 'name': '%s'}", crime) : "");
}

json_t *world_of(const struct running_daemon *daemon, const char *world)
{
    return ok(http_get(daemon, FORMAT("/v1/worlds/%s", world)));
}

const char *problems_of(const struct running_daemon *daemon)
{
    char *text = json_dumps(json_at(ok(http_get(daemon, "/v1/status")), "problems"), 0);
    const char *copy = arena_text(test_arena(), text ? text : "missing");
    free(text);
    return copy;
}

double metric(const struct running_daemon *daemon, const char *name)
{
    const char *line = strstr(http_get(daemon, "/metrics").text, FORMAT("\n%s ", name));
    if (!line)
        FAIL("there is no metric %s", name);
    return strtod(line + 1 + strlen(name), NULL);
}

const char *shell(const char *format, ...)
{
    char command[COMMAND_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(command, sizeof command, format, arguments);
    va_end(arguments);
    struct finished run = process_run((const char *[]){"sh", "-c", command, NULL});
    if (run.status != 0)
        FAIL("%s: exited with %d: %s%s", command, run.status, run.out, run.err);
    return FORMAT("%.*s", (int)strlen(run.out) - (run.out[0] && strrchr(run.out, 0)[-1] == '\n'),
                  run.out);
}

const char *tool_path(const char *name)
{
    const char *path = shell("PATH=$PATH:/usr/sbin; command -v %s || true", name);
    const char *tools = getenv("DIRECTOR_TEST_TOOLS");
    if (!path[0] && tools && text_equal(tools, "required"))
        FAIL("%s is not installed", name);
    if (!path[0]) {
        print_message("skipped, for %s is not installed\n", name);
        skip();
    }
    return path;
}
