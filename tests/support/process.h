/* The real programs, as child processes. None outlives its test program. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <sys/types.h>

#include "tests/support/check.h"

/* Only a hang should run into this, even under sanitizers on a busy machine. */
enum { PATIENCE_S = 300 };

/* Polls until the condition holds, and fails the test if it does not within PATIENCE_S. */
#define WAIT_UNTIL(condition) \
    for (double deadline_s = wait_deadline_s(); !(condition);) \
    wait_a_moment(deadline_s, #condition, __FILE__, __LINE__)
double wait_deadline_s(void);
void wait_a_moment(double deadline_s, const char *what, const char *file, int line);

/* A path in a temporary folder that is removed when the program ends. No two calls give the same.
 */
const char *temp_path(const char *name);
void write_text(const char *path, const char *text);
const char *temp_file(const char *name, const char *text);
/* "" if the file cannot be read. */
const char *read_text(const char *path);

struct process {
    pid_t pid;
    const char *out_path, *err_path;
};

/* `argv` ends with NULL. The child leads a process group of its own. */
struct process process_start(const char *const *argv);
/* Its exit status, or 128 and the signal that killed it. */
int process_wait(struct process *process);

struct finished {
    int status;
    const char *out, *err;
};

struct finished process_run(const char *const *argv);
#define RUN_DAEMON(...) process_run((const char *[]){build_path("directord"), __VA_ARGS__, NULL})
#define RUN_CTL(...) process_run((const char *[]){build_path("directorctl"), __VA_ARGS__, NULL})
/* These fail the test unless it exited with 0. */
const char *out_of(struct finished finished);
json_t *json_of(struct finished finished);

struct running_daemon {
    struct process process;
    const char *url, *state_dir;
    const char *config_path; /* NULL for the built-in config */
    bool watches;            /* its config, with -w */
    bool keeps_port;         /* when it is started again */
    int port;
};

/* On a free port, with a new state folder. `config` is a config's text, or NULL. */
struct running_daemon daemon_start(const char *config);
/* With the same config and state folder, on a free port. It is the two steps below. */
void daemon_start_again(struct running_daemon *daemon);
void daemon_start_listening(struct running_daemon *daemon);
void daemon_await_resumption(const struct running_daemon *daemon);
int daemon_signal_and_wait(struct running_daemon *daemon, int signal_number);
/* Sends SIGTERM, and checks that it exits with 0. */
void daemon_stop(struct running_daemon *daemon);
const char *daemon_log(const struct running_daemon *daemon);

#endif
