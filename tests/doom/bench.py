#!/usr/bin/env python3
"""Plays games of Doom against the daemon and against a timer, and prints how they were paced."""

import argparse
import contextlib
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

STORIES = {
    "constant": {"peaks": [[0, 0.55]]},
    "story": {"peaks": [[0, 0.3], [420, 0.75], [480, 0.3], [900, 0.75]], "repeats": True},
}
HELPS = ["none", "points", "mesh", "timer"]
# The timer's settings: seconds between groups, the size of a group, and the cap.
TIMERS = [f"{every_s},{group},{group * groups}"
          for every_s in (15, 30, 60, 90) for group in (1, 2, 3, 5, 8, 12) for groups in (1, 2)]
WINDOWS = ["well_paced", "flood", "trickle", "relentless"]
FIGHTS = ["on_target", "over", "under", "fatal", "missing"]


class Game(NamedTuple):
    help: str
    bot: str
    goal: str
    map: int = 1
    seed: int = 1
    timer: str = ""


class Result(NamedTuple):
    counts: Counter
    timer: str = ""


@contextlib.contextmanager
def daemon(program: Path, config: Path) -> Iterator[str]:
    """Runs a daemon on a free port, with its state beside the config, and gives its URL."""
    command = [program, "-c", config, "-l", "127.0.0.1:0", "-s", config.parent / "state"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        log = ""
        while not (ready := re.search(r"listening on (http://\S+:\d+)", log)):
            line = process.stderr.readline()
            if not line:
                sys.exit(f"the daemon did not start:\n{log}")
            log += line
        with ThreadPoolExecutor(1) as reader:
            reader.submit(process.stderr.read)  # so that a full pipe never stops it
            try:
                yield ready[1]
            finally:
                process.terminate()


def play(game: Game, options: argparse.Namespace) -> Counter:
    with contextlib.ExitStack() as stack:
        if options.keep:
            folder = options.keep / "-".join(str(part) for part in game if part)
            folder.mkdir(parents=True, exist_ok=True)
        else:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        config = folder / "director.json"
        config.write_text(json.dumps({"extends": str(options.config.resolve()),
                                      "story": STORIES[game.goal]}))
        command = [options.build / "tests/doom/play", "--config", config, "--bot", game.bot,
                   f"--map={game.map}", f"--seed={game.seed}", f"--minutes={options.minutes}"]
        command += ["--trace"] * options.trace + [f"--wad={options.wad}"] * bool(options.wad)
        if game.timer:
            command += ["--timer", game.timer]
        else:
            url = stack.enter_context(daemon(options.build / "directord", config))
            command += ["--url", url, "--help-with", game.help]
        played = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if played.returncode:
        sys.exit(f"this game failed: {game}")
    *timeline, last_line = played.stdout.splitlines()
    counts = json.loads(last_line)
    if options.trace or options.lines:
        sys.stdout.write("\n".join([*timeline, json.dumps(game._asdict() | counts), ""]))
    return Counter(counts)


def play_all(games: Iterable[Game], options: argparse.Namespace) -> Counter:
    """The sum of the games' counts."""
    with ThreadPoolExecutor(options.jobs) as pool:
        return sum(pool.map(lambda game: play(game, options), games), Counter())


def share(counts: Counter, part: str, whole: list[str]) -> float:
    return counts[part] / max(1, sum(counts[name] for name in whole))


def score(counts: Counter) -> float:
    return share(counts, "well_paced", WINDOWS)


def fidelity(counts: Counter) -> float:
    return share(counts, "on_target", FIGHTS)


def games_of(game: Game, seeds: list[int], options: argparse.Namespace) -> list[Game]:
    return [game._replace(map=map, seed=seed) for map in options.maps for seed in seeds]


def measure_director(help: str, bot: str, options: argparse.Namespace) -> dict[str, Result]:
    return {goal: Result(play_all(games_of(Game(help, bot, goal), options.seeds, options), options))
            for goal in options.goals}


def measure_timer(bot: str, options: argparse.Namespace) -> dict[str, Result]:
    """Every setting plays the first seed, and the best three for each goal play the rest."""
    def counts(timer: str, seeds: list[int]) -> Counter:
        # A timer plays alike under both goals, so one game gives its score and its fidelity.
        return play_all(games_of(Game("timer", bot, "story", timer=timer), seeds, options), options)

    trials = {timer: counts(timer, options.seeds[:1]) for timer in options.timers}
    results = {}
    for goal in options.goals:
        merit = score if goal == "constant" else fidelity
        best = sorted(trials, key=lambda timer: -merit(trials[timer]))[:3]
        finals = [Result(trials[timer] + counts(timer, options.seeds[1:]), timer) for timer in best]
        results[goal] = max(finals, key=lambda final: merit(final.counts))
    return results


def table_row(help: str, bot: str, results: dict[str, Result]) -> list[str]:
    total = sum((result.counts for result in results.values()), Counter())
    constant, story = (results[goal].counts if goal in results else None for goal in STORIES)
    return [
        " ".join([help, *(result.timer for result in results.values() if result.timer)]), bot,
        f"{score(constant):.2f}" if constant else "-",
        f"{fidelity(story):.2f}" if story else "-",
        f"{3600 * share(total, 'deaths', ['played_s']):.1f}",
        *(f"{share(total, part, ['asked']):.0%}" for part in ("in_wall", "rejected", "reached")),
        "/".join(str(constant[kind]) for kind in WINDOWS) if constant else "-",
        "/".join(str(story[kind]) for kind in FIGHTS) if story else "-",
    ]


def print_table(rows: list[list[str]]) -> None:
    rows = [["Help", "Bot", "Score", "Fidelity", "Deaths/h", "In a wall", "Rejected", "Reached",
             "Windows", "Fights"], *rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths)), "|")
    print(f"\nWindows are {'/'.join(WINDOWS)}, at the constant target.",
          f"Fights are {'/'.join(FIGHTS)}, in the story.",
          "The timer shows its best SECONDS,GROUP,CAP for each of the two.", sep="\n")


def read_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=Path.cwd(), help="the build folder (default: this one)")
    add("--config", type=Path, default=Path(__file__).with_name("director.json"))
    add("--helps", nargs="+", choices=HELPS, default=HELPS)
    add("--bots", nargs="+", default=["weak", "strong"], help="also: hasty, wary")
    add("--goals", nargs="+", choices=list(STORIES), default=list(STORIES))
    add("--maps", nargs="+", type=int, default=[1, 2, 3, 4])
    add("--seeds", nargs="+", type=int, default=[1, 2, 3])
    add("--minutes", type=int, default=21, help="of each game; a window takes 3")
    add("--timers", nargs="+", default=TIMERS, metavar="SECONDS,GROUP,CAP")
    add("--wad", help="another game in the format of Doom II")
    add("--jobs", type=int, default=os.cpu_count(), help="games at a time")
    add("--lines", action="store_true", help="print a line of JSON for each game, and no table")
    add("--trace", action="store_true", help="also print each game's timeline")
    add("--keep", type=Path, metavar="FOLDER", help="keep each daemon's state and telemetry there")
    return parser.parse_args(arguments)


def main() -> None:
    options = read_options(sys.argv[1:])
    rows = []
    for help, bot in itertools.product(options.helps, options.bots):
        results = (measure_timer(bot, options) if help == "timer"
                   else measure_director(help, bot, options))
        rows.append(table_row(help, bot, results))
    if not options.lines:
        print_table(rows)


if __name__ == "__main__":
    main()
