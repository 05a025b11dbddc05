"""Loads a `madkhal serve` of its own, on loopback, with request Wikipedia sentence a request."""

import asyncio
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle

import numpy as np
import psutil
from common import create_argument_parser, print_table, read_paragraphs

LARGE_WORDS = 300_000
MEMORY_SAMPLE_COUNT = 3


def build_request(path: str, text: str) -> bytes:
    body = json.dumps({"text": text}, ensure_ascii=False).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


async def run_client(port: int, requests: Iterator[bytes], seconds: float) -> list[tuple[float, bool]]:
    """Each request's seconds on request connection, and whether it succeeded."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    results = []
    end = time.perf_counter() + seconds
    while (start_time := time.perf_counter()) < end:
        writer.write(next(requests))
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.lower().partition(b"content-length:")[2].split()[0]))
        results.append((time.perf_counter() - start_time, head.startswith(b"HTTP/1.1 200")))
    writer.close()
    return results


async def run_load(
    pid: int, port: int, small: list[bytes], large: list[bytes], connections: int, seconds: float
) -> list[str]:
    requests = cycle(small)
    memory = []
    start_time = time.perf_counter()
    clients = asyncio.gather(*(run_client(port, requests, seconds) for _ in range(connections)))
    large_requests = asyncio.gather(*(run_client(port, cycle([request]), seconds) for request in large))
    for _ in range(MEMORY_SAMPLE_COUNT):
        await asyncio.sleep(seconds / MEMORY_SAMPLE_COUNT)
        memory.append(psutil.Process(pid).memory_info().rss / 1e6)
    results = [result for results in await clients for result in results]
    elapsed = time.perf_counter() - start_time
    errors = sum(
        not is_success
        for client_results in [results, *await large_requests]
        for _, is_success in client_results
    )
    median, percentile_99 = np.percentile([latency for latency, _ in results], [50, 99]) * 1000
    sizes = ", ".join(f"{size:.0f}" for size in memory)
    return [f"{len(results) / elapsed:,.0f}", f"{median:.1f}", f"{percentile_99:.1f}", str(errors), sizes]


def main() -> None:
    parser = create_argument_parser(__doc__)
    parser.add_argument(
        "--seconds", type=float, default=30, help="of the first load; the others take a third"
    )
    arguments = parser.parse_args()
    texts = read_paragraphs(arguments.data)
    sentences = [s for text in texts for s in text.split(". ") if 5 <= len(s.split()) <= 40]
    large = build_request("/lemmatize", " ".join(" ".join(texts).split()[:LARGE_WORDS]))
    short_seconds = arguments.seconds / MEMORY_SAMPLE_COUNT
    loads = [
        ("`/lemmatize`", "/lemmatize", [], 32, arguments.seconds),
        ("`/analyze`", "/analyze", [], 32, short_seconds),
        (f"`/lemmatize`, beside requests of {LARGE_WORDS:,} words", "/lemmatize", [large], 32, short_seconds),
        ("`/lemmatize`", "/lemmatize", [], 1, short_seconds),
    ]
    command = [sys.executable, "-m", "madkhal", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.findall(r":(\d+)/", server.stderr.readline())[0])
            rows = []
            for name, path, large_requests, connections, seconds in loads:
                small = [build_request(path, sentence) for sentence in sentences]
                cells = asyncio.run(run_load(server.pid, port, small, large_requests, connections, seconds))
                rows.append([name, connections, f"{seconds:.0f}", *cells])
        finally:
            server.terminate()
    header = [
        "Requests",
        "Connections",
        "Seconds",
        "A second",
        "Median ms",
        "99% ms",
        "Errors",
        "MB at each third",
    ]
    print_table(header, rows)


if __name__ == "__main__":
    main()
