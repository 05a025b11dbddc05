"""The `serve` command."""

import argparse
import sys
from typing import Any

from madkhal.cli.options import (
    add_model_options,
    load_lemmatizer,
    parse_positive_float,
    parse_positive_int,
    parse_uint32,
)
from madkhal.errors import MadkhalError
from madkhal.extras import require_extra
from madkhal.server import limits

SHUTDOWN_TIMEOUT_SECONDS = 10


def add_commands(subparsers: Any) -> None:
    """Add `serve` to `subparsers`."""
    summary = "serve an HTTP API and a page"
    parser = subparsers.add_parser("serve", help=summary, description="Serve an HTTP API and a page.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s, loopback)")
    add("--port", type=parse_uint32, default=8000, help="0 selects a free port (default: %(default)s)")
    add_model_options(parser)
    add(
        "--max-body",
        type=parse_positive_float,
        default=limits.MAX_BODY_BYTES // limits.MEGABYTE,
        metavar="MB",
        help="reject a larger request (default: %(default)s)",
    )
    add(
        "--max-tokens",
        type=parse_positive_int,
        default=limits.MAX_TOKENS,
        metavar="N",
        help="reject a request with more words and punctuation marks (default: %(default)s)",
    )
    add(
        "--upload-timeout",
        type=parse_positive_float,
        default=limits.UPLOAD_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="reject a request whose body takes longer to arrive (default: %(default)s)",
    )
    add(
        "--workers",
        type=parse_positive_int,
        default=limits.WORKER_COUNT,
        metavar="N",
        help="processes for large requests (default: %(default)s)",
    )
    parser.set_defaults(run_command=_run_server)


def _run_server(arguments: argparse.Namespace) -> None:
    require_extra("serve", "uvicorn")
    import socket

    import uvicorn

    from madkhal.server.app import create_app

    app = create_app(
        load_lemmatizer(arguments),
        max_body=round(arguments.max_body * limits.MEGABYTE),
        max_tokens=arguments.max_tokens,
        upload_timeout_seconds=arguments.upload_timeout,
        workers=arguments.workers,
    )
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, timeout_graceful_shutdown=SHUTDOWN_TIMEOUT_SECONDS
    )
    is_ipv6 = ":" in arguments.host
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    url_host = f"[{arguments.host}]" if is_ipv6 else arguments.host
    try:
        listener = socket.create_server(
            (arguments.host, arguments.port), family=family, backlog=config.backlog
        )
    except (OSError, OverflowError) as error:
        raise MadkhalError(f"cannot listen on {url_host}:{arguments.port}: {error}") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
        url = f"http://{url_host}:{listener.getsockname()[1]}/"
        print(f"madkhal is at {url} and its API's docs are at {url}docs", file=sys.stderr, flush=True)
        uvicorn.Server(config).run([listener])
