#include "tests/support/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "platform/file.h"

static char temp_dir[PATH_SIZE];

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double wait_deadline_s(void)
{
    return now_s() + PATIENCE_S;
}

void wait_a_moment(double deadline_s, const char *what, const char *file, int line)
{
    if (now_s() > deadline_s)
        check_fail(file, line, "gave up waiting until %s", what);
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_temp_dir(void)
{
    nftw(temp_dir, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *temp_path(const char *name)
{
    static int count;
    if (!temp_dir[0]) {
        const char *parent = getenv("TMPDIR");
        TEXT_FORMAT(temp_dir, "%s/director-test.XXXXXX", text_given(parent) ? parent : "/tmp");
        assert_non_null(mkdtemp(temp_dir));
        atexit(remove_temp_dir);
    }
    return arena_format(test_arena(), "%s/%d-%s", temp_dir, ++count, name);
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file)
        FAIL("cannot write %s", path);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

const char *temp_file(const char *name, const char *text)
{
    const char *path = temp_path(name);
    write_text(path, text);
    return path;
}

const char *read_text(const char *path)
{
    struct bytes bytes = file_read(path, SIZE_MAX / 4);
    const char *text = arena_text(test_arena(), bytes.data ? bytes.data : "");
    free(bytes.data);
    return text;
}

static void redirect(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(126);
    close(opened);
}

struct process process_start(const char *const *argv)
{
    struct process process = {.out_path = temp_file("out", ""), .err_path = temp_file("err", "")};
    fflush(NULL);
    process.pid = fork();
    assert_true(process.pid >= 0);
    if (process.pid > 0)
        return process;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL); /* a shell ignores it for what it runs in the background */
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, process.out_path, O_WRONLY);
    redirect(STDERR_FILENO, process.err_path, O_WRONLY);
    execvp(argv[0], (char *const *)argv);
    _exit(127);
}

int process_wait(struct process *process)
{
    int status = 0;
    WAIT_UNTIL(waitpid(process->pid, &status, WNOHANG) == process->pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

struct finished process_run(const char *const *argv)
{
    struct process process = process_start(argv);
    int status = process_wait(&process);
    return (struct finished){status, read_text(process.out_path), read_text(process.err_path)};
}

const char *out_of(struct finished finished)
{
    if (finished.status != 0)
        FAIL("it exited with %d: %s", finished.status, finished.err);
    return finished.out;
}

json_t *json_of(struct finished finished)
{
    return kept(json_loads(out_of(finished), 0, NULL));
}

const char *daemon_log(const struct running_daemon *daemon)
{
    return read_text(daemon->process.err_path);
}

static bool has_announced(struct running_daemon *daemon)
{
    static const char announcement[] = "listening on ";
    if (waitpid(daemon->process.pid, NULL, WNOHANG) != 0)
        FAIL("directord did not start: %s", daemon_log(daemon));
    const char *found = strstr(daemon_log(daemon), announcement);
    if (!found || !strchr(found, '\n'))
        return false;
    found += strlen(announcement);
    daemon->url = arena_format(test_arena(), "%.*s", (int)strcspn(found, " \n"), found);
    daemon->port = (int)strtol(strrchr(daemon->url, ':') + 1, NULL, 10);
    return true;
}

void daemon_start_listening(struct running_daemon *daemon)
{
    const char *address = quoted("127.0.0.1:%d", daemon->keeps_port ? daemon->port : 0);
    daemon->process = process_start((const char *[]){
        build_path("directord"), "-l", address, "-s", daemon->state_dir,
        daemon->config_path ? (daemon->watches ? "-wc" : "-c") : NULL, daemon->config_path, NULL});
    WAIT_UNTIL(has_announced(daemon));
}

void daemon_start_again(struct running_daemon *daemon)
{
    daemon_start_listening(daemon);
    daemon_await_resumption(daemon);
}

void daemon_await_resumption(const struct running_daemon *daemon)
{
    WAIT_UNTIL(!strstr(daemon_log(daemon), "stored worlds to resume") ||
               strstr(daemon_log(daemon), "resuming worlds took"));
}

struct running_daemon daemon_start(const char *config)
{
    struct running_daemon daemon = {.state_dir = temp_path("state"),
                                    .config_path =
                                        config ? temp_file("config.json", config) : NULL};
    daemon_start_again(&daemon);
    return daemon;
}

int daemon_signal_and_wait(struct running_daemon *daemon, int signal_number)
{
    assert_int_equal(kill(daemon->process.pid, signal_number), 0);
    return process_wait(&daemon->process);
}

void daemon_stop(struct running_daemon *daemon)
{
    int status = daemon_signal_and_wait(daemon, SIGTERM);
    if (status != 0)
        FAIL("directord exited with %d: %s", status, daemon_log(daemon));
}
