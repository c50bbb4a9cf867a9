/* Copies a man page from standard input, and puts key lists from the tables where it says so. */
#include <stdio.h>
#include <stdlib.h>

#include "config/config.h"
#include "sim/game_params.h"
#include "spawners/registry.h"

/* Writes text so that roff takes none of it for markup, with each sentence on a line of its own. */
static void print_prose(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (text[0] == '.' && text[1] == ' ') {
            fputs(".\n\\&", stdout);
            text++;
        } else {
            putchar(*text);
        }
    }
    putchar('\n');
}

static void print_bounds(const struct key *key)
{
    if (key->min > -NO_BOUND && key->max < NO_BOUND)
        printf(", %.15g to %.15g", key->min, key->max);
    else if (key->min > -NO_BOUND)
        printf(", %.15g or more", key->min);
}

static void print_type(const struct key *key)
{
    static const char *const shapes[] = {"", "list, each ", "by name, each "};
    static const char *const types[] = {
        "a number",   "a whole number",          "true or false", "a name",           "one of",
        "a position", "a number or [low, high]", "two numbers",   "a list of indices"};
    printf("\\&(%s", shapes[key->shape]);
    if (key->schema && key->schema->title)
        printf("a %s", key->schema->title);
    else
        fputs(key->type < COUNT_OF(types) ? types[key->type] : "an object", stdout);
    for (const char *const *word = key->words; word && *word; word++)
        printf("%s %s", word == key->words ? "" : ",", *word);
    if (key->type == KEY_NUMBER || key->type == KEY_INTEGER || key->type == KEY_SPAN)
        print_bounds(key);
    if (key->refers && !text_equal(key->refers, REFERS_AS_HOLDER))
        printf("; names %s", key->refers);
}

static void print_facts(const struct key *key)
{
    bool long_default = key->fallback && strpbrk(key->fallback, "{\n");
    print_type(key);
    if (key->fallback && !long_default && !key->open_ended)
        printf("; default %s", key->fallback);
    puts(key->required && !key->fallback ? "; required)" : ")");
    if (long_default)
        printf("The default is:\n.Bd -literal -compact\n%s\n.Ed\n", key->fallback);
}

static void print_keys(const struct schema *schema, const char *prefix);

static void print_spawners(const char *path)
{
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++) {
        char prefix[PATH_SIZE];
        printf(".It Cm %s.%s\n", path, (*kind)->name);
        print_prose((*kind)->help);
        TEXT_FORMAT(prefix, "%s.%s.", path, (*kind)->name);
        print_keys((*kind)->schema, prefix);
    }
}

static void print_key(const struct key *key, const char *prefix)
{
    static const char *const members[] = {".", "[].", ".NAME."};
    char path[PATH_SIZE];
    TEXT_FORMAT(path, "%s%s", prefix, key->name);
    printf(".It Cm %s\n", path);
    print_prose(key->help);
    if (key->alias)
        printf("Its earlier name,\n.Cm %s ,\nis read too.\n", key->alias);
    bool shared = key->schema && key->schema->title;
    if (shared || key->fallback || key->shape != SHAPE_ONE || key->type < KEY_SECTION)
        print_facts(key);
    if (key->schema && key->schema->extendable)
        puts("An entry may start from another, which it names in\n.Cm extends .");
    if (key->schema && !shared)
        for (const struct key *inner = key->schema->keys; inner->name; inner++)
            if (inner->type == KEY_MIXIN)
                printf("It also takes the keys of an %s.\n", inner->schema->title);
    if (key->type == KEY_SPAWNERS)
        print_spawners(path);
    TEXT_FORMAT(path, "%s%s%s", prefix, key->name, members[key->shape]);
    if (key->schema && !shared && !key->schema->map_means && !key->divides_holder)
        print_keys(key->schema, path);
}

static void print_keys(const struct schema *schema, const char *prefix)
{
    for (const struct key *key = schema->keys; key->name; key++) {
        if (key->type != KEY_MIXIN)
            print_key(key, prefix);
        else if (!key->schema->title)
            print_keys(key->schema, prefix);
    }
}

/* Leaves out what is mixed in, which has a list of its own. */
static void print_own_keys(const struct schema *schema)
{
    for (const struct key *key = schema->keys; key->name; key++)
        if (key->type != KEY_MIXIN)
            print_key(key, "");
}

int main(void)
{
    const struct {
        const char *marker;
        const struct schema *schema;
    } lists[] = {
        {"@server@\n", &config_schema},
        {"@rules@\n", &rules_schema},
        {"@consideration@\n", &consideration_schema},
        {"@option@\n", &option_schema},
        {"@choice@\n", &choice_schema},
        {"@game@\n", &game_params_schema},
    };
    for (char line[1024]; fgets(line, sizeof line, stdin);) {
        size_t i = 0;
        while (i < COUNT_OF(lists) && !text_equal(line, lists[i].marker))
            i++;
        if (i == COUNT_OF(lists)) {
            fputs(line, stdout);
            continue;
        }
        puts(".Bl -tag -width 4n");
        if (lists[i].schema == &config_schema)
            print_own_keys(lists[i].schema);
        else
            print_keys(lists[i].schema, "");
        puts(".El");
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
