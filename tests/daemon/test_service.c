/* The daemon under a service manager: early signals, notices of its state, and the unit's reload.
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "tests/daemon/daemon_fixture.h"

static const char SOUND[] = "{\"extends\": \"city\"}";
static const char REFUSED[] = "{\"extends\": \"city\", \"limits\": {\"npcs\": -1}}";

TEST(a_sighup_while_it_starts_is_a_reload_once_it_runs)
{
    const char *config = temp_path("config.json");
    assert_int_equal(mkfifo(config, 0600), 0);
    struct running_daemon daemon = {
        .process = process_start((const char *[]){build_path("directord"), "-l", "127.0.0.1:0",
                                                  "-s", temp_path("state"), "-c", config, NULL})};
    int pipe = -1; /* it opens only once the daemon is reading its config */
    WAIT_UNTIL((pipe = open(config, O_WRONLY | O_NONBLOCK)) >= 0);
    kill(daemon.process.pid, SIGHUP);
    assert_int_equal(rename(temp_file("next.json", "{\"extends\": \"horde\"}"), config), 0);
    assert_int_equal(write(pipe, SOUND, strlen(SOUND)), strlen(SOUND));
    close(pipe);
    WAIT_UNTIL(strstr(daemon_log(&daemon), "reloaded"));
    daemon_stop(&daemon);
}

static int listen_for_notices(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    TEXT_SET(address.sun_path, temp_path("notices"));
    int manager = socket(AF_UNIX, SOCK_DGRAM, 0);
    assert_int_equal(bind(manager, (struct sockaddr *)&address, sizeof address), 0);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    return manager;
}

static const char *next_notice(int manager)
{
    char notice[MESSAGE_SIZE] = "";
    WAIT_UNTIL(recv(manager, notice, sizeof notice - 1, MSG_DONTWAIT) > 0);
    return FORMAT("%s", notice);
}

TEST(its_manager_hears_when_it_is_ready_how_a_reload_went_and_when_it_stops)
{
    int manager = listen_for_notices();
    struct running_daemon daemon = daemon_start(SOUND);
    unsetenv("NOTIFY_SOCKET");
    assert_string_equal(next_notice(manager), "READY=1");
    write_text(daemon.config_path, REFUSED);
    kill(daemon.process.pid, SIGHUP);
    assert_contains(next_notice(manager), "STATUS=The last reload failed");
    write_text(daemon.config_path, SOUND);
    kill(daemon.process.pid, SIGHUP);
    assert_string_equal(next_notice(manager), "STATUS=Reloaded");
    daemon_stop(&daemon);
    assert_string_equal(next_notice(manager), "STOPPING=1");
    close(manager);
}

/* Runs the unit's ExecReload lines in turn until one fails, as systemd does. */
static struct finished reload_as_the_unit_does(const struct running_daemon *daemon)
{
    const char *lines =
        shell("sed -n 's|/usr/local/bin/directord|%s|; s|/etc/directord/config.json|%s|;"
              "s|/etc/directord/tokens|%s|; s|/bin/kill|kill|; s|^ExecReload=||p' %s",
              build_path("directord"), daemon->config_path,
              temp_file("tokens", "admin 0123456789abcdef0123456789abcdef\n"),
              source_path("config/deploy/directord.service"));
    return process_run((const char *[]){
        "/bin/sh", "-ec", FORMAT("MAINPID=%d\n%s", daemon->process.pid, lines), NULL});
}

TEST(the_units_reload_fails_with_the_cause_if_the_config_is_refused)
{
    struct running_daemon daemon = daemon_start(SOUND);
    write_text(daemon.config_path, REFUSED);
    struct finished refused = reload_as_the_unit_does(&daemon);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "limits.npcs");
    write_text(daemon.config_path, SOUND);
    assert_int_equal(reload_as_the_unit_does(&daemon).status, 0);
    WAIT_UNTIL(strstr(daemon_log(&daemon), "reloaded"));
    daemon_stop(&daemon);
}

static void assert_ca_file_refused(const char *path, const char *cause)
{
    const char *for_pushes = quoted("{'extends': 'city',\n'push': {'ca_file': '%s'}}", path);
    const char *for_webhook =
        quoted("{'telemetry': {'webhook': {'url': 'https://127.0.0.1/', 'ca_file': '%s'}}}", path);
    struct finished check = RUN_DAEMON("-n", "-c", temp_file("config.json", for_pushes));
    assert_int_equal(check.status, 1);
    assert_contains(check.err, FORMAT("json:2: push.ca_file: cannot use %s: %s", path, cause));
    assert_contains(RUN_DAEMON("-n", "-c", temp_file("config.json", for_webhook)).err,
                    FORMAT("telemetry.webhook.ca_file: cannot use %s: %s", path, cause));
}

TEST(a_file_of_authorities_that_cannot_serve_is_refused_with_the_config)
{
    assert_ca_file_refused("ca.pem", "it is not a full path");
    assert_ca_file_refused(temp_path("missing"), "No such file");
    assert_ca_file_refused(temp_file("notes", "words"), "it holds no certificate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sighup_while_it_starts_is_a_reload_once_it_runs),
        cmocka_unit_test(its_manager_hears_when_it_is_ready_how_a_reload_went_and_when_it_stops),
        cmocka_unit_test(the_units_reload_fails_with_the_cause_if_the_config_is_refused),
        cmocka_unit_test(a_file_of_authorities_that_cannot_serve_is_refused_with_the_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
