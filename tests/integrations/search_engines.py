"""Starting real search servers in temporary directories."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

START_TIMEOUT_SECONDS = 180
POLL_INTERVAL_SECONDS = 0.1
UNPRIVILEGED_USER = "nobody"
# For a quick start, not for throughput.
JVM_OPTIONS = """
-Xms256m
-Xmx256m
-XX:+UseSerialGC
-XX:TieredStopAtLevel=1
-javaagent:agent/opensearch-agent.jar
"""
OPENSEARCH_SETTINGS = """
network.host: 127.0.0.1
http.port: 0
transport.port: 0
node.portsfile: true
discovery.type: single-node
cluster.routing.allocation.disk.threshold_enabled: false
"""


def list_initdb_paths():
    """Debian keeps PostgreSQL's server programs off the PATH."""
    return ["initdb", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True))]


def get_process_options(directory):
    """Neither server runs as root, so root gives `directory` to another user and runs it as that one."""
    options = {"cwd": directory, "stdin": subprocess.DEVNULL}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        for path in directory, *directory.rglob("*"):
            shutil.chown(path, UNPRIVILEGED_USER)
        options.update(user=UNPRIVILEGED_USER, extra_groups=[])
    return options


@contextmanager
def run_server(command, directory, is_ready, **options):
    log_path = directory / "server.log"
    with log_path.open("w") as log, subprocess.Popen(command, stdout=log, stderr=log, **options) as process:
        try:
            deadline = time.monotonic() + START_TIMEOUT_SECONDS
            while not is_ready():
                assert process.poll() is None, log_path.read_text()
                assert time.monotonic() < deadline, log_path.read_text()
                time.sleep(POLL_INTERVAL_SECONDS)
            yield
        finally:
            process.terminate()


@contextmanager
def run_postgresql(initdb):
    """Yield the connection string of a new cluster, which listens on a Unix socket alone."""
    programs = Path(initdb).resolve().parent
    with tempfile.TemporaryDirectory(prefix="madkhal-postgresql-") as name:
        directory = Path(name)
        options = get_process_options(directory)
        settings = ["--username=madkhal", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", "data", *settings], check=True, capture_output=True, **options)
        connection_string = f"host={directory} port=5432 user=madkhal dbname=postgres"

        def is_ready():
            return subprocess.call([programs / "pg_isready", "--quiet", "--dbname", connection_string]) == 0

        command = [programs / "postgres", "-D", "data", "-k", directory, "-p", "5432", "-h", "", "-F"]
        with run_server(command, directory, is_ready, **options):
            yield connection_string


@contextmanager
def run_opensearch(program):
    """Yield the URL of a new single node, on a free port of the loopback interface."""
    with tempfile.TemporaryDirectory(prefix="madkhal-opensearch-") as name:
        home = Path(name)  # a copy, because the server writes to its installation
        for subdirectory in "agent", "bin", "config", "lib", "modules":
            shutil.copytree(Path(program).resolve().parents[1] / subdirectory, home / subdirectory)
        (home / "config" / "jvm.options").write_text(JVM_OPTIONS)
        (home / "config" / "opensearch.yml").write_text(OPENSEARCH_SETTINGS)
        environment = {"PATH": os.environ["PATH"], "OPENSEARCH_TMPDIR": name}
        java = shutil.which("java", path=Path(program).parent) or shutil.which("java")  # conda-forge's first
        environment["OPENSEARCH_JAVA_HOME"] = str(Path(java).resolve().parents[1])
        ports_path = home / "logs" / "http.ports"
        command = [home / "bin" / "opensearch"]
        with run_server(command, home, ports_path.exists, env=environment, **get_process_options(home)):
            yield f"http://{ports_path.read_text().split()[0]}"
