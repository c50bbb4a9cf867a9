/* Questions about what has happened on a scenario. */
#include "lib/replies.h"
#include "tests/support/scenario.h"

static const char *field_of(const struct command *command, const char *name)
{
    const char *const names[] = {"type",   "npc",     "player",  "archetype", "delivery",
                                 "name",   "label",   "spawner", "style",     "item",
                                 "target", "outcome", "faction", NULL};
    const char *const values[] = {command_words[command->type],
                                  command->npc,
                                  command->player,
                                  command->archetype,
                                  command->delivery,
                                  command->name,
                                  command->label,
                                  command->spawner,
                                  command->style,
                                  command->item,
                                  command->target,
                                  command->outcome,
                                  command->faction};
    int index = text_index(names, name);
    if (index < 0)
        FAIL("a pattern has no field %s", name);
    return values[index];
}

bool command_matches(const struct command *command, const char *pattern)
{
    while (*pattern) {
        char name[WORD_SIZE];
        char value[ID_SIZE];
        size_t name_length = strcspn(pattern, "=");
        size_t length = strcspn(pattern, " ");
        TEXT_FORMAT(name, "%.*s", (int)name_length, pattern);
        TEXT_FORMAT(value, "%.*s", (int)(length - name_length - 1), pattern + name_length + 1);
        if (!text_equal(field_of(command, name), value))
            return false;
        pattern += length + (pattern[length] == ' ');
    }
    return true;
}

int scenario_count_since(const struct scenario *scenario, double since_s, const char *pattern)
{
    int count = 0;
    FOR_EACH (const struct timed_command, timed, &scenario->commands)
        count += timed->time_s > since_s && command_matches(&timed->command, pattern);
    return count;
}

int scenario_count(const struct scenario *scenario, const char *pattern)
{
    return scenario_count_since(scenario, -INFINITY, pattern);
}

const struct timed_command *scenario_last(const struct scenario *scenario, const char *pattern)
{
    for (size_t i = scenario->commands.count; i-- > 0;) {
        const struct timed_command *timed = scenario->commands.items[i];
        if (command_matches(&timed->command, pattern))
            return timed;
    }
    FAIL("no command matches %s", pattern);
}

int scenario_alive(const struct scenario *scenario, const char *archetype)
{
    int count = 0;
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        count += !npc->pending && (!archetype || text_equal(npc->archetype, archetype));
    return count;
}

double scenario_meter(const struct scenario *scenario, const char *name)
{
    return number_at(json_at(scenario->reply, "players.0"), name);
}

bool scenario_in_phase(const struct scenario *scenario, const char *phase)
{
    return text_equal(text_at(scenario->reply, "players.0.phase"), phase);
}

json_t *scenario_verdict(const struct scenario *scenario, const char *spawner, const char *reason)
{
    json_t *why = reply_why(scenario->session);
    json_t *verdicts = json_at(why, "verdicts");
    json_t *found = NULL;
    for (size_t i = json_array_size(verdicts); !found && i-- > 0;) {
        json_t *verdict = json_array_get(verdicts, i);
        if (text_equal(text_at(verdict, "spawner"), spawner) &&
            text_equal(text_at(verdict, "reason"), reason))
            found = kept(json_incref(verdict));
    }
    json_decref(why);
    return found;
}

const char *scenario_why(const struct scenario *scenario)
{
    const json_t *verdicts = json_at(kept(reply_why(scenario->session)), "verdicts");
    const char *lines = "";
    size_t count = json_array_size(verdicts);
    for (size_t i = count > 7 ? count - 7 : 0; i < count; i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        lines = arena_format(test_arena(), "%s%g %s: %s [%s]\n", lines, number_at(verdict, "time"),
                             text_at(verdict, "spawner"), text_at(verdict, "message"),
                             text_at(verdict, "key"));
    }
    return lines;
}
