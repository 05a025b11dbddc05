import asyncio
import json
import re
import select
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import madkhal
from madkhal.cli import main
from madkhal.server.limits import MAX_BODY_BYTES, MAX_SMALL_BODY_BYTES

PADDING = b" " * MAX_SMALL_BODY_BYTES  # makes a request large enough for the process pool


def encode_json(value):
    return json.dumps(value, ensure_ascii=False).encode()


def read_response(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.load(response)


def send_request(server, path, body=None):
    connection = server.connect()
    connection.request(
        "GET" if body is None else "POST", path, encode_json(body) if isinstance(body, dict) else body
    )
    return connection


def fetch_json(server, path, body=None):
    return read_response(send_request(server, path, body))


def analyze_as_json(text):
    from madkhal.server.schema import Token

    return json.loads(
        json.dumps(
            [{name: getattr(token, name) for name in Token.model_fields} for token in madkhal.analyze(text)]
        )
    )


@pytest.mark.parametrize("padding", [b"", PADDING], ids=["small", "large"])
@pytest.mark.parametrize(
    ("path", "options", "key", "function"),
    [
        ("/lemmatize", {}, "lemmas", madkhal.lemmatize),
        ("/lemmatize", {"vowels": False}, "lemmas", madkhal.lemmatize),
        ("/stem", {}, "stems", madkhal.stem),
        ("/terms", {"stop_words": True, "roots": False}, "terms", madkhal.terms),
        ("/terms", {"stop_words": ["مدرسة", "في"]}, "terms", madkhal.terms),
    ],
)
def test_responses_equal_the_librarys(server, texts, padding, path, options, key, function):
    expected = [function(text, **options) for text in texts]
    for body, response in [
        ({"texts": texts}, expected),
        ({"text": texts[0]}, expected[0]),
        ({"texts": []}, []),
    ]:
        assert fetch_json(server, path, encode_json(body | options) + padding) == (200, {key: response})


def test_terms_come_with_their_offsets(server, texts):
    expected = [[term._asdict() for term in madkhal.terms(text, offsets=True)] for text in texts]
    assert fetch_json(server, "/terms", {"texts": texts, "offsets": True}) == (200, {"terms": expected})


@pytest.mark.parametrize("stop_words", ["في", [1], None])
def test_stop_words_are_a_flag_or_a_list_of_words(server, stop_words):
    status, response = fetch_json(server, "/terms", {"text": "كتاب", "stop_words": stop_words})
    assert status == 400
    assert response["detail"].startswith("stop_words")


def test_health_gives_the_checksum(server):
    assert fetch_json(server, "/health")[1]["checksum"] == madkhal.Lemmatizer().checksum


def test_analyze_gives_every_field_as_documented(server, texts):
    from madkhal.server import schema

    texts.append("ذهب الولد. " * 4000)
    status, response = fetch_json(server, "/analyze", {"texts": texts})
    assert status == 200
    attribute_names = {name for name in dir(madkhal.Token) if not name.startswith("_")}
    assert set(schema.Token.model_fields) == attribute_names - set(dir(tuple))
    schema.Tokens.model_validate(response)
    for tokens, text in zip(response["tokens"], texts, strict=True):
        expected = analyze_as_json(text)
        for token in tokens + expected:
            token["alternatives"] = [lemma for lemma, _ in token["alternatives"]]
        confidences = [[token.pop("confidence") for token in some] for some in (tokens, expected)]
        assert tokens == expected
        assert confidences[0] == pytest.approx(confidences[1], abs=1e-4)


def test_a_body_saved_with_a_bom_is_read(server):
    assert fetch_json(server, "/stem", '{"text": "بالمدارس"}\r\n'.encode("utf-8-sig")) == (
        200,
        {"stems": ["مدارس"]},
    )


@pytest.mark.parametrize("padding", [b"", PADDING], ids=["small", "large"])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "Invalid JSON"),
        (b'{"text": "a"', "Invalid JSON"),
        (b"[" * 5000, "Invalid JSON"),
        ('{"text": "كتاب"}'.encode("cp1256"), "not UTF-8"),
        (b'["a"]', "should be an object"),
        (b"{}", "either text"),
        (b'{"text": "a", "texts": []}', "either text"),
        (b'{"texts": ["a", null]}', "texts.1: Input should be a valid string"),
        (b'{"text": "a", "vowel": false}', "vowel: Extra inputs"),
        (b'{"text": "a", "vowels": "no"}', "vowels: Input should be a valid boolean"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_body_gets_its_cause(server, body, padding, cause):
    status, response = fetch_json(server, "/lemmatize", body + padding)
    assert status == 400
    assert cause in response["detail"]


def test_too_large_a_body_gets_413(server):
    declared = server.connect()
    declared.request("POST", "/lemmatize", headers={"Content-Length": str(10**12)})
    sent, chunked = (
        send_request(server, "/stem", body)
        for body in (b" " * 2 * MAX_BODY_BYTES, iter([b" " * MAX_BODY_BYTES] * 2))
    )
    for status, response in map(read_response, [declared, sent, chunked]):
        assert status == 413
        assert f"{MAX_BODY_BYTES:,} bytes" in response["detail"]
    assert fetch_json(server, "/stem", b'{"text": ""}'.ljust(MAX_BODY_BYTES)) == (200, {"stems": []})


def test_simultaneous_requests_each_get_their_own_response(server):
    def is_response_correct(number):
        body = {"texts": [f"{number} المدارس"] * (number % 3), "vowels": number % 2 == 0}
        expected = [madkhal.lemmatize(text, body["vowels"]) for text in body["texts"]]
        return fetch_json(server, "/lemmatize", body) == (200, {"lemmas": expected})

    with ThreadPoolExecutor(32) as pool:
        assert all(pool.map(is_response_correct, range(300)))


def test_a_failure_in_a_shared_batch_is_one_requests_alone(import_library, monkeypatch):
    import_library("fastapi")
    from madkhal.server import batcher

    def compute_responses(lemmatizer, requests):
        return [str(1 // len(request.texts)).encode() for request in requests]

    async def send_both_requests(runner):
        coroutines = (
            runner.process_request("stem", b'{"texts": []}'),
            runner.process_request("stem", b'{"text": ""}'),
        )
        return await asyncio.gather(*coroutines, return_exceptions=True)

    monkeypatch.setattr(batcher, "compute_responses", compute_responses)
    failure, success = asyncio.run(
        send_both_requests(batcher.InProcessBatcher(madkhal.get_default_lemmatizer(), max_tokens=10))
    )
    assert (type(failure), success) == (ZeroDivisionError, b"1")


def test_large_requests_neither_stall_small_ones_nor_accumulate_nor_outlive_a_dead_worker(
    start_server, import_library
):
    from madkhal.server.process_pool import MAX_PENDING_REQUESTS

    large = encode_json({"text": "المدارس"}) + PADDING
    with start_server("--workers", 1) as server:
        assert fetch_json(server, "/stem", large)[0] == 200
        children = import_library("psutil").Process(server.process.pid).children()
        (worker,) = (worker for child in children for worker in child.children())  # of the fork server
        worker.suspend()  # stands for a request that takes as long as you like
        try:
            connections = {
                c.sock: c
                for c in (send_request(server, "/stem", large) for _ in range(MAX_PENDING_REQUESTS + 1))
            }
            (rejected,), _, _ = select.select(connections, [], [], 60)
            status, response = read_response(connections.pop(rejected))
            assert (status, "waiting already" in response["detail"]) == (503, True)
            assert fetch_json(server, "/stem", {"text": "المدارس"}) == (200, {"stems": ["مدارس"]})
            assert fetch_json(server, "/health")[0] == 200
        finally:
            worker.kill()
        assert {read_response(connection)[0] for connection in connections.values()} == {503}
        assert fetch_json(server, "/stem", large) == (200, {"stems": ["مدارس"]})


def test_options_and_a_quiet_stop(start_server, import_library, model_directory, tmp_path):
    psutil = import_library("psutil")
    (tmp_path / "overrides.tsv").write_text("قلم\tيَرَاع\n", "utf-8")
    with start_server(
        "--model", model_directory, "--overrides", tmp_path / "overrides.tsv", "--max-body", 0.02
    ) as server:
        for padding in b"", PADDING:
            body = encode_json({"text": "هذه مدرسة\nقلم"}) + padding
            assert fetch_json(server, "/lemmatize", body) == (200, {"lemmas": ["ذَا", "دَرْس", "يَرَاع"]})
        assert fetch_json(server, "/lemmatize", PADDING * 2)[0] == 413
        abandoned = server.connect()
        abandoned.request("POST", "/stem", b"{", {"Content-Length": "100"})
        abandoned.close()
        assert fetch_json(server, "/health")[1]["method"] == "hmm"
        process = psutil.Process(server.process.pid)
        assert {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"} == {"127.0.0.1"}
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=60)[1] == ""  # which ends when the workers have gone too


def test_a_port_in_use_is_named(import_library, capsys):
    import_library("uvicorn")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"cannot listen on 127.0.0.1:{port}" in capsys.readouterr().err


def test_openapi_describes_each_route_with_an_example_that_works(server):
    paths = fetch_json(server, "/openapi.json")[1]["paths"]
    assert set(paths) == {"/lemmatize", "/stem", "/analyze", "/terms", "/health"}
    assert fetch_json(server, "/health")[1]["status"] == "ok"
    for path in set(paths) - {"/health"}:
        operation = paths[path]["post"]
        assert set(operation["responses"]) == {"200", "400", "408", "413", "503"}
        (example,) = operation["requestBody"]["content"]["application/json"]["schema"]["examples"]
        assert fetch_json(server, path, example)[0] == 200


def test_the_docs(server, find_program, root):
    find_program("curl")
    examples = re.findall(r"^\$ (curl .*)\n(.*)", (root / "docs" / "server.md").read_text("utf-8"), re.M)
    assert examples
    for command, printed in examples:
        command = command.replace("http://127.0.0.1:8000", f"--noproxy 127.0.0.1 {server.url}")
        assert subprocess.check_output(command, shell=True, encoding="utf-8") == printed


@pytest.mark.parametrize("padding", [b"", PADDING], ids=["small", "large"])
def test_half_an_emoji_is_processed_as_in_the_library(server, padding):
    text = "المدارس \ud83d"
    body = json.dumps({"text": text}).encode() + padding
    assert fetch_json(server, "/lemmatize", body) == (200, {"lemmas": madkhal.lemmatize(text)})
    assert fetch_json(server, "/analyze", body)[1]["tokens"][1]["text"] == "\ud83d"


def test_the_token_limit_and_the_upload_timeout(start_server):
    with start_server("--max-tokens", 100, "--upload-timeout", 0.5) as server:
        for padding in b"", PADDING:
            assert fetch_json(server, "/analyze", encode_json({"text": "كتاب " * 100}) + padding)[0] == 200
            for body in {"text": "!" * 101}, {"texts": [""] * 101}:
                status, response = fetch_json(server, "/analyze", encode_json(body) + padding)
                assert (status, "over 100 tokens" in response["detail"]) == (413, True)
        stalled = server.connect()
        stalled.request("POST", "/stem", b"{", {"Content-Length": "100"})
        with closing(stalled):
            response = stalled.getresponse()
            assert (response.status, response.will_close) == (408, True)


def test_workers_use_the_model_that_the_server_started_with(start_server, model_directory):
    with start_server("--model", model_directory) as server:
        shutil.rmtree(model_directory)
        for padding in b"", PADDING:
            body = encode_json({"text": "هذه مدرسة"}) + padding
            assert fetch_json(server, "/lemmatize", body) == (200, {"lemmas": ["ذَا", "دَرْس"]})


def test_a_disconnect_cancels_a_large_request(import_library, monkeypatch):
    import_library("fastapi")
    from madkhal.server.app import create_app
    from madkhal.server.process_pool import ProcessPoolRunner

    async def send_and_disconnect():
        is_started = asyncio.Event()
        is_cancelled = asyncio.Event()
        messages = [{"type": "http.request", "body": b'{"text": ""}' + PADDING}]

        async def block_until_cancelled(*_):
            is_started.set()
            try:
                await asyncio.Future()
            finally:
                is_cancelled.set()

        async def receive_message():
            if messages:
                return messages.pop()
            await is_started.wait()
            return {"type": "http.disconnect"}

        monkeypatch.setattr(ProcessPoolRunner, "process_request", block_until_cancelled)
        scope = {"type": "http", "method": "POST", "path": "/stem", "headers": [], "query_string": b""}
        async with asyncio.timeout(60):
            await create_app()(scope, receive_message, asyncio.Queue().put)
            return await is_cancelled.wait()

    assert asyncio.run(send_and_disconnect())
