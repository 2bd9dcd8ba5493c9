#!/usr/bin/env python3
"""Repeats the results in docs/experiments.md, each beside its control.

    scripts/experiments.py PATH/TO/antnest [NAME ...] [--seed FIRST]
"""

import argparse
import csv
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import cpu_count
from pathlib import Path
from statistics import fmean

SEEDS = 20
NO_TRAIL = "scent.food_trail=false"

# A run's figures, one row for each second.
Run = list[dict[str, float]]


@dataclass
class Lab:
    program: str
    first_seed: int

    def runs(self, scenario: str, seconds: int, *settings: str) -> list[Run]:
        """`scenario` is a built-in name, or the text of a file."""

        def run(seed: int) -> Run:
            with tempfile.TemporaryDirectory() as folder:
                table, source = Path(folder, "run.csv"), Path(folder, "scenario.toml")
                source.write_text(scenario if "=" in scenario else f'base = "{scenario}"')
                command = [self.program, "run", str(source), f"--seed={seed}", f"--seconds={seconds}", f"--csv={table}"]
                subprocess.run(command + [f"--set={it}" for it in settings], check=True, stdout=subprocess.DEVNULL)
                with table.open(newline="") as file:
                    return [{key: float(cell) for key, cell in row.items()} for row in csv.DictReader(file)]

        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(run, range(self.first_seed, self.first_seed + SEEDS)))


def mean(runs: list[Run], figure: str, second: int = -1) -> float:
    return fmean(run[second][figure] for run in runs)


def shares(runs: list[Run], gate: str, other: str, since: int) -> list[float]:
    def crossings(run: Run, name: str) -> float:
        return run[-1][f"counts.gate.{name}"] - run[since][f"counts.gate.{name}"]

    return [crossings(run, gate) / max(1, crossings(run, gate) + crossings(run, other)) for run in runs]


def harvest(lab: Lab) -> str:
    trail, control = (mean(lab.runs("colony", 180, *it), "counts.food.delivered") for it in ([], [NO_TRAIL]))
    return f"{trail:.0f} loads in 180 s; control {control:.0f}; {trail / control:.1f} times"


def bridge(lab: Lab) -> str:
    trail, control = (shares(lab.runs("bridge", 300, *it), "short", "long", 0) for it in ([], [NO_TRAIL]))
    return f"short share {fmean(trail):.2f}, over 0.7 in {sum(it > 0.7 for it in trail)}; control {fmean(control):.2f}"


def equal_bridge(lab: Lab) -> str:
    def wins(*settings: str) -> str:
        upper = shares(lab.runs("equal-bridge", 300, *settings), "upper", "lower", 150)
        return f"upper over 0.8 in {sum(it > 0.8 for it in upper)}, lower in {sum(it < 0.2 for it in upper)}"

    return f"{wins()}; control: {wins(NO_TRAIL)}"


def late_bridge(lab: Lab) -> str:
    trail, control = (shares(lab.runs("late-bridge", 300, *it), "short", "long", 180) for it in ([], [NO_TRAIL]))
    return f"short share {fmean(trail):.2f}, under 0.3 in {sum(it < 0.3 for it in trail)}; control {fmean(control):.2f}"


RAID = """
base = "colony"
spider.per_second = 0
spider.crawl_speed = 0
spider.flee_speed = 0
actions = [{ seconds = 60, do = "add", species = "spider", at = [600, 340] }]
"""


def alarm(lab: Lab) -> str:
    def life(*settings: str) -> float:
        runs = lab.runs(RAID, 240, *settings)
        return fmean(240 * run[-1]["mean_population.spider"] * (1 - run[-1]["state_share.spider.dead"]) for run in runs)

    return f"a spider at the nest lives {life():.1f} s; control {life('scent.alarm_trail=false'):.1f} s"


def economy(lab: Lab) -> str:
    fed = lab.runs("colony", 1800)
    unfed = lab.runs('base = "colony"\nwithout = ["entities"]', 420, "food.per_second=0")
    sizes = ", ".join(f"{mean(fed, 'population.forager', minute * 60):.0f}" for minute in (0, 5, 10, 20, 30))
    recent = min(run[-1]["counts.food.delivered"] - run[-301]["counts.food.delivered"] for run in fed)
    left = max(run[-1]["population.forager"] for run in unfed)
    return f"{sizes} foragers at 0, 5, 10, 20, 30 min; the last 5 min bring at least {recent:.0f} loads; unfed: {left:.0f} left"


def rivals(lab: Lab) -> str:
    runs = lab.runs("rivals", 300)
    amber, azure = (f"colonies.{name}.counts.food.delivered" for name in ("amber", "azure"))
    wins = sum(run[-1][amber] > run[-1][azure] for run in runs)
    return f"amber harvests more in {wins}; means {mean(runs, amber):.0f} and {mean(runs, azure):.0f}"


EXPERIMENTS: dict[str, Callable[[Lab], str]] = {
    it.__name__.replace("_", "-"): it for it in (harvest, bridge, equal_bridge, late_bridge, alarm, economy, rivals)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(EXPERIMENTS))
    parser.add_argument("--seed", type=int, default=1, help=f"the first of {SEEDS} seeds")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(EXPERIMENTS):
        parser.error(f"there is no experiment called {name}; choose from {', '.join(EXPERIMENTS)}")
    for name in arguments.names or EXPERIMENTS:
        print(f"{name}: {EXPERIMENTS[name](Lab(arguments.program, arguments.seed))}", flush=True)


if __name__ == "__main__":
    main()
