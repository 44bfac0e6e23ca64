"""Counts unseen hits over WebSocket and ENet, on a bad link between two network namespaces."""

import argparse
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from load import BUILD, HARD_ENDLESS, Figures, running

# Reserved for documentation. Both exist only in namespaces that have no other link.
BOT_IP, SERVER_IP = "192.0.2.1", "192.0.2.2"
PORT = 8448
LINKS = ((80, 1), (150, 5))  # round trip in ms, and percent lost each way
UNSEEN_PERCENT_MAX = 1  # for WebSocket on the first link
HITS_MIN = 300  # fewer cannot tell 1 in 100
INSIDE = "--inside-namespace"


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 10
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.05)


@contextmanager
def helper(*command: str) -> Iterator[int]:
    """Gives its process id. Its input stays open, since VDE's programs end when that does."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.kill()


def ip(commands: str, enter: tuple[str, ...] = ()) -> None:
    subprocess.run([*enter, "ip", "-batch", "-"], input=commands, text=True, check=True)


def has_device(name: str) -> bool:
    return any(found == name for _, found in socket.if_nameindex())


def namespace_of(pid: int) -> str:
    return os.readlink(f"/proc/{pid}/ns/net")


@contextmanager
def bad_link(folder: str, round_trip_ms: int, loss_percent: int) -> Iterator[tuple[str, ...]]:
    """Joins this namespace to a new one, and gives the words that run a command there."""
    with ExitStack() as stack:
        far = stack.enter_context(helper("unshare", "--net", "cat"))
        wait_until(lambda: namespace_of(far) != namespace_of(os.getpid()), "a namespace")
        enter = ("nsenter", f"--net=/proc/{far}/ns/net")

        # wirefilter delays and drops frames in user space, so the kernel needs no netem.
        switch = f"{folder}/switch"
        stack.enter_context(helper("vde_switch", "--hub", "--tap", "near", "--sock", switch))
        wait_until(lambda: has_device("near") and Path(switch, "ctl").exists(), "vde_switch")
        faults = ("-d", str(round_trip_ms / 2), "-l", str(loss_percent))
        stack.enter_context(helper("wirefilter", "-v", f"{switch}:tap://far", *faults))
        wait_until(lambda: has_device("far"), "wirefilter")

        ip(f"link set far netns {far}")
        for device, number, own, other, where in (
            ("near", 1, BOT_IP, SERVER_IP, ()),
            ("far", 2, SERVER_IP, BOT_IP, enter),
        ):
            # A fixed neighbour, since a lost ARP packet would stop every player for a second.
            commands = f"""link set {device} address 02:00:00:00:00:0{number} up
                address add {own}/24 dev {device}
                neighbour add {other} lladdr 02:00:00:00:00:0{3 - number} dev {device}"""
            ip(commands, where)
        yield enter


def connect_ms() -> float:
    start = time.monotonic()
    socket.create_connection((SERVER_IP, PORT), timeout=20).close()
    return 1000 * (time.monotonic() - start)


def tcp_counts() -> tuple[int, int]:
    """The segments that this namespace has sent, and resent. They show that the link loses some."""
    lines = Path("/proc/net/snmp").read_text().splitlines()
    names, values = (line.split() for line in lines if line.startswith("Tcp:"))
    counts = dict(zip(names, values))
    return int(counts["OutSegs"]), int(counts["RetransSegs"])


def measure(target: str, link: tuple[int, int], options: argparse.Namespace) -> Figures:
    with tempfile.TemporaryDirectory() as folder, bad_link(folder, *link) as enter:
        server = [*enter, str(BUILD / "bin/crownfire-server"), "--bind", SERVER_IP]
        server += ["--http-port", "off", "--data", f"{folder}/data", "--room-size", "4"]
        bots = [str(BUILD / "bin/crownfire-tool"), "bot", target]
        bots += ["--players", str(options.players), "--seconds", str(options.seconds)]
        with running([*server, "--seed", "random", *HARD_ENDLESS]) as process:
            assert process.stdout is not None
            process.stdout.readline()
            round_trip_ms = statistics.median(connect_ms() for _ in range(15))
            before = tcp_counts()
            with running(bots) as swarm:
                seen: Figures = json.loads(swarm.communicate()[0])
            sent, resent = (now - then for now, then in zip(tcp_counts(), before))
    kept = ("joined", "hits", "unseen_hits", "snapshots_per_player_second", "desyncs", "reconnects")
    return {
        "measured_round_trip_ms": round(round_trip_ms, 1),
        "tcp_resent_percent": round(100 * resent / max(sent, 1), 2),
        **{key: seen[key] for key in kept},
    }


def measure_all(options: argparse.Namespace) -> bool:
    targets = {"websocket": f"http://{SERVER_IP}:{PORT}/", "enet": f"{SERVER_IP}:{PORT}"}
    results = []
    for link in LINKS:
        for transport in options.transport or targets:
            figures = measure(targets[transport], link, options)
            label = {"transport": transport, "round_trip_ms": link[0], "loss_percent": link[1]}
            print(json.dumps({**label, **figures}), flush=True)
            results.append((transport, link, figures))

    is_met = True
    for transport, link, figures in results:
        hits, unseen = figures["hits"], figures["unseen_hits"]
        verdict = ""
        if transport == "websocket" and link == LINKS[0]:
            is_met = hits >= HITS_MIN and 100 * unseen <= UNSEEN_PERCENT_MAX * hits
            verdict = "met" if is_met else "MISSED" if hits >= HITS_MIN else "TOO FEW HITS"
            verdict = f"  at most {UNSEEN_PERCENT_MAX}%: {verdict}"
        name = f"{transport} at {link[0]} ms and {link[1]}% loss"
        print(f"{name:36}{unseen:5.0f} of {hits:5.0f} unseen{verdict}", file=sys.stderr)
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-link", description=__doc__)
    parser.add_argument("--seconds", type=int, default=240, help="of play in each run")
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--transport", action="append", choices=("websocket", "enet"))
    parser.add_argument(INSIDE, action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()

    if not options.inside_namespace:
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        os.environ["PATH"] += ":/usr/sbin:/sbin"
        again = [sys.executable, "-B", *sys.argv, INSIDE]
        os.execvp("unshare", ["unshare", *as_root, "--net", *again])
    return 0 if measure_all(options) else 1


if __name__ == "__main__":
    sys.exit(main())
