/* Stored telemetry. The input is a play's file, which `report`, `export` and the daemon read. */
#include "ctl/commands/commands.h"
#include "platform/folder.h"
#include "storage/telemetry_history.h"
#include "tests/fuzz/fuzz.h"

/* In the folder that the fuzzer runs in. */
#define STATE "fuzz-state"
static const char OUT[] = STATE "/out";

enum { PAGE_EVERY = 16 };

/* `flags` has pairs of a name and a value, and ends with NULL. */
static int run(const char *name, const char *const *flags)
{
    static struct ctl ctl;
    ctl = (struct ctl){
        .command = ctl_find_command(name), .arguments = {STATE}, .count = 1, .json = true};
    for (; *flags; flags += 2)
        ctl.values[flag_index(ctl.command->flags, flags[0], strlen(flags[0]))] = flags[1];
    return ctl.command->run(&ctl);
}

static void check_json_lines(void)
{
    struct bytes file = file_read(OUT, SIZE_MAX);
    const uint8_t *rest = (const uint8_t *)file.data;
    const char *line;
    size_t length;
    while (fuzz_next_line(&rest, &file.size, &line, &length)) {
        json_t *record = json_loadb(line, length, 0, NULL);
        fuzz_require(json_is_object(record), "each line of an export is a record");
        json_decref(record);
    }
    free(file.data);
}

static void read_history(void)
{
    struct history_place place = {0};
    for (json_t *page; (page = telemetry_history_read(STATE, "w", "p", &place));)
        json_decref(page);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const types[] = {"samples",  "encounters", "fights",
                                        "verdicts", "marks",      "windows"};
    static const struct telemetry_file file = {"w", "1-p" TELEMETRY_SUFFIX};
    fuzz_require(
        folder_remove_all(STATE) &&
            telemetry_file_append(STATE, &file, (struct bytes){(char *)data, size}, &(bool){0}),
        "the input can be stored");
    /* The page is large, so most inputs get only the JSON that it is made from. */
    run("report", (const char *[]){size % PAGE_EVERY ? NULL : "out", OUT, NULL});
    run("export", (const char *[]){"out", OUT, "type", types[size % COUNT_OF(types)], NULL});
    if (run("export", (const char *[]){"out", OUT, "format", "jsonl", NULL}) == EXIT_SUCCESS)
        check_json_lines();
    read_history();
    return 0;
}
