"""Runs the release server under bots on 127.0.0.1, and measures it from outside."""

import json
import os
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
HARD_ENDLESS = ("--lives", "0", "--start-wave", "121")
JOINS_PER_SECOND = 200
WARM_UP_SECONDS = 10
BURST_SECONDS = 3
# With more busy processes than cores, bots must not take the server's: real players would not.
YIELDING = ("nice", "-n", "15")

Figures = dict[str, float]


@contextmanager
def running(command: Sequence[str | Path]) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def json_lines(command: Sequence[str | Path]) -> list[Figures]:
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


@dataclass
class Server:
    pid: int
    game_address: str
    url: str

    def get(self, path: str) -> str:
        no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with no_proxy.open(self.url + path, timeout=10) as response:
            return str(response.read().decode())

    def sample(self) -> Figures:
        """Its metrics, and what the kernel says of all its threads."""
        lines = (line.rsplit(" ", 1) for line in self.get("/metrics").splitlines())
        figures = {name: float(value) for name, value in lines if not name.startswith("#")}
        status = Path(f"/proc/{self.pid}/status").read_text()
        figures["resident_mib"] = int(status.split("VmRSS:")[1].split()[0]) / 1024
        figures["cpu_seconds"] = time.clock_gettime(~self.pid << 3 | 2)  # clock_getcpuclockid()
        figures["stolen_seconds"] = stolen_seconds()
        figures["seconds"] = time.monotonic()
        return figures


def stolen_seconds() -> float:
    """How long a hypervisor has kept this machine's cores waiting, which makes ticks late."""
    steal = Path("/proc/stat").read_text().split()[8]
    return int(steal) / os.sysconf("SC_CLK_TCK")


def free_tcp_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(players: int, flags: Sequence[str]) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as data:
        http_port = free_tcp_port()
        command = [str(BUILD / "bin/crownfire-server"), "--bind", "127.0.0.1", "--port", "0"]
        command += ["--http-bind", "127.0.0.1", "--http-port", str(http_port)]
        command += ["--data", data, "--room-size", "4"]
        with running([*command, "--max-clients", str(players), *flags]) as process:
            assert process.stdout is not None
            game_address = process.stdout.readline().split()[-1]
            yield Server(process.pid, game_address, f"http://127.0.0.1:{http_port}")


def bots_command(server: Server, players: int, seconds: int, websocket: bool = False) -> list[str]:
    web_port = json.loads(server.get("/api/v1/server"))["web_port"]
    target = f"http://127.0.0.1:{web_port}/" if websocket else server.game_address
    # With huge pages, thousands of bots keep to their pace on one core.
    command = ["env", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=4000000"]
    command += [str(BUILD / "bin/crownfire-tool"), "bot", target, "--no-view"]
    return [*command, "--players", str(players), "--seconds", str(seconds)]


def measure_play(
    players: int, seconds: int, flags: Sequence[str] = HARD_ENDLESS, websocket: bool = False
) -> Figures:
    with serving(players, flags) as server:
        command = bots_command(server, players, WARM_UP_SECONDS + seconds + 2, websocket)
        with running(command) as bots:
            time.sleep(players / JOINS_PER_SECOND + WARM_UP_SECONDS)
            before = server.sample()
            time.sleep(seconds)
            after = server.sample()
            seen = json.loads(bots.communicate()[0])
        scores = json.loads(server.get("/api/v1/scores?limit=100"))

    rise = {name: after[name] - before[name] for name in before}
    return {
        "joined": seen["joined"],
        "cpu_us_per_player_second": 1e6 * rise["cpu_seconds"] / rise["seconds"] / players,
        "snapshots_per_player_second": seen["snapshots_per_player_second"],
        "late_ticks": rise["crownfire_late_ticks_total"] / rise["crownfire_tick_seconds_count"],
        "stolen_cores": rise["stolen_seconds"] / rise["seconds"],
        "packets_in_per_player_second": rise["crownfire_received_packets_total"]
        / rise["seconds"]
        / players,
        "late_inputs": rise["crownfire_late_inputs_total"] / rise["crownfire_inputs_total"],
        "resident_mib": after["resident_mib"],
        "snapshot_bytes": rise["crownfire_sent_bytes_total"] / rise["crownfire_snapshots_total"],
        "input_bytes": rise["crownfire_received_bytes_total"]
        / rise["crownfire_received_packets_total"],
        "desyncs": seen["desyncs"],
        "reconnects": seen["reconnects"],
        "runs_ended": rise["crownfire_runs_total"],
        "verified_scores": sum(score["verified"] for score in scores),
    }


def join_in_groups(server: Server, group_size: int) -> float:
    """Each group leaves once all of it is in. Gives how many joined."""
    command = [*YIELDING, *bots_command(server, group_size, 0)]
    start = time.monotonic()
    with ExitStack() as stack:
        groups = []
        for joined in range(0, JOINS_PER_SECOND * BURST_SECONDS, group_size):
            time.sleep(max(0, start + joined / JOINS_PER_SECOND - time.monotonic()))
            groups.append(stack.enter_context(running(command)))
        outputs = [group.communicate()[0] for group in groups]
    return sum(float(json.loads(output)["joined"]) for output in outputs)


def measure_handshakes(players: int, group_size: int) -> Figures:
    """While `players` play, more join as fast as bots do."""
    with serving(players + JOINS_PER_SECOND * BURST_SECONDS, HARD_ENDLESS) as server:
        with running([*YIELDING, *bots_command(server, players, WARM_UP_SECONDS + 60)]):
            time.sleep(players / JOINS_PER_SECOND + WARM_UP_SECONDS)
            before = server.sample()
            joined = join_in_groups(server, group_size)
            after = server.sample()

    rise = {name: after[name] - before[name] for name in before}
    return {
        "playing": before["crownfire_players"],
        "joined": joined,
        "packets_in_per_second": rise["crownfire_received_packets_total"] / rise["seconds"],
        "late_tick_count": rise["crownfire_late_ticks_total"],
        "stolen_cores": rise["stolen_seconds"] / rise["seconds"],
    }


def measure_idle(seconds: int) -> Figures:
    with serving(256, ()) as server:
        before = server.sample()
        time.sleep(seconds)
        after = server.sample()
    return {"core_percent": 100 * (after["cpu_seconds"] - before["cpu_seconds"]) / seconds}


def measure_no_game(players: int, seconds: int, batched: bool) -> Figures:
    """ENet alone, or bare UDP in batches."""
    flags = ["--players", str(players), "--seconds", str(seconds)]
    flags += ["--batched"] if batched else []
    return json_lines([BUILD / "bench/floor_bench", *flags])[0]
