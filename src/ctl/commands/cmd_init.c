#include <errno.h>

#include "config/config.h"
#include "config/json_schema.h"
#include "config/key_path.h"
#include "ctl/common/print.h"
#include "platform/file.h"
#include "platform/path.h"

#define SCHEMA_FILE "directord.schema.json"

static const char HEAD[] =
    "// An encounter director's config. It starts from a preset, and states only what differs.\n"
    "//   directorctl check FILE       finds mistakes\n"
    "//   directorctl config FILE      lists every key, its value, and where that came from\n"
    "//   directorctl simulate FILE    shows its pacing against simulated players\n"
    "//   directord -w -c FILE         runs it, and takes up each change that you save\n"
    "// A key that ends in _m is in metres, and one in _s, in seconds. See directord.json(5).\n"
    "{\n"
    "  \"$schema\": \"./" SCHEMA_FILE "\", // gives your editor completion and help\n";

static const char EXAMPLE[] =
    "  // A story says how hard the fights should be, for a player of any skill. Each point is\n"
    "  // [seconds played, the intensity from 0 to 1 at which a fight should then peak], and\n"
    "  // rests_s gives the quiet after it. `directorctl simulate FILE --fights` shows the "
    "result.\n"
    "  // A site with scales is fitted to the player, between those multiples of its garrison.\n"
    "  // To draw a story and add enemies of your own, remove the // from each line below.\n"
    "  // \"story\": {\n"
    "  //   \"peaks\":   [[0, 0.3], [420, 0.7], [480, 0.7], [500, 0.3]],\n"
    "  //   \"rests_s\": [[0, 35], [420, 90], [480, 90], [500, 35]],\n"
    "  //   \"repeats\": true\n"
    "  // },\n"
    "  // \"factions\": {\"raiders\": {\"stance\": \"hostile\"}},\n"
    "  // \"archetypes\": {\n"
    "  //   \"raider\": {\"faction\": \"raiders\", \"threat\": 1},\n"
    "  //   \"chief\":  {\"extends\": \"raider\", \"threat\": 3, \"max_alive\": 1}\n"
    "  // },\n"
    "  // \"spawners\": {\"flashpoint\": {\"sites\": {\n"
    "  //   \"camp\": {\"pos\": [200, 0, -200], \"garrison\": {\"raider\": 4, \"chief\": 1},\n"
    "  //            \"scales\": [0.3, 2]}\n"
    "  // }}}\n"
    "}\n";

/* The keys that a designer turns first. The preset gives their values, and the tables their help.
 */
static const struct {
    const char *section, *keys[4];
} dials[] = {
    {"space", {"up_axis", "units_per_meter"}},
    {"limits", {"npcs", "threat_per_player"}},
    {"pacing", {"threat", "grace_s"}},
    {"learning", {"enabled", "max_scale"}},
    {"placement", {"min_distance_m", "max_distance_m"}},
};

static void write_dials(FILE *out, json_t *effective, const char *section, const char *const *keys)
{
    struct arena arena = {0};
    fprintf(out, "  // %s\n  \"%s\": {\n", key_follow(effective, section, &arena).help, section);
    for (; *keys; keys++) {
        struct key_found found =
            key_follow(effective, arena_format(&arena, "%s.%s", section, *keys), &arena);
        fprintf(out, "    // %s\n    \"%s\": ", found.help, *keys);
        json_dumpf(found.value, out, JSON_OUT_FLAGS | JSON_ENCODE_ANY);
        fputs(keys[1] ? ",\n" : "\n", out);
    }
    fputs("  },\n\n", out);
    arena_free(&arena);
}

static void write_starter(FILE *out, const char *preset)
{
    char text[MESSAGE_SIZE];
    TEXT_FORMAT(text, "{\"extends\": \"%s\"}", preset);
    struct problems problems = {0};
    struct config *config = config_parse("", text, strlen(text), &problems);
    fprintf(out, "%s  \"extends\": \"%s\",\n\n", HEAD, preset);
    for (size_t i = 0; i < COUNT_OF(dials); i++)
        write_dials(out, config->effective, dials[i].section, dials[i].keys);
    fputs(EXAMPLE, out);
    config_free(config);
    problems_free(&problems);
}

enum outcome { WRITTEN, IN_THE_WAY, FAILED };

/* Writes the starter, or with no preset, the schema. A partial file would block a retry. */
static enum outcome create(const char *path, const char *preset)
{
    FILE *file = file_create(path);
    if (!file && errno == EEXIST)
        return IN_THE_WAY;
    if (file && preset)
        write_starter(file, preset);
    else if (file)
        config_json_schema_print(file);
    bool whole = file && !ferror(file);
    if (file && fclose(file) == 0 && whole)
        return WRITTEN;
    ctl_fail("cannot write %s: %s", path, strerror(errno));
    if (file)
        remove(path);
    return FAILED;
}

static int write_files(const struct ctl *ctl, const char *path, const char *schema,
                       const char *preset)
{
    enum outcome outcome = create(path, preset);
    if (outcome == IN_THE_WAY)
        return ctl_fail("%s exists already, and is left as it is; name a new file", path);
    if (outcome == WRITTEN)
        outcome = create(schema, NULL);
    if (outcome == FAILED)
        return EXIT_FAILURE;
    if (ctl->json)
        return print_answer(
            ctl, json_pack("{soso}", "config", json_text(path), "schema", json_text(schema)), NULL);
    print_line("Wrote %s, which extends the preset %s.", path, preset);
    print_line(outcome == WRITTEN ? "Wrote %s, from which your editor completes keys."
                                  : "Kept %s; `directorctl schema` prints a current one.",
               schema);
    print_line("To run it, and have each save take effect: directord -w -c %s", path);
    return EXIT_SUCCESS;
}

static int refuse_preset(const struct ctl *ctl, const char *given, struct arena *arena)
{
    struct list presets = config_presets(arena);
    char names[MESSAGE_SIZE] = "";
    FOR_EACH (const char, name, &presets)
        TEXT_JOIN(names, "%s", name);
    return ctl_misuse(ctl, "there is no preset \"%s\"; there are %s", given, names);
}

static int run(struct ctl *ctl)
{
    const char *preset = ctl_flag_or(ctl, "preset", CONFIG_DEFAULT_PRESET);
    const char *path = ctl->count ? ctl->arguments[0] : "director.json";
    if (config_is_preset(path))
        return ctl_misuse(ctl, "%s is a preset; to start from it, give --preset %s", path, path);
    struct arena arena = {0};
    const char *schema = arena_format(&arena, "%.*s" SCHEMA_FILE, path_folder_length(path), path);
    int status = config_is_preset(preset) ? write_files(ctl, path, schema, preset)
                                          : refuse_preset(ctl, preset, &arena);
    arena_free(&arena);
    return status;
}

static const struct flag flags[] = {
    {"preset", "PRESET", "the one to start from (default: " CONFIG_DEFAULT_PRESET ")"},
    {0},
};

const struct ctl_command init_command = {
    "init", "[FILE]", 0, 1, "Write a commented config to start from (default: director.json)",
    flags,  run};
