"""Load a server with concurrent clients, and compare it with the command line on the same claims.

    python benchmarks/load.py DATA [--seconds 120] [--clients 16]

It starts its own server on loopback, over the fever sources in DATA. Each client sends one claim at a time.
"""

import argparse
import json
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

import httpx
import psutil

BORNEOUT = [sys.executable, "-c", "from borneout.cli.main import main; raise SystemExit(main())"]
MEMORY_SAMPLES = 8


def read_claims(folder):
    """Distinct claims, so that no cache can flatter the server."""
    lines = (line for name in ("dev", "train") for line in (folder / f"{name}.jsonl").read_bytes().splitlines())
    claims = dict.fromkeys(json.loads(line)["claim"] for line in lines)
    return [{"id": str(number), "claim": claim} for number, claim in enumerate(claims)]


@contextmanager
def running_server(sources):
    token = secrets.token_hex()
    command = [*BORNEOUT, "serve", "--sources", sources, "--port", "0", "--token", token]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                    break
                sys.stderr.write(line)
            else:
                sys.exit("the server did not start")
            threading.Thread(target=shutil.copyfileobj, args=(server.stderr, sys.stderr), daemon=True).start()
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=address[0], headers=headers, timeout=300, trust_env=False) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def load(client, process, rows, clients, seconds):
    """Each request's (row, status, verdict, seconds); the server's memory in MB as it went; the time taken."""
    waiting, results, memory = iter(rows), [], []
    start = time.perf_counter()

    def keep_asking():
        while (sent := time.perf_counter()) < start + seconds and (row := next(waiting, None)):
            try:
                response = client.post("/v1/check", json=row)
                status = response.status_code
            except httpx.HTTPError as error:
                status = type(error).__name__
            verdict = response.json()["findings"][0]["verdict"] if status == 200 else None
            results.append((row, status, verdict, time.perf_counter() - sent))

    with ThreadPoolExecutor(clients) as pool:
        asking = [pool.submit(keep_asking) for _ in range(clients)]
        while wait(asking, timeout=seconds / MEMORY_SAMPLES).not_done:
            memory.append(process.memory_info().rss / 1e6)
    for each in asking:
        each.result()
    return results, memory, time.perf_counter() - start


def command_line(rows, sources):
    """The verdicts by id, and the time taken."""
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "claims.jsonl")
        batch.write_text("".join(json.dumps(row) + "\n" for row in rows))
        start = time.perf_counter()
        output = subprocess.check_output([*BORNEOUT, "check", batch, "--sources", sources, "--format", "jsonl"])
        taken = time.perf_counter() - start
    return {finding["id"]: finding["verdict"] for finding in map(json.loads, output.splitlines())}, taken


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--clients", type=int, default=16)
    arguments = parser.parse_args()
    sources = arguments.data / "fever" / "sources.jsonl"
    first, *rows = read_claims(sources.parent)

    with running_server(sources) as (client, process):
        client.post("/v1/check", json=first).raise_for_status()
        results, memory, served_in = load(client, process, rows, arguments.clients, arguments.seconds)
    answered = [(row, verdict) for row, status, verdict, _ in results if status == 200]
    # The server's start-up is not timed, so the command line's is taken off: it is the time for the first claim alone.
    _, start_up = command_line([first], sources)
    verdicts, taken = command_line([first, *(row for row, _ in answered)], sources)

    statuses = Counter(status for _, status, _, _ in results)
    latency = quantiles((seconds for *_, seconds in results), n=20)
    same = sum(verdicts[row["id"]] == verdict for row, verdict in answered)
    server_rate, batch_rate = len(answered) / served_in, len(answered) / (taken - start_up)
    print(f"{arguments.clients} clients for {served_in:.0f} s; responses by status: {dict(statuses)}")
    print(f"latency: median {latency[9]:.2f} s, 95th percentile {latency[18]:.2f} s")
    print(f"server memory over the run, MB: {', '.join(f'{size:.0f}' for size in memory)}")
    print(f"same verdict as the command line: {same} of {len(answered)}")
    print(f"claims a second: server {server_rate:.1f}, command line {batch_rate:.1f} ({server_rate / batch_rate:.0%})")
    return int(same < len(answered) or bool(statuses.keys() - {200, 429}))


if __name__ == "__main__":
    sys.exit(main())
