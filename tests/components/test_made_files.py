"""Exports are made once, for all the workers of a server."""

import errno
import gzip
import os
import threading
import time
from dataclasses import replace

import pytest

from components.framework.parameters import BadValue
from components.jobs.scheduler import in_background, report_progress
from components.server.made_files import MadeFiles
from components.server.workers import FILES, Unfinished, Worker


@pytest.fixture
def workers(tmp_path, monkeypatch):
    """Two that share a folder, as forks do."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    one, other = MadeFiles(Worker(0)), MadeFiles(Worker(0))
    other.folder = one.folder
    return one, other


def read(files, key, make=None, limit=FILES, gzipped=False):
    size, pieces = files.read(key, make, limit, gzipped=gzipped)
    content = b"".join(pieces)
    assert len(content) == size
    return content


def test_a_second_worker_follows_the_first_and_gets_its_file(workers):
    (one, other), release, calls = workers, threading.Event(), []
    content, impatient = os.urandom(300_000), replace(FILES, seconds=0.02)

    def make():
        report_progress(0.75)
        calls.append(in_background(release.wait, 30))
        return content

    for files in workers:
        for _ in range(500):
            with pytest.raises(Unfinished) as unfinished:
                read(files, "key", make, impatient)
            if unfinished.value.fraction_done:
                break
        assert unfinished.value.fraction_done == 0.75
    release.set()
    assert gzip.decompress(read(other, "key", make, gzipped=True)) == content
    assert (read(one, "key", make), calls) == (content, [True])


def test_a_refusal_is_shared_and_a_fault_is_not(workers):
    def refuse():
        raise BadValue("It would have 21 MB – too many.")

    for files, make in zip(workers, (refuse, None), strict=True):
        with pytest.raises(BadValue, match="21 MB – too many"):
            read(files, "large", make)
    with pytest.raises(ZeroDivisionError):
        read(workers[0], "key", lambda: 1 / 0)
    assert read(workers[1], "key", lambda: b"mended") == b"mended"


def test_the_least_recently_used_go_but_not_from_under_a_reply(workers, monkeypatch):
    monkeypatch.setattr("components.server.made_files.MOST_BYTES", 3_000_000)
    files, content = workers[0], os.urandom(400_000)
    _, slow_reply = files.read("first", lambda: content, FILES, gzipped=False)
    read(files, "popular", lambda: content)
    for key in range(5):
        time.sleep(0.02)  # files' times are that coarse
        assert read(files, "popular") == read(files, key, lambda: content)
    assert sum(path.stat().st_size for path in files.folder.iterdir()) <= 3_000_000
    assert read(files, "first", lambda: b"anew") == b"anew" and b"".join(slow_reply) == content


def test_the_folder_is_private_and_a_killed_servers_goes_a_day_later(workers, tmp_path):
    killed, running, new = (MadeFiles(Worker(0)) for _ in range(3))
    (unrelated := tmp_path / "ensemble-lab-exports-week9").mkdir()
    for files in (killed, running):
        read(files, "key", lambda: b"file")
    for folder in (killed.folder, unrelated):
        os.utime(folder, (0, time.time() - 25 * 3600))
    read(new, "key", lambda: b"file")
    assert {*tmp_path.iterdir()} == {running.folder, new.folder, unrelated}
    assert new.folder.stat().st_mode & 0o077 == 0
    assert read(killed, "key", lambda: b"anew") == b"anew"  # in case it was only idle


@pytest.mark.parametrize("failing", ["shutil.copyfileobj", "os.mkdir", "tempfile.gettempdir"])
def test_a_full_or_read_only_disk_still_gives_the_file(tmp_path, monkeypatch, caplog, failing):
    def fail(*_):
        raise OSError(errno.ENOENT, "The disk refuses")

    def make():
        calls.append(in_background(bool))
        return b"file"

    def refuse():
        raise BadValue(in_background(str, "Too large."))

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(failing, fail)
    if failing == "tempfile.gettempdir":
        monkeypatch.setattr("os.mkdir", fail)
    files, calls = MadeFiles(Worker(0)), []
    assert (read(files, "key", make), len(calls)) == (b"file", 1)
    assert gzip.decompress(read(files, "key", make, gzipped=True)) == b"file"
    with pytest.raises(BadValue, match="Too large"):
        read(files, "large", refuse)
    assert "The disk refuses" in caplog.text and not any(tmp_path.glob("*/*"))


@pytest.mark.parametrize("kind", ["link", "another user's"])
def test_a_folder_that_someone_else_made_is_neither_read_nor_written(workers, monkeypatch, kind):
    files = workers[0]
    read(files, "key", lambda: b"planted")
    before = {*files.folder.iterdir()}
    if kind == "link":
        files.folder.symlink_to(files.folder.rename(files.folder.with_name("theirs")))
    else:
        monkeypatch.setattr("os.geteuid", lambda: files.folder.stat().st_uid + 1)
    assert read(files, "key", lambda: b"ours") == read(files, "new", lambda: b"ours") == b"ours"
    assert {*files.folder.iterdir()} == before
