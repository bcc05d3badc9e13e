"""Imports, trains, exports and serves with an installed `normapp`, in an empty folder."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

NORMAPP = sys.argv[1]
WORDS = {"isch": "ist", "nöd": "nicht", "guet": "gut", "hüt": "heute", "mer": "wir", "au": "auch"}
fetch = build_opener(ProxyHandler({})).open


def normapp(*arguments):
    return subprocess.run([NORMAPP, *arguments], check=True, stdout=subprocess.PIPE).stdout.decode()


def work_on_a_corpus():
    rows = [f"{source}\t{target}\n" for source, target in WORDS.items()]
    gold = "".join(f"{a}{b}\n" for a in rows for b in rows)
    Path("gold.tsv").write_text(gold, "utf-8")
    normapp("import", "gold.tsv", "--corpus", "trial", "--language", "de", "--split", "train")
    print(normapp("train", "--corpus", "trial"))
    assert list(Path("data/files/models").glob("*/*.safetensors")), "No network was stored."
    assert normapp("export", "--corpus", "trial", "--format", "tsv").split() == gold.split()
    assert "<reg" in normapp("export", "--corpus", "trial", "--format", "tei")
    normapp("check")


def serve_a_page():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    with subprocess.Popen(
        [NORMAPP, "serve", "--port", str(port)], stdout=subprocess.PIPE
    ) as server:
        try:
            link = next(line for line in server.stdout if b"one-time link" in line).split()[-1]
            assets = re.findall(r'"(/static/[^"]+)"', fetch(link.decode()).read().decode())
            assert {".css", ".js"} <= {Path(asset).suffix for asset in assets}
            assert all(fetch(site + asset).read() for asset in assets)
            deadline = time.monotonic() + 120
            while json.load(fetch(f"{site}/health/"))["status"] != "ok":
                assert time.monotonic() < deadline, "A worker or the scheduler did not start."
                time.sleep(0.2)
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ |= {"NORMAPP_HOME": f"{folder}/data", "NORMAPP_SWEEP_SECONDS": "1"}
    # A user's own file of this name must not be mistaken for the package.
    Path("engine.py").write_text("raise SystemExit('engine.py was imported')")
    work_on_a_corpus()
    serve_a_page()
