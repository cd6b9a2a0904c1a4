"""`craps analyze` against crapssim 0.4.1, as whole processes.

Run `python benchmarks/analysis.py` with sevenout and its development extras installed.
It exits with 1 if a target is missed.
"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import CRAPS, Timing, report, time_process

from sevenout.systems.loading import catalog

TERMS = ("--min", 10, "--bankroll", 10_000, "--rolls", 300, "--method", "simulate", "--seed", 1)
RACES = [
    ("three-point-molly", 3_000_000, "ThreePointMolly", 10_000),
    ("press-across", 1_000_000, "DoubleTap", 5_000),
    ("regress-then-press", 20_000, "DoubleTap", 20),
]
QUESTION = ("iron-cross", "three-point-molly", "dont-pass-odds", "--min", 15, "--bankroll", 300)
QUESTION += ("--hours", 3, "--win-goal", 200)
PEER_SESSIONS = 1_000


def analyze(*arguments: object) -> tuple[Timing, list[dict]]:
    run = time_process(CRAPS, "analyze", *arguments, "--format", "json")
    return run, json.loads(run.output)["results"]


def measure_compiling() -> None:
    """The cache folder is new, so the first run of each method compiles it."""
    for method in ("exact", "simulate"):
        first, second = (analyze("pass", "--method", method)[0].seconds for _ in range(2))
        print(f"Compiling for --method {method}, once: {first - second:.1f} s")


def measure_races() -> list[bool]:
    peer, met = Path(__file__).with_name("peer.py"), []
    peers = {
        name: time_process(sys.executable, peer, name, PEER_SESSIONS)
        for name in ("ThreePointMolly", "DoubleTap")
    }
    for system, sessions, rival, least in RACES:
        run, (result,) = analyze(system, *TERMS, "--sessions", sessions)
        ours = result["total_rolls"] / run.seconds
        theirs = int(peers[rival].output) / peers[rival].seconds
        print(f"{system}: {run.seconds:.1f} s, {ours:,.0f} rolls a second; {rival}: {theirs:,.0f}")
        met.append(report("  In times crapssim", ours / theirs, least=least))
        met.append(report("  Peak memory, in MB", run.megabytes, most=1_000))
    run, results = analyze(*QUESTION)
    methods, molly = {result["method"] for result in results}, peers["ThreePointMolly"].seconds
    print(f"The README's question ({', '.join(methods)}): {run.seconds:.1f} s")
    print(f"  {PEER_SESSIONS:,} sessions of Molly on crapssim: {molly:.1f} s")
    met.append(report("  crapssim's time over ours", molly / run.seconds, least=5))
    met.append(report("  Peak memory, in MB", run.megabytes, most=1_000))
    return [*met, methods == {"exact"}]


def measure_catalog() -> None:
    runs = {name: analyze(name, "--seed", 1) for name in catalog()}
    print("Each built-in system with default settings, slowest first:")
    for name, (run, (result,)) in sorted(runs.items(), key=lambda item: -item[1][0].seconds):
        method = f"{result['sessions']:,} sessions" if "sessions" in result else "exact"
        print(f"  {name:<20}{run.seconds:5.1f} s {run.megabytes:5.0f} MB  {method}")


if __name__ == "__main__":
    with TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        measure_compiling()
        met = measure_races()
        measure_catalog()
    sys.exit(not all(met))
