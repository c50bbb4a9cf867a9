/* Completion for shells. It reads the commands' own tables, so that it cannot go stale. */
#include <ctype.h>

#include "ctl/commands/commands.h"
#include "ctl/common/client.h"
#include "ctl/completion/completions.h"
#include "director/model/override.h"

enum { SLOTS_MAX = 8 };

/* One argument of a usage line, such as [WORLD|FILE ...]. */
struct slot {
    char kinds[NAME_SIZE];
    bool optional, repeats;
};

/* As a shell splits and unquotes a line. The last word is the one being typed, and may be "". */
static struct list split(const char *line, struct arena *arena)
{
    struct list words = {0};
    char *to = arena_take(arena, strlen(line) + 1);
    char quote = '\0';
    bool begun = false;
    list_push_in(arena, &words, to);
    for (; *line; line++) {
        if (!quote && isspace((unsigned char)*line)) {
            if (begun)
                list_push_in(arena, &words, ++to);
            begun = false;
            continue;
        }
        begun = true;
        if (*line == quote || (!quote && strchr("'\"", *line)))
            quote = (char)(quote ? '\0' : *line);
        else if (*line != '\\' || quote == '\'')
            *to++ = *line;
        else if (line[1])
            *to++ = *++line;
    }
    return words;
}

static size_t read_slots(const char *usage, struct slot slots[SLOTS_MAX])
{
    size_t count = 0;
    for (; *usage && count < SLOTS_MAX; usage += strspn(usage, " ]")) {
        bool optional = *usage == '[';
        int length = (int)strcspn(usage += optional, " ]");
        if (*usage == '.' && count) {
            slots[count - 1].repeats = true;
        } else {
            slots[count] = (struct slot){.optional = optional};
            TEXT_FORMAT(slots[count].kinds, "%.*s", length, usage);
            count++;
        }
        usage += length;
    }
    return count;
}

static bool could_fill(const struct slot *slot, const char *word)
{
    bool is_action = text_index(override_words, word) >= 0;
    if (text_equal(slot->kinds, "ACTION"))
        return is_action;
    return !is_action || !text_equal(slot->kinds, "WORLD");
}

/* Offers each slot that the word being typed could fill, after `used` of the arguments. */
static void offer_slots(struct completions *completions, const struct slot *slots, size_t count,
                        int used)
{
    const struct ctl *ctl = completions->ctl;
    if (!count)
        return;
    if (slots->optional)
        offer_slots(completions, slots + 1, count - 1, used);
    if (used < ctl->count && !could_fill(slots, ctl->arguments[used]))
        return;
    if (used < ctl->count && !slots->repeats) {
        offer_slots(completions, slots + 1, count - 1, used + 1);
        return;
    }
    char *rest;
    for (char *kind = strtok_r(arena_text(&completions->arena, slots->kinds), "|", &rest); kind;
         kind = strtok_r(NULL, "|", &rest))
        offer_kind(completions, kind);
}

/* A help that begins "csv or jsonl (" or "samples, verdicts or marks (" lists the values. */
static void offer_listed(struct completions *completions, const char *help)
{
    char *list = arena_format(&completions->arena, "%.*s", (int)strcspn(help, "(;"), help);
    struct list words = {0};
    bool after_separator = true;
    char *rest;
    for (char *word = strtok_r(list, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        bool is_or = text_equal(word, "or");
        if (!after_separator && !is_or)
            return;
        after_separator = is_or || strchr(word, ',');
        word[strcspn(word, ",")] = '\0';
        if (!is_or)
            list_push_in(&completions->arena, &words, word);
    }
    FOR_EACH (const char, word, &words)
        if (words.count > 1)
            offer_word(completions, word);
}

static void offer_value(struct completions *completions, const struct flag *flag)
{
    if (flag && flag->value && !offer_kind(completions, flag->value) &&
        !offer_kind(completions, flag->name))
        offer_listed(completions, flag->help);
}

static void offer_flags(struct completions *completions, const struct flag *flags)
{
    for (; flags && flags->name; flags++)
        offer_word(completions, arena_format(&completions->arena, "--%s", flags->name));
}

static const struct flag *find_flag(const struct flag *flags, const char *word)
{
    int index = flag_index(flags, word + 2, strcspn(word + 2, "="));
    return index < 0 ? NULL : &flags[index];
}

static const struct flag *flag_of(const struct ctl *typed, const char *word)
{
    if (strncmp(word, "--", 2) != 0)
        return NULL;
    const struct flag *flag = find_flag(ctl_global_flags, word);
    return flag || !typed->command ? flag : find_flag(typed->command->flags, word);
}

static void take_value(struct ctl *typed, const struct flag *flag, const char *value)
{
    if (text_equal(flag->name, "url"))
        typed->url = value;
    else if (text_equal(flag->name, "token"))
        typed->token = value;
    else
        typed->values[flag - typed->command->flags] = value;
}

/* Unlike the real parser, this passes over mistakes. Returns a flag that awaits its value. */
static const struct flag *take_typed(struct ctl *typed, const struct list *words)
{
    const struct flag *awaiting = NULL;
    for (size_t i = 1; i + 1 < words->count; i++) {
        const char *word = words->items[i];
        const struct flag *flag = awaiting ? NULL : flag_of(typed, word);
        if (awaiting)
            take_value(typed, awaiting, word);
        else if (flag && flag->value && strchr(word, '='))
            take_value(typed, flag, strchr(word, '=') + 1);
        else if (word[0] != '-' && typed->command && typed->count < ARGUMENTS_MAX)
            typed->arguments[typed->count++] = word;
        else if (!typed->command)
            typed->command = ctl_find_command(word);
        awaiting = flag && flag->value && !strchr(word, '=') ? flag : NULL;
    }
    return awaiting;
}

static void gather(struct completions *completions, const struct list *words)
{
    const struct ctl *typed = completions->ctl;
    const struct flag *awaiting = take_typed(completions->ctl, words);
    const char *start = completions->start = words->items[words->count - 1];
    if (awaiting) {
        offer_value(completions, awaiting);
    } else if (start[0] == '-' && strchr(start, '=')) {
        completions->start = strchr(start, '=') + 1;
        offer_value(completions, flag_of(typed, start));
    } else if (start[0] == '-' || (typed->command && !typed->command->most)) {
        offer_flags(completions, typed->command ? typed->command->flags : NULL);
        offer_flags(completions, ctl_global_flags);
    } else if (typed->command) {
        struct slot slots[SLOTS_MAX];
        offer_slots(completions, slots, read_slots(typed->command->arguments, slots), 0);
    } else {
        for (const struct ctl_command *const *each = ctl_commands; *each; each++)
            offer_word(completions, (*each)->name);
    }
}

static int run(struct ctl *ctl)
{
    struct ctl typed = {.url = ctl->url, .token = ctl->token, .timeout_ms = 1000};
    struct completions completions = {.ctl = &typed};
    struct list words = split(ctl->arguments[0], &completions.arena);
    gather(&completions, &words);
    printf("%s\n%s\n",
           completions.files     ? "files"
           : completions.folders ? "folders"
                                 : "words",
           completions.start);
    FOR_EACH (const char, word, &completions.words)
        puts(word);
    client_close(&typed);
    arena_free(&completions.arena);
    return EXIT_SUCCESS;
}

const struct ctl_command complete_command = {
    "complete", "LINE", 1, 1, "List what could end a command line, for a shell", NULL, run};
