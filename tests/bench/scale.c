/* How the cost of one world grows with its size, and whether its memory levels off. */
#include "tests/bench/scale.h"

#include <unistd.h>

#include "director/model/frame.h"
#include "tests/bench/subject.h"
#include "tests/daemon/flood_game.h"
#include "tests/daemon/load_game.h"

enum { ROUNDS = 5, ROUND_FRAMES = 10, RATIO_MAX = 15, NPCS_EACH = 16 };
enum { LARGE_PLAYERS = 1000, LARGE_FRAMES = 1200, WARM_LARGE_FRAMES = 300 };
enum { DAY_FRAMES = 86400 / 5, CAP_MB = 128, STOPPED_FRAMES = 200 };

/* One world on a daemon of its own, played by either kind of game. */
struct trial {
    struct subject subject;
    struct load_game *load;
    struct flood_game flood;
    int connection;
};

static void begin_flood(struct trial *trial, struct flood_game flood)
{
    *trial = (struct trial){.flood = flood};
    subject_start_with(&trial->subject, flood_game_config(&trial->flood));
    trial->connection = http_connect(&trial->subject.server);
}

static void begin_load(struct trial *trial, int districts, int players_each)
{
    int npcs_each = players_each * NPCS_EACH;
    *trial = (struct trial){.load = load_game_of(1, districts, players_each, npcs_each)};
    subject_start_with(&trial->subject, quoted("{'extends': 'city', 'limits': {'npcs': %d}}",
                                               districts * npcs_each * 5 / 4));
    trial->connection = http_connect(&trial->subject.server);
}

static void end(struct trial *trial)
{
    close(trial->connection);
    subject_stop(&trial->subject);
    if (trial->load)
        load_game_free(trial->load);
    flood_game_free(&trial->flood);
}

/* Returns the daemon's CPU for one frame. */
static double play_ms(struct trial *trial, int frames)
{
    double before_s = subject_cpu_s(&trial->subject);
    for (int i = 0; i < frames; i++) {
        size_t length;
        const char *frame = trial->load ? load_game_next_frame(trial->load, &length)
                                        : flood_game_next_frame(&trial->flood);
        const char *reply = load_exchange(trial->subject.load, trial->connection, frame);
        if (trial->load)
            load_game_obey(trial->load, reply);
        else
            flood_game_hear(&trial->flood, reply);
    }
    return (subject_cpu_s(&trial->subject) - before_s) * 1e3 / frames;
}

static void compare(const char *what, struct trial pair[2], int warm_frames)
{
    double cpu_ms[2] = {0};
    for (int i = 0; i < 2; i++)
        play_ms(&pair[i], warm_frames);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < 2; i++)
            cpu_ms[i] += play_ms(&pair[i], ROUND_FRAMES) / ROUNDS;
    double small = cpu_ms[0];
    double large = cpu_ms[1];
    printf("%-48s %6.2f to %7.2f ms a frame, %5.1f times (at most %d: %s)\n", what, small, large,
           large / small, RATIO_MAX, verdict(large <= RATIO_MAX * small));
    for (int i = 0; i < 2; i++)
        end(&pair[i]);
}

static void compare_floods(const char *what, struct flood_game small, struct flood_game large)
{
    struct trial pair[2];
    small.step_s = large.step_s = 1.0 / LOAD_GAME_FRAMES_PER_S;
    begin_flood(&pair[0], small);
    begin_flood(&pair[1], large);
    compare(what, pair, 1);
}

static void compare_players(void)
{
    struct trial pair[2];
    begin_load(&pair[0], LARGE_PLAYERS / 10, 1);
    begin_load(&pair[1], LARGE_PLAYERS, 1);
    compare("1,000 scattered players, 16 NPCs each", pair, WARM_LARGE_FRAMES);
    begin_load(&pair[0], 1, 10);
    begin_load(&pair[1], 1, 100);
    compare("100 players in one place, 16 NPCs each", pair, WARM_LARGE_FRAMES);
    begin_load(&pair[0], 1, LARGE_PLAYERS / 10);
    begin_load(&pair[1], 1, LARGE_PLAYERS);
    compare("1,000 players in one place, 16 NPCs each", pair, 1);
}

/* The same small game, with a tenth of one thing and then with all of it. */
#define COMPARE_ONE(what, member, most) \
    compare_floods(what, (struct flood_game){.players = 4, .member = (most) / 10}, \
                   (struct flood_game){.players = 4, .member = (most)})
#define COMPARE_BESIDE_NPCS(what, member, most) \
    compare_floods(what, (struct flood_game){.players = 4, .npcs = 75, .member = (most) / 10}, \
                   (struct flood_game){.players = 4, .npcs = 75, .member = (most)})

static void compare_contents(void)
{
    COMPARE_ONE("16,000 NPCs about 4 players", npcs, 16000);
    COMPARE_BESIDE_NPCS("8,000 items", items, 8000);
    COMPARE_BESIDE_NPCS("16,000 sites", sites, 16000);
    COMPARE_BESIDE_NPCS("16,000 archetypes in one roster", archetypes, 16000);
    COMPARE_BESIDE_NPCS("16,000 areas of a map", areas, 16000);
    compare_floods("4,000 areas, under 1,000 players and 8,000 NPCs",
                   (struct flood_game){100, 800, .areas = 400},
                   (struct flood_game){1000, 8000, .areas = 4000});
    compare_floods("4,000 doors, each with an event",
                   (struct flood_game){4, 75, .events = 400, EVENT_DOOR, .areas = 400},
                   (struct flood_game){4, 75, .events = 4000, EVENT_DOOR, .areas = 4000});
}

/* The world grows with the events, and what they use up is new in each frame. */
static void compare_events(void)
{
    for (int type = 0; event_words[type]; type++) {
        bool uses_up = type == EVENT_KILLED || type == EVENT_GONE || type == EVENT_PICKED_UP ||
                       type == EVENT_NEUTRALIZED;
        struct flood_game small = {
            100, 800, 800, 800, type, .fresh_every = uses_up, .keeps_players = true};
        struct flood_game large = small;
        large.players *= 10;
        large.npcs = large.items = large.events = 10 * small.events;
        compare_floods(FORMAT("8,000 %s events", event_words[type]), small, large);
    }
}

/* Each part of a journal begins with a checkpoint. */
static bool has_journal_part(const struct trial *trial, size_t number)
{
    char path[PATH_SIZE];
    TEXT_FORMAT(path, "%s/worlds/w0/%016zu.journal", trial->subject.server.state_dir, number);
    return access(path, F_OK) == 0;
}

static void print_frames(const char *which, const struct measurements *cpu_ms, double median_ms)
{
    size_t over = 0;
    for (size_t i = 0; i < cpu_ms->count; i++)
        over += cpu_ms->values[i] > 3 * median_ms;
    printf(
        "  %zu %s: median %.0f ms, longest %.0f ms, %zu over three times the median (none: %s)\n",
        cpu_ms->count, which, measurements_quantile(cpu_ms, 0.5), measurements_quantile(cpu_ms, 1),
        over, verdict(over == 0));
}

void bench_large(void)
{
    struct trial trial;
    struct measurements all_ms = {0}, plain_ms = {0}, checkpoints_ms = {0};
    begin_load(&trial, LARGE_PLAYERS, 1);
    double first_ms = play_ms(&trial, 1);
    double mean_ms = 0;
    for (int i = 0; i < LARGE_FRAMES; i++) {
        double frame_ms = play_ms(&trial, 1);
        bool took_checkpoint = has_journal_part(&trial, checkpoints_ms.count + 1);
        *measurements_extend(took_checkpoint ? &checkpoints_ms : &plain_ms, 1) = frame_ms;
        *measurements_extend(&all_ms, 1) = frame_ms;
        mean_ms += frame_ms / LARGE_FRAMES;
    }
    double median_ms = measurements_quantile(&all_ms, 0.5);
    printf("1,000 players and 16,000 NPCs: %.0f ms a frame (at most 100: %s), %.0f MB resident\n",
           mean_ms, verdict(mean_ms <= 100), subject_memory_kb(&trial.subject, "VmRSS:") / 1024);
    printf("  the first frame %.0f ms, the median %.0f ms\n", first_ms, median_ms);
    print_frames("frames that take a checkpoint", &checkpoints_ms, median_ms);
    print_frames("other frames", &plain_ms, median_ms);
    measurements_free(&all_ms);
    measurements_free(&plain_ms);
    measurements_free(&checkpoints_ms);
    end(&trial);
}

static void watch_memory(const char *what, struct flood_game flood, int stretches, int frames)
{
    struct trial trial;
    begin_flood(&trial, flood);
    double early_mb = 0;
    double last_mb = 0;
    printf("resident MB %s:", what);
    for (int i = 0; i < stretches; i++) {
        play_ms(&trial, frames);
        last_mb = subject_memory_kb(&trial.subject, "VmRSS:") / 1024;
        early_mb = i < stretches / 2 ? greater(early_mb, last_mb) : early_mb;
        printf(" %.1f", last_mb);
    }
    double peak_mb = subject_memory_kb(&trial.subject, "VmHWM:") / 1024;
    printf("\n  within a tenth of the first half's most: %s; peak %.0f MB (at most %d: %s)\n",
           verdict(last_mb <= 1.1 * early_mb), peak_mb, CAP_MB, verdict(peak_mb <= CAP_MB));
    end(&trial);
}

void bench_scale(void)
{
    puts("CPU with a tenth of each, and with all:");
    compare_players();
    compare_contents();
    compare_events();
}

void bench_week(void)
{
    watch_memory("after each day of a week of new ids",
                 (struct flood_game){4, 40, 8, 8, FLOOD_EVERY_EVENT, .step_s = 5, .fresh_every = 6},
                 7, DAY_FRAMES);
    watch_memory("after each 200 frames of 5,000 new NPCs, under a stopped clock",
                 (struct flood_game){20, 5000, 100, 100, FLOOD_EVERY_EVENT, .fresh_every = 1}, 8,
                 STOPPED_FRAMES);
}
