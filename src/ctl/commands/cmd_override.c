#include "ctl/common/client.h"
#include "ctl/common/print.h"
#include "director/model/override.h"

/* What each action's argument is called; NULL if it takes none. */
static const char *const argument_names[] = {
    [OVERRIDE_SET_PHASE] = "phase",      [OVERRIDE_SET_NOTORIETY] = "value",
    [OVERRIDE_SET_DIFFICULTY] = "value", [OVERRIDE_START_ENCOUNTER] = "name",
    [OVERRIDE_SET_STORY] = "story",      [OVERRIDE_CANCEL] = "cancels",
};

static json_t *read_argument(const struct ctl *ctl, const char *name, const char *text)
{
    if (text_equal(name, "story")) {
        json_error_t error;
        json_t *story = json_loads(text, 0, &error);
        if (!story)
            ctl_misuse(ctl, "the story must be JSON, such as {\"peaks\": [[0, 0.4]]}: %s",
                       error.text);
        return story;
    }
    if (!text_equal(name, "value"))
        return json_text(text);
    char *end;
    double value = strtod(text, &end);
    if (end > text && !*end && isfinite(value))
        return json_real(value);
    ctl_misuse(ctl, "the value must be a number, not \"%s\"", text);
    return NULL;
}

/* Returns false after a usage message. */
static bool read_pos(const struct ctl *ctl, int action, json_t **pos)
{
    const char *text = ctl_flag(ctl, "pos");
    if (!text)
        return true;
    if (action != OVERRIDE_START_ENCOUNTER)
        return !ctl_misuse(ctl, "--pos is only for start_encounter");
    char list[MESSAGE_SIZE];
    TEXT_FORMAT(list, "[%s]", text);
    *pos = json_loads(list, 0, NULL);
    return *pos || !ctl_misuse(ctl, "--pos takes numbers, such as 10,0,-5, not \"%s\"", text);
}

/* `words` are the action and its argument. Returns NULL after a usage message. */
static json_t *build_body(const struct ctl *ctl, const char *const *words, int count)
{
    int action = text_index(override_words, words[0]);
    double duration_s = 0;
    if (action < 0) {
        ctl_misuse(ctl,
                   "unknown action \"%s\"; the actions are suspend, suspend_attacks, resume, "
                   "set_phase PHASE, "
                   "set_notoriety LEVEL, set_difficulty FACTOR, set_story JSON, "
                   "start_encounter NAME and cancel ACTION",
                   words[0]);
        return NULL;
    }
    const char *name = argument_names[action];
    if (count != 1 + (name != NULL)) {
        const char *called = action == OVERRIDE_CANCEL ? "action to end" : name;
        ctl_misuse(ctl, "%s takes %s%s", words[0], name ? "one argument, its " : "no argument",
                   name ? called : "");
        return NULL;
    }
    if (!ctl_number(ctl, "duration", 0, DAY_S, &duration_s))
        return NULL;
    json_t *argument = name ? read_argument(ctl, name, words[1]) : NULL;
    json_t *pos = NULL;
    if ((name && !argument) || !read_pos(ctl, action, &pos)) {
        json_decref(argument);
        return NULL;
    }
    json_t *body = json_pack("{sssf}", "action", words[0], "duration_s", duration_s);
    if (name)
        json_put(body, name, argument);
    if (pos)
        json_put(body, "pos", pos);
    json_put_given(body, "player", ctl_flag(ctl, "player"));
    json_put_given(body, "spawner", ctl_flag(ctl, "spawner"));
    json_put_given(body, "track", ctl_flag(ctl, "track"));
    return body;
}

static void show(const struct ctl *ctl, const json_t *answer)
{
    (void)ctl, (void)answer;
    print_line("It takes effect with the world's next frame.");
}

static int run(struct ctl *ctl)
{
    const char *const *words = ctl->arguments;
    bool cancels = ctl->count == 2 && text_equal(words[0], override_words[OVERRIDE_CANCEL]);
    bool names_world =
        ctl->count > 1 && !cancels &&
        (text_index(override_words, words[1]) >= 0 || text_index(override_words, words[0]) < 0);
    json_t *body = build_body(ctl, words + names_world, ctl->count - names_world);
    if (!body)
        return EXIT_USAGE;
    char path[PATH_SIZE];
    if (client_world_path(ctl, names_world ? words[0] : NULL, "/override", path))
        return print_answer(ctl, client_post(ctl, path, body), show);
    json_decref(body);
    return EXIT_FAILURE;
}

static const struct flag flags[] = {
    {"player", "ID", "for this player only"},
    {"spawner", "NAME", "for this spawner only"},
    {"track", "NAME", "for this track of notoriety only"},
    {"duration", "SECONDS", "how long it lasts, in game time"},
    {"pos", "X,Y,Z", "where the encounter is to start, in game units"},
    {0},
};

const struct ctl_command override_command = {
    "override",
    "[WORLD] ACTION [ARGUMENT]",
    1,
    3,
    "Take control: suspend, suspend_attacks, resume, set_phase, start_encounter and more",
    flags,
    run};
