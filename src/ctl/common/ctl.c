#include "ctl/common/ctl.h"

#include "config/problems.h"
#include "ctl/common/client.h"
#include "ctl/common/print.h"

/* clang-format off */
#define COMMANDS(X) \
    X(status) X(intensity) X(watch) X(why) X(feed) X(override) \
    X(init) X(check) X(config) X(schema) X(reload) \
    X(play) X(simulate) X(tune) X(replay) X(report) X(export) X(complete)
/* clang-format on */

#define DECLARE(name) extern const struct ctl_command name##_command;
COMMANDS(DECLARE)

#define ADDRESS(name) &name##_command,
const struct ctl_command *const ctl_commands[] = {COMMANDS(ADDRESS) NULL};

const struct flag ctl_global_flags[] = {
    {"url", "URL", "the daemon (default: $DIRECTOR_URL, else http://127.0.0.1:7420)"},
    {"token", "TOKEN", "the token that the daemon asks for (default: $DIRECTOR_TOKEN)"},
    {"json", NULL, "print JSON, for programs"},
    {"help", NULL, "show this help"},
    {"version", NULL, "show the version"},
    {0},
};

enum { GLOBAL_URL, GLOBAL_TOKEN, GLOBAL_JSON, GLOBAL_HELP, GLOBAL_VERSION, GLOBAL_FLAGS };

int ctl_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("directorctl: ", stderr);
    print_vline(stderr, format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int ctl_misuse(const struct ctl *ctl, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("directorctl: ", stderr);
    print_vline(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "For usage, see: directorctl %s%s--help\n",
            ctl->command ? ctl->command->name : "", ctl->command ? " " : "");
    return EXIT_USAGE;
}

static void print_flags(const char *heading, const struct flag *flags)
{
    printf("\n%s:\n", heading);
    for (; flags->name; flags++) {
        char form[NAME_SIZE];
        TEXT_FORMAT(form, "--%s %s", flags->name, flags->value ? flags->value : "");
        printf("  %-22s %s\n", form, flags->help);
    }
}

static int print_help(const struct ctl_command *command)
{
    if (command) {
        printf("usage: directorctl %s%s%s%s\n\n%s.\n", command->name,
               command->flags ? " [OPTION ...]" : "", command->arguments[0] ? " " : "",
               command->arguments, command->summary);
        if (command->flags)
            print_flags("Options", command->flags);
    } else {
        puts("usage: directorctl [--url URL] [--json] COMMAND [ARGUMENT ...]\n\nCommands:");
        for (const struct ctl_command *const *each = ctl_commands; *each; each++)
            printf("  %-10s %s\n", (*each)->name, (*each)->summary);
    }
    print_flags("Options of every command", ctl_global_flags);
    puts("\nSee directorctl(1).");
    return EXIT_SUCCESS;
}

static int flag_index(const struct flag *flags, const char *name, size_t length)
{
    for (int i = 0; flags && flags[i].name; i++)
        if (strlen(flags[i].name) == length && strncmp(flags[i].name, name, length) == 0)
            return i;
    return -1;
}

const char *ctl_flag(const struct ctl *ctl, const char *name)
{
    int index = flag_index(ctl->command->flags, name, strlen(name));
    return index < 0 ? NULL : ctl->values[index];
}

const char *ctl_flag_or(const struct ctl *ctl, const char *name, const char *standard)
{
    return ctl_flag(ctl, name) ? ctl_flag(ctl, name) : standard;
}

bool ctl_number(const struct ctl *ctl, const char *name, double least, double most, double *number)
{
    const char *text = ctl_flag(ctl, name);
    if (!text)
        return true;
    char *end;
    *number = strtod(text, &end);
    if (end > text && !*end && *number >= least && *number <= most)
        return true;
    ctl_misuse(ctl, "--%s takes a number from %.15g to %.15g, not \"%s\"", name, least, most, text);
    return false;
}

bool ctl_integer(const struct ctl *ctl, const char *name, int least, int most, int *integer)
{
    double number = *integer;
    if (!ctl_number(ctl, name, least, most, &number))
        return false;
    *integer = (int)number;
    return *integer == number || !ctl_misuse(ctl, "--%s takes a whole number", name);
}

/* Returns how many words the flag took, or 0 after a usage message. */
static int take_flag(struct ctl *ctl, const char **globals, char **words)
{
    const char *name = text_equal(words[0], "-h") ? "help" : words[0] + 2;
    size_t length = strcspn(name, "=");
    const struct flag *flags = ctl_global_flags;
    const char **values = globals;
    if (flag_index(flags, name, length) < 0 && ctl->command) {
        flags = ctl->command->flags;
        values = ctl->values;
    }
    int index = flag_index(flags, name, length);
    if (index < 0)
        return !ctl_misuse(ctl, "unknown option %s", words[0]);
    if (!flags[index].value && name[length])
        return !ctl_misuse(ctl, "--%s takes no value", flags[index].name);
    if (flags[index].value && !name[length] && !words[1])
        return !ctl_misuse(ctl, "--%s needs its %s", name, flags[index].value);
    bool apart = flags[index].value && !name[length];
    values[index] = apart ? words[1] : name + length + (name[length] == '=');
    return 1 + apart;
}

const struct ctl_command *ctl_find_command(const char *name)
{
    const struct ctl_command *const *each = ctl_commands;
    while (*each && !text_equal((*each)->name, name))
        each++;
    return *each;
}

static bool take_word(struct ctl *ctl, const char *word)
{
    if (ctl->command && ctl->count >= ctl->command->most)
        return !ctl_misuse(ctl, "unexpected argument \"%s\"", word);
    if (ctl->command) {
        ctl->arguments[ctl->count++] = word;
        return true;
    }
    ctl->command = ctl_find_command(word);
    struct suggestion suggestion = {.given = word};
    for (const struct ctl_command *const *each = ctl_commands; *each; each++)
        suggestion_offer(&suggestion, (*each)->name);
    return ctl->command || !ctl_misuse(ctl, "unknown command \"%s\"%s%s", word,
                                       suggestion.best ? "; did you mean " : "",
                                       suggestion.best ? suggestion.best : "");
}

static bool parse(struct ctl *ctl, const char **globals, char **words)
{
    bool only_words = false;
    while (*words) {
        int taken = 1;
        if (!only_words && text_equal(*words, "--"))
            only_words = true;
        else if (!only_words && (strncmp(*words, "--", 2) == 0 || text_equal(*words, "-h")))
            taken = take_flag(ctl, globals, words);
        else if (!ctl->command && text_equal(*words, "help"))
            globals[GLOBAL_HELP] = "";
        else
            taken = take_word(ctl, *words);
        if (!taken)
            return false;
        words += taken;
    }
    return true;
}

static const char *first_given(const char *flag, const char *variable, const char *standard)
{
    const char *from_environment = getenv(variable);
    if (flag)
        return flag;
    return text_given(from_environment) ? from_environment : standard;
}

int ctl_main(int argc, char **argv)
{
    struct ctl ctl = {0};
    const char *globals[GLOBAL_FLAGS] = {0};
    if (argc > 0 && !parse(&ctl, globals, argv + 1))
        return EXIT_USAGE;
    if (globals[GLOBAL_VERSION])
        return puts("directorctl " PACKAGE_VERSION) < 0;
    if (globals[GLOBAL_HELP])
        return print_help(ctl.command);
    if (!ctl.command)
        return ctl_misuse(&ctl, "a command is missing, such as status");
    if (ctl.count < ctl.command->least)
        return ctl_misuse(&ctl, "%s takes %s", ctl.command->name, ctl.command->arguments);

    ctl.url = first_given(globals[GLOBAL_URL], "DIRECTOR_URL", "http://127.0.0.1:7420");
    ctl.url_is_given = first_given(globals[GLOBAL_URL], "DIRECTOR_URL", NULL);
    ctl.token = first_given(globals[GLOBAL_TOKEN], "DIRECTOR_TOKEN", NULL);
    ctl.json = globals[GLOBAL_JSON] != NULL;
    int status = ctl.command->run(&ctl);
    client_close(&ctl);
    return fflush(stdout) == 0 && !ferror(stdout) ? status : ctl_fail("cannot write the output");
}
