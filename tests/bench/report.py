"""Measures the server beside ENet alone and batched UDP, and judges each target."""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from load import (
    BUILD,
    Figures,
    json_lines,
    measure_handshakes,
    measure_idle,
    measure_no_game,
    measure_play,
)

PLAYER_COUNTS = (200, 500, 1000, 2000)
CPU = "cpu_us_per_player_second"
GOAL_OVER_BATCHED_UDP = 1.25  # for the long term, so it decides no verdict

Results = dict[str, Figures]
Measures = dict[str, Callable[[], Figures]]
Targets = list[tuple[str, float, float]]  # a name, what was measured, and its bound


def take_turns(measures: Measures, round_count: int) -> Results:
    """Rounds take turns, so that a machine's drift touches the server and its baselines alike."""
    rounds: dict[str, list[Figures]] = {name: [] for name in measures}
    for _ in range(round_count):
        for name, measure in measures.items():
            rounds[name].append(shown(name, measure()))
    return {name: median(figures) for name, figures in rounds.items()}


def websocket_measures(seconds: int) -> Measures:
    return {
        "server 1000": partial(measure_play, 1000, seconds),
        "websocket 1000": partial(measure_play, 1000, seconds, websocket=True),
    }


def measure_all(options: argparse.Namespace) -> Results:
    seconds: int = options.seconds
    measures = websocket_measures(seconds)
    for count in PLAYER_COUNTS:
        measures[f"batched {count}"] = partial(measure_no_game, count, seconds, batched=True)
        measures[f"enet {count}"] = partial(measure_no_game, count, seconds, batched=False)
        measures[f"server {count}"] = partial(measure_play, count, seconds)
    measures["handshakes 2000"] = partial(measure_handshakes, 2000, group_size=40)
    measures["growth 2000"] = partial(measure_handshakes, 2000, group_size=600)
    if options.peer:
        measures["peer 200"] = lambda: json_lines(shlex.split(options.peer))[-1]

    results = take_turns(measures, options.rounds)
    results["server 4"] = shown("server 4", measure_play(4, seconds))
    results["idle"] = shown("idle", measure_idle(seconds))
    results["simulation"] = shown("simulation", json_lines([BUILD / "bench/sim_bench"])[0])
    results["bad link"] = shown("bad link", json_lines([BUILD / "bench/link_bench"])[0])
    if options.ranked_seconds > 0:
        shown("ranked 2000", measure_play(2000, options.ranked_seconds, flags=()))
    return results


def shown(name: str, figures: Figures) -> Figures:
    numbers = {key: round(value, 4) for key, value in figures.items() if not isinstance(value, str)}
    print(json.dumps({"run": name, **numbers}), flush=True)
    return numbers


def median(rounds: list[Figures]) -> Figures:
    return {key: statistics.median(figures[key] for figures in rounds) for key in rounds[0]}


def print_verdicts(at_most: Targets, at_least: Targets) -> bool:
    rows = [(name, value, f"at most {most:g}", value <= most) for name, value, most in at_most]
    rows += [(name, value, f"at least {low:g}", value >= low) for name, value, low in at_least]
    for name, value, target, is_met in rows:
        verdict = "met" if is_met else "MISSED"
        print(f"{name:42}{value:9.3f}  {target:15}{verdict}", file=sys.stderr)
    return all(row[3] for row in rows)


def judge_websockets(results: Results) -> bool:
    web, enet = results["websocket 1000"], results["server 1000"]
    return print_verdicts(
        [("CPU at 1,000 WebSockets, over ENet's", web[CPU] / enet[CPU], 2)],
        [
            ("WebSockets that joined", web["joined"], 1000),
            ("Snapshots a second on them", web["snapshots_per_player_second"], 29.5),
        ],
    )


def judge(results: Results) -> bool:
    full, light = results["server 2000"], results["server 200"]
    at_most: Targets = [
        ("CPU at 2,000, over ENet alone", full[CPU] / results["enet 2000"][CPU], 1),
        ("CPU a player at 2,000, over that at 200", full[CPU] / light[CPU], 1),
        ("Late ticks at 2,000, %", 100 * full["late_ticks"], 1),
        ("Late ticks in 200 handshakes a second", results["handshakes 2000"]["late_tick_count"], 0),
        ("The same, if they stay until 2,600 play", results["growth 2000"]["late_tick_count"], 0),
        ("Resident MiB at 2,000", full["resident_mib"], 96),
        ("Resident MiB at 4", results["server 4"]["resident_mib"], 16),
        ("Bytes a snapshot on loopback", full["snapshot_bytes"], 60),
        ("Bytes a snapshot at 150 ms", results["bad link"]["snapshot_bytes"], 80),
        ("An empty server, % of a core", results["idle"]["core_percent"], 0.1),
    ]
    if "peer 200" in results:
        peer = results["peer 200"]
        at_most.append(("CPU at 200, over the peer's", light[CPU] / peer[CPU], 1 / 8))
    at_least: Targets = [
        ("Snapshots a second at 2,000", full["snapshots_per_player_second"], 29.5),
        ("Packets a second from each of those bots", full["packets_in_per_player_second"], 29.5),
        ("Simulation, million ticks a second", results["simulation"]["ticks_per_second"] / 1e6, 1),
    ]
    is_met = print_verdicts(at_most, at_least)
    name, value = "CPU at 2,000, over batched UDP", full[CPU] / results["batched 2000"][CPU]
    print(f"{name:42}{value:9.3f}  the goal is {GOAL_OVER_BATCHED_UDP}", file=sys.stderr)
    return judge_websockets(results) and is_met


def plot(results: Results, path: Path) -> None:
    script = """
        set terminal svg size 640,340 font "sans,13" background "white"
        set xlabel "Players"
        set ylabel "Server CPU, µs a player-second"
        set xrange [0:2100]
        set yrange [0:*]
        set grid
        set key bottom right
        plot "-" with linespoints lw 2 pt 7 lc "#43523d" title "Crownfire", \\
             "-" with linespoints lw 2 pt 6 dt 2 lc "#888888" title "ENet with no game", \\
             "-" with linespoints lw 2 pt 4 dt 3 lc "#888888" title "Batched UDP with no game"
    """
    for line in ("server", "enet", "batched"):
        points = (f"{count} {results[f'{line} {count}'][CPU]}\n" for count in PLAYER_COUNTS)
        script = script.rstrip(" ") + "".join(points) + "e\n"
    with path.open("w") as picture:
        subprocess.run(["gnuplot"], input=script, stdout=picture, encoding="utf-8", check=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="to measure each run for")
    parser.add_argument("--rounds", type=int, default=3, help="to take the median of")
    parser.add_argument(
        "--ranked-seconds", type=int, default=240, help="for the run with normal lives; 0 skips it"
    )
    parser.add_argument("--peer", metavar="COMMAND", help=f"prints {CPU} at 200 players, as JSON")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg")
    parser.add_argument("--websockets", action="store_true", help="only those, beside ENet")
    options = parser.parse_args()
    if options.seconds < 1 or options.rounds < 1:
        parser.error("--seconds and --rounds must be at least 1")

    if options.websockets:
        results = take_turns(websocket_measures(options.seconds), options.rounds)
        return 0 if judge_websockets(results) else 1
    results = measure_all(options)
    if options.plot:
        plot(results, options.plot)
    return 0 if judge(results) else 1


if __name__ == "__main__":
    sys.exit(main())
