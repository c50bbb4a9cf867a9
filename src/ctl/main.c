/* directorctl: reads the command line, and runs the command that it names. */
#include "config/problems.h"
#include "ctl/commands/commands.h"
#include "ctl/common/client.h"
#include "platform/system.h"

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

int main(int argc, char **argv)
{
    system_prepare();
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
