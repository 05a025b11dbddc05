import os

import pytest

# PyTorch's threads only slow the tests' tiny networks, and would compete with pytest-xdist's workers.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--device", default="cpu", help="where the tests train their networks, such as cuda")


@pytest.fixture(scope="session")
def device(request):
    return request.config.getoption("--device")
