"""Worker processes and forks. Most tests run a script, because they depend on the state of the process."""

import itertools
import multiprocessing
import os
import subprocess
import sys

import pytest

import madkhal

SENTENCE = "وذهب الطلاب إلى مدارسهم"
TIMEOUT_SECONDS = 300
# It has no `__main__` guard.
PREAMBLE = """
import multiprocessing, os, sys, threading
import madkhal
from madkhal.runtime import batching

batching.TOKEN_BATCH_CHARACTERS = 1  # a batch for each text

def compare_with_workers(text_count):
    lemmatizer = madkhal.Lemmatizer(overrides={"الولد": "BOY"})
    texts = [f"\\ufeff\\ud83d\\ude00 😀 وصل الولد {index}" for index in range(text_count)]
    results = lemmatizer.analyze_many(texts, workers=2)
    first = next(results)
    worker_types = [type(worker).__name__ for worker in multiprocessing.active_children()]
    assert [first, *results] == list(lemmatizer.analyze_many(texts))
    assert not multiprocessing.active_children()
    print(first[-2].lemma, *worker_types, flush=True)
"""
PROCESS_TYPES = {"fork": "ForkProcess", "spawn": "SpawnProcess", "forkserver": "ForkServerProcess"}


@pytest.fixture
def run_script(tmp_path):
    def run(code):
        path = tmp_path / "script.py"
        path.write_text(PREAMBLE + code, "utf-8")
        command = [sys.executable, "-X", "utf8", "-W", "ignore::DeprecationWarning", path]
        process = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS)
        assert (process.returncode, process.stderr) == (0, "")
        return process.stdout.splitlines()

    return run


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_script_without_a_main_guard_runs_once_with_its_start_method(run_script, method):
    lines = run_script(f"""
multiprocessing.set_start_method({method!r})
compare_with_workers(1)
compare_with_workers(30)
""")
    assert lines == ["BOY", f"BOY {PROCESS_TYPES[method]}"]


def test_workers_leave_the_start_method_unset(run_script):
    lines = run_script("""
compare_with_workers(30)
print(multiprocessing.get_start_method(allow_none=True))
""")
    assert lines == [f"BOY {PROCESS_TYPES[multiprocessing.get_all_start_methods()[0]]}", "None"]


def test_a_daemonic_process_does_all_the_work_itself(run_script):
    lines = run_script("""
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.map(compare_with_workers, [1, 30])
""")
    assert lines == ["BOY", "BOY"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform has no fork")
def test_a_child_forked_while_another_thread_lemmatizes_gives_correct_results(run_script):
    lines = run_script(f"""
import itertools, signal

TEXT = "{SENTENCE} وبزرافاتهن"
expected = madkhal.Lemmatizer().analyze(TEXT)
is_working = threading.Event()

def lemmatize_forever():
    for index in itertools.count():
        madkhal.lemmatize(" ".join(f"كتب {{index}}x{{offset}}" for offset in range(2000)))
        is_working.set()

threading.Thread(target=lemmatize_forever, daemon=True).start()
for _ in range(5):
    is_working.clear()
    is_working.wait()
    if os.fork() == 0:
        signal.alarm(60)  # ends the child if it deadlocks
        os._exit(0 if madkhal.analyze(TEXT) == expected else 1)
    print(os.wait()[1], flush=True)
os._exit(0)
""")
    assert lines == ["0"] * 5


def test_workers_keep_the_order_of_many_batches():
    lemmatizer = madkhal.get_default_lemmatizer()
    texts = [f"{SENTENCE} " * 40 + str(index) for index in range(3000)]
    assert list(lemmatizer.lemmatize_many(texts, workers=2)) == list(lemmatizer.lemmatize_many(texts))


def test_results_that_are_in_workers_at_a_bad_text_are_not_lost(monkeypatch):
    monkeypatch.setattr("madkhal.runtime.batching.BATCH_CHARACTERS", 1)
    results = madkhal.get_default_lemmatizer().lemmatize_many([*[SENTENCE] * 20, None], workers=2)
    assert list(itertools.islice(results, 20)) == [madkhal.lemmatize(SENTENCE)] * 20
    with pytest.raises(TypeError, match="text 20"):
        next(results)
