"""The real torchvision, pointed at a server on this machine."""

import hashlib
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import pytest

from softmax_gui.core import UserError
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers import download
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.support.progress import Cancelled
from tests.helpers import few_digits
from tests.idx import idx_files

needs_torchvision = pytest.mark.skipif(not find_spec("torchvision"), reason="an optional extra")

pytestmark = pytest.mark.slow


def read_from(url, checksums, name, *arguments):
    """Runs in the helper process."""
    from torchvision import datasets

    getattr(datasets, name).mirrors = [url]
    getattr(datasets, name).resources = checksums
    return download._read(name, *arguments)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.files[self.path[1:]]
        self.server.requests += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(self.server.spoil(content))

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.spoil, server.requests = bytes, 0
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever).start()

        def offer(dataset):
            server.files = idx_files(dataset)
            sums = [(name, hashlib.md5(body).hexdigest()) for name, body in server.files.items()]
            url = f"http://127.0.0.1:{server.server_port}/"
            monkeypatch.setenv("no_proxy", "127.0.0.1")
            monkeypatch.setattr(download, "_read", partial(read_from, url, sums))
            return server

        yield offer
        server.shutdown()


@needs_torchvision
def test_its_mnist_equals_the_bundled_one_and_is_downloaded_once(serve, mnist, tmp_path):
    server, source = serve(mnist), source_for("torchvision:MNIST", download_folder=str(tmp_path))
    assert load_dataset(source).fingerprint == mnist.fingerprint
    server.requests = 0
    assert load_dataset(source).fingerprint == mnist.fingerprint
    assert server.requests == 0


@needs_torchvision
@pytest.mark.parametrize(
    ("name", "spoil", "first_class"),
    [
        ("FashionMNIST", lambda content: content[: len(content) // 2], "T-shirt/top"),
        ("KMNIST", lambda content: b"<html>Busy</html>".ljust(len(content)), "o"),
    ],
)
def test_a_spoilt_download_names_the_file_and_a_retry_succeeds(
    serve, mnist, tmp_path, name, spoil, first_class
):
    server = serve(few_digits(mnist))
    source = source_for(f"torchvision:{name}", download_folder=str(tmp_path))
    server.spoil = spoil
    with pytest.raises(UserError, match="train-images-idx3-ubyte"):
        load_dataset(source)
    server.spoil = bytes
    assert load_dataset(source).classes[0] == first_class


@needs_torchvision
def test_a_half_unpacked_file_is_downloaded_again(serve, mnist, tmp_path):
    serve(few_digits(mnist))
    source = source_for("torchvision:MNIST", download_folder=str(tmp_path))
    whole = load_dataset(source)
    (tmp_path / "MNIST/raw/t10k-images-idx3-ubyte").write_bytes(b"\0\0\x08")
    assert load_dataset(source).fingerprint == whole.fingerprint


@needs_torchvision
def test_cancelling_a_stalled_download_leaves_nothing_behind(serve, mnist, tmp_path):
    server, released = serve(few_digits(mnist)), threading.Event()
    server.spoil = lambda content: released.wait(60) and content

    def cancel_once_under_way(message, share):
        assert message.startswith("Downloading MNIST")
        if server.requests:
            raise Cancelled

    with pytest.raises(Cancelled):
        load_dataset(
            source_for("torchvision:MNIST", download_folder=str(tmp_path)), cancel_once_under_way
        )
    released.set()
    assert not list(tmp_path.iterdir())


def test_without_the_extra_the_user_is_told_how_to_get_it(monkeypatch):
    monkeypatch.setattr(download, "find_spec", lambda _: None)
    with pytest.raises(UserError, match=r'pip install "\.\[torchvision\]"'):
        load_dataset(source_for("torchvision:KMNIST"))
