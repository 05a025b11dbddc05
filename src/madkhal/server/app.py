"""The FastAPI application and its routes."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Any

from madkhal import Lemmatizer, get_default_lemmatizer
from madkhal.errors import MadkhalError
from madkhal.extras import require_extra

require_extra("serve", "fastapi", "fastapi_offline")

from fastapi import FastAPI, HTTPException, Request, Response  # noqa: E402
from fastapi.responses import FileResponse  # noqa: E402
from fastapi.staticfiles import StaticFiles  # noqa: E402
from fastapi_offline import FastAPIOffline  # noqa: E402

from madkhal.server import limits  # noqa: E402
from madkhal.server.batcher import InProcessBatcher  # noqa: E402
from madkhal.server.endpoints import ENDPOINTS, TooManyTokensError  # noqa: E402
from madkhal.server.process_pool import ProcessPoolRunner, UnavailableError  # noqa: E402
from madkhal.server.schema import ErrorResponse, Health  # noqa: E402
from madkhal.server.transport import read_body, run_until_disconnect  # noqa: E402

STATIC_DIRECTORY = Path(__file__).parent / "static"
CONTENT_SECURITY_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'"
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    400: {"model": ErrorResponse, "description": "The body is malformed"},
    408: {"model": ErrorResponse, "description": "The body did not arrive in time"},
    413: {"model": ErrorResponse, "description": "The body has too many bytes or tokens"},
    503: {"model": ErrorResponse, "description": "A large request cannot be served now; try again"},
}


def create_app(
    lemmatizer: Lemmatizer | None = None,
    *,
    max_body: int = limits.MAX_BODY_BYTES,
    max_tokens: int = limits.MAX_TOKENS,
    upload_timeout_seconds: float = limits.UPLOAD_TIMEOUT_SECONDS,
    workers: int = limits.WORKER_COUNT,
) -> FastAPI:
    """Return the ASGI application.

    Args:
        lemmatizer: The model to serve, by default the built-in one.
        max_body: The maximum size of a request's body, in bytes.
        max_tokens: The maximum number of tokens in a request, which bounds its memory.
        upload_timeout_seconds: The time within which a request's body must arrive.
        workers: The number of processes for large requests.
    """
    lemmatizer = lemmatizer or get_default_lemmatizer()
    batcher = InProcessBatcher(lemmatizer, max_tokens)
    pool_runner = ProcessPoolRunner(lemmatizer, max_tokens, workers)
    health = Health(
        status="ok", version=version("madkhal"), method=lemmatizer.model.method, checksum=lemmatizer.checksum
    )

    @asynccontextmanager
    async def manage_lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        pool_runner.close()

    def create_handler(endpoint_name: str) -> Callable[[Request], Awaitable[Response]]:
        # The body is dispatched unparsed, since parsing a large one would block the event loop.
        async def handle_request(request: Request) -> Response:
            body = await read_body(request, max_body, upload_timeout_seconds)
            try:
                if len(body) <= limits.MAX_SMALL_BODY_BYTES:
                    content = await batcher.process_request(endpoint_name, body)
                else:
                    content = await run_until_disconnect(
                        request, pool_runner.process_request(endpoint_name, body)
                    )
            except TooManyTokensError as error:
                raise HTTPException(HTTPStatus.CONTENT_TOO_LARGE, str(error)) from None
            except MadkhalError as error:
                raise HTTPException(HTTPStatus.BAD_REQUEST, str(error)) from None
            except UnavailableError as error:
                raise HTTPException(
                    HTTPStatus.SERVICE_UNAVAILABLE, str(error), {"Retry-After": "1"}
                ) from None
            return Response(content, media_type="application/json")

        return handle_request

    app: FastAPI = FastAPIOffline(
        redoc_url=None,
        title="madkhal",
        summary="Arabic lemmas and stems, in context",
        version=health.version,
        lifespan=manage_lifespan,
    )
    for name, endpoint in ENDPOINTS.items():
        content = {"application/json": {"schema": endpoint.request_schema.model_json_schema()}}
        app.add_api_route(
            f"/{name}",
            create_handler(name),
            methods=["POST"],
            summary=endpoint.summary,
            operation_id=name,
            response_model=endpoint.response_schema,
            responses=ERROR_RESPONSES,
            openapi_extra={"requestBody": {"required": True, "content": content}},
        )

    @app.api_route("/health", methods=["HEAD"], include_in_schema=False)
    @app.get("/health", summary="Whether the model is loaded", operation_id="health")
    async def get_health() -> Health:
        return health

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def get_page() -> FileResponse:
        headers = {"Content-Security-Policy": CONTENT_SECURITY_POLICY}
        return FileResponse(STATIC_DIRECTORY / "index.html", headers=headers)

    app.mount("/static", StaticFiles(directory=STATIC_DIRECTORY))
    return app
