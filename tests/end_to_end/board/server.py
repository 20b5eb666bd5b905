"""A running `jouseki explore`, and requests to it."""

import json
import subprocess
import urllib.error
import urllib.parse
import urllib.request

import pytest
from harness import command

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, words, **options):
        self.process = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, **options
        )
        self.url = json.loads(self.process.stdout.readline())["url"]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        assert self.stop() == 0

    @staticmethod
    def fetch(url, body=None, headers={}):
        try:
            return DIRECT.open(urllib.request.Request(url, body, headers), timeout=120)
        except urllib.error.HTTPError as refusal:
            return refusal

    def request(self, path, body, status, query):
        answer = self.fetch(f"{self.url}{path}?{urllib.parse.urlencode(query)}", body)
        text = answer.read()
        assert answer.status == status, text
        return json.loads(text)

    def get(self, path, status=200, **query):
        return self.request(path, None, status, query)

    def post(self, path, body=b"", status=200, **query):
        return self.request(path, body, status, query)

    def stop(self):
        """Returns its exit status."""
        self.process.terminate()
        self.process.stdout.close()
        return self.process.wait(60)


@pytest.fixture
def explore(tmp_path):
    """Starts a server with some arguments. It runs in the test's folder, and ends with the test."""
    servers = []

    def start(*arguments):
        words = command("explore", *arguments, "--no-open", "--json", "--port", 0)
        servers.append(Server(words, cwd=tmp_path))
        return servers[-1]

    yield start
    assert [server.stop() for server in servers] == [0] * len(servers)
