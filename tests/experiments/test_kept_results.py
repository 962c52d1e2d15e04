"""A kept result lasts until a file that it could have read changes, whoever did the reading."""

import contextlib
import hashlib
import itertools
import json
import os
import pickle
import shutil
import sqlite3
import tempfile
from pathlib import Path

import h5py
import pyarrow
import pyarrow.parquet
import pytest
from pypdf import PdfWriter
from support import command, eventually, make_book, page, write

from pacgeo import experiment
from pacgeo.check import report
from pacgeo.check.checker import Checker
from pacgeo.check.settings import Settings
from pacgeo.experiments import digests
from pacgeo.experiments.digests import Digests
from pacgeo.experiments.fingerprint import CurrentState
from pacgeo.experiments.installed import Installed
from pacgeo.experiments.products import is_export
from pacgeo.experiments.survey import BookFolder, Coverage

HEADER = """
import os, subprocess, sys, uuid
from pacgeo import experiment

def shell(line):
    return int(subprocess.check_output(line, shell=True) or 0)

def late(_):
    import helper
    return helper.N
"""


class Book:
    """It moves before each build, so that the shared pool has no answers for it."""

    def __init__(self, folder, pool):
        self.root, self._pool = folder / "0", pool
        self._places = (folder / str(number) for number in itertools.count(1))

    def define(self, **bodies):
        """Each body is an experiment's, or a pair of its options and that."""
        module = HEADER
        for name, body in bodies.items():
            options, body = body if isinstance(body, tuple) else ("keep=True", body)
            module += f"@experiment({options})\ndef {name}():\n    {body}\n"
        self.write({"lab.py": module})

    def write(self, files):
        write(self.root, files)

    def checker(self):
        self.root = self.root.rename(next(self._places))
        return Checker(Settings(self.root, page_folders=[self.root / "docs"]), self._pool)

    def verdict(self, **values):
        ties = " ".join(f"[{value}](={name}())" for name, value in values.items())
        self.write({"docs/index.md": page(ties, "from lab import *")})
        return self.checker().check([self.root / "docs/index.md"])[0]

    def kept(self, **values):
        """Check that the experiments give these values, and name those that were not run."""
        verdict = self.verdict(**values)
        assert [finding.message for finding in verdict.findings] == []
        return {name for each in verdict.evaluations.values() for name in each.kept}


@pytest.fixture
def book(tmp_path, pool):
    return Book(tmp_path, pool)


def save_everywhere(root, n):
    (root / "data/parts").mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pyarrow.table({"n": [n]}), root / "data/parts/0.parquet")
    with h5py.File(root / "data/set1.h5", "w") as file:
        file["n"] = n
    with contextlib.closing(sqlite3.connect(root / "data/n.db")) as database:
        database.execute(f"pragma user_version = {n}")


def test_what_c_libraries_read(book):
    readers = {
        "parquet": "import pyarrow.parquet as q; return q.read_table('data/parts')['n'][0].as_py()",
        "hdf": "import h5py; return int(h5py.File(os.path.join('data', f'set{1}.h5'))['n'][()])",
        "sql": "import sqlite3; db = sqlite3.connect('file:data/n.db?mode=ro', uri=True); "
        "return db.execute('pragma user_version').fetchone()[0]",
    }
    book.define(**readers)
    save_everywhere(book.root, 1)
    assert book.kept(**dict.fromkeys(readers, 1)) == set()
    assert book.kept(**dict.fromkeys(readers, 1)) == set(readers)
    save_everywhere(book.root, 2)
    assert book.kept(**dict.fromkeys(readers, 2)) == set()


@pytest.mark.skipif(not os.path.isdir("/dev/shm"), reason="only Linux has that folder")
def test_data_in_shared_memory_counts_and_a_librarys_scratch_there_does_not(book):
    scratch = "import joblib, numpy, tempfile; big = [joblib.delayed(numpy.max)(numpy.ones(10**6))]"
    scratch += "; joblib.Parallel(2, temp_folder=tempfile.gettempdir())(big)"
    scratch += "; return int(joblib.Parallel(2)(big)[0])"
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        data = write(Path(folder), {"n": "1"}) / "n"
        book.define(reading=f"return int(open({str(data)!r}).read())", mapping=scratch)
        assert book.kept(reading=1, mapping=1) == set()
        data.write_text("2")
        assert book.kept(reading=2, mapping=1) == {"mapping"}


def test_python_files_count_if_it_started_a_process(book):
    pool = "import multiprocessing as m\n    with m.get_context({!r}).Pool(1) as pool: "
    starters = {
        "forked": pool.format("fork") + "return pool.apply(late, [0])",
        "spawned": pool.format("spawn") + "return pool.apply(late, [0])",
        "jobs": "import joblib; return joblib.Parallel(2)([joblib.delayed(late)(0)])[0]",
        "script": "return shell(sys.executable + ' -Bc \"import helper; print(helper.N)\"')",
    }
    book.define(alone="return 7", **starters)
    book.write({"helper.py": "N = 1"})
    assert book.kept(alone=7, **dict.fromkeys(starters, 1)) == set()
    assert book.kept(alone=7, **dict.fromkeys(starters, 1)) == {"alone", *starters}
    book.write({"helper.py": "N = 22"})
    assert book.kept(alone=7, **dict.fromkeys(starters, 22)) == {"alone"}


def test_the_store_serves_a_fresh_clone_and_an_older_store_is_a_miss(book, tmp_path):
    book.define(f="return shell('cat data/*')")
    book.write({"data/a": "1"})
    assert book.kept(f=1) == set()
    book.root = shutil.copytree(book.root, tmp_path / "clone", copy_function=shutil.copyfile)
    assert book.kept(f=1) == {"f"}

    body = pickle.dumps((["3.11"], {}, pickle.dumps(5)))
    (entry,) = book.root.glob(".pacgeo/*.result")
    entry.write_bytes(hashlib.sha256(body).hexdigest().encode() + b"\n" + body)
    book.write({".pacgeo/digests.json": "[1", ".pacgeo/a.wrote": "3"})
    assert book.kept(f=1) == set()


def test_outputs_disturb_no_experiment_until_someone_edits_one(book):
    book.define(
        a="open('a.log', 'w').write(str(uuid.uuid4())); return 1",
        b="return subprocess.call(['sh', '-c', 'echo $$ > $0', 'b.log'])",
        c=("keep=False", "open('c.log', 'w').write(str(uuid.uuid4())); return 3"),
    )
    assert book.kept(a=1, b=0, c=3) == set()
    assert book.kept(c=3, b=0, a=1) == {"a", "b"}
    book.write({"data": ""})
    assert book.kept(a=1, b=0, c=3) == set()
    (book.root / "a.log").unlink()
    assert book.kept(a=1, b=0, c=3) == {"a", "b"}
    book.write({"c.log": "now the author's data"})
    assert book.kept(a=1) == set()


def test_a_folder_that_it_makes_disturbs_nothing_until_someone_adds_to_it(book):
    book.define(
        making="os.path.exists('a') or os.mkdir('a'); open('a/log', 'w').close(); return 1",
        nesting="os.makedirs('../b/c', exist_ok=True); open('../b/c/log', 'w').close(); return 2",
        seeking="return int(os.path.exists('../d'))",
        listing="os.path.exists('../e') or os.mkdir('../e'); return len(os.listdir('../e'))",
        looking_first="from glob import glob; n = len(glob('../g/*'))\n"
        "    os.makedirs('../g', exist_ok=True); return n",
        preparing=("keep=False", "os.mkdir('../h')"),
        calling="os.path.exists('../h') or preparing(); return len(os.listdir('../h'))",
        tidying="os.makedirs('../f', exist_ok=True)\n"
        "    return len(os.listdir('../f')) or os.rmdir('../f') or 0",
    )
    outputs = {"making": 1, "nesting": 2}
    others = ["seeking", "listing", "looking_first", "calling", "tidying"]
    assert book.kept(**outputs, **dict.fromkeys(others, 0)) == set()
    assert book.kept(**outputs, **dict.fromkeys(others, 0)) == {*outputs, *others}
    book.write({f"../{folder}/data": "" for folder in "defgh"})
    assert book.kept(**outputs, **dict.fromkeys(others, 1)) == set(outputs)


def test_a_result_is_not_kept_if_data_arrives_in_a_folder_that_it_made(book):
    arrival = "n = len(os.listdir('../d')); shell('echo > ../d/a'); return n"
    book.define(f=f"os.makedirs('../d', exist_ok=True); {arrival}")
    assert book.kept(f=1) == set()  # the page runs again, since its data changed under it


def test_an_unseen_output_settles_if_it_is_the_same_every_time(book):
    book.define(f="return shell('echo 1 > out')")
    assert [book.kept(f=0) for _ in range(3)] == [set(), set(), {"f"}]


@pytest.mark.parametrize(
    "meanwhile",
    [
        "cat data/*; echo 2 > data/a",
        "cat data/*; echo 2 > data/b",
        "cat data/*; rm data/a",
        "echo 2 > data/a; echo 1; echo 1 > data/a",
    ],
)
def test_a_result_is_not_kept_if_data_changes_under_it(book, meanwhile):
    book.define(f=f"return shell('if mkdir .once; then {meanwhile}; else echo 5; fi')")
    book.write({"data/a": "1\n"})
    assert book.kept(f=1) == set()
    assert book.kept(f=5) == set()


def test_inputs_replace_the_book_and_pass_to_a_caller(book, tmp_path):
    book.define(
        inner=("keep=True, inputs=['../raw', '*.n']", "return shell('cat ../raw/* *.n')"),
        outer=("keep=True, inputs=[]", "return inner()"),
        loose=("keep=False", "return shell('cat other')"),
        over_loose=("keep=True, inputs=[]", "return loose()"),
    )
    book.write({"../raw/a": "1", "a.n": "2", "other": "3"})
    assert book.kept(outer=12, over_loose=3) == set()
    book.write({"other": "4", "helper.py": ""})
    assert book.kept(outer=12, over_loose=4) == {"outer"}
    book.write({"../raw/b": "5"})
    assert book.kept(outer=152) == set()
    book.write({"b.n": "6"})
    assert book.kept(inner=1526) == set()
    book.kept(outer=1526)  # which runs, on the kept result of `inner`
    book.write({"b.n": "7"})
    assert book.kept(outer=1527) == set()

    shutil.rmtree(tmp_path / "raw")
    (finding,) = book.verdict(outer=1526).findings
    assert "the input '../raw' of inner matches nothing" in finding.message


def test_a_preview_follows_inputs_and_stores_nothing_that_rests_on_an_old_answer(book):
    book.define(
        listed=("keep=True, inputs=['data']", "return shell('cat data/*')"),
        loose=("keep=False", "return shell('cat other')"),
        outer="return loose()",
    )
    pages = {
        "docs/a.md": page("[1](=listed()) [3](=loose())", "from lab import *"),
        "docs/b.md": page("[3](=outer())", "from lab import *"),
    }
    book.write({"data/a": "1", "other": "3", **pages})
    checker = book.checker()
    first, second = (book.root / name for name in pages)
    assert report.findings_of(checker.check([first])) == []
    assert checker.outdated([first]) == []
    book.write({"data/b": "2", "other": "4"})
    assert [finding.text for finding in checker.check([first])[0].findings] == ["1"]
    checker.check([second])
    assert book.kept(outer=4) == set()


@pytest.mark.parametrize("inputs", ["data", Path("data"), 3, [3], [b"data"], [""], [["data"]]])
def test_bad_inputs_are_refused(inputs):
    with pytest.raises((TypeError, ValueError), match="inputs must"):
        experiment(keep=True, inputs=inputs)


def test_the_commands_spare_their_own_products_and_name_what_differed(tmp_path):
    lab = f"{HEADER}@experiment(keep=True)\ndef f(): os.listdir(); return shell('cat notes/*')"
    calling = page("# A", "import lab; lab.f()")
    files = {"lab.py": lab, "notes/n.md": "1", "text/index.md": calling, "story/a.md": "# B"}
    make_book(tmp_path, files, more="docs_dir: text\nsite_dir: public")

    def said(line):
        result = command(f"pacgeo {line}", tmp_path)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout + result.stderr

    assert "f(): running\n" in said("build")
    write(tmp_path, {"text/index.md": calling.replace("A", "C"), "story/a.md": "# D"})
    assert "1 kept result" in said("export book.epub")
    cell = {"cell_type": "code", "source": "import lab; lab.f()"}
    write(tmp_path, {"text/index.md": "# C", "text/n.ipynb": json.dumps({"cells": [cell]})})
    write(tmp_path, {"notes/z.md": "2"})  # after book.epub in order
    assert "f(): running again, since notes/z.md is new" in said("check")


def test_which_files_are_the_books(tmp_path):
    counted = ["README.md", "data/n.ipynb", "docs/n.csv", "lab.py", "site/n.csv"]
    spared = [
        *("mkdocs.yml", "docs/a.md", "docs/a.ipynb", ".git/a", "data/.a", "__pycache__/a.pyc"),
        *(
            "env/pyvenv.cfg",
            "conda/conda-meta/a",
            "out/sitemap.xml.gz",
            "out/assets/pacgeo/book.js",
        ),
    ]
    root = write(tmp_path / "book", dict.fromkeys([*counted, *spared], ""))
    (root / "linked").symlink_to(write(tmp_path / "disk", {"a": ""}))
    (root / "linked/back").symlink_to(root)
    (root / "loop").symlink_to("loop")
    (root / "dangling").symlink_to("nowhere")
    os.mkfifo(root / "pipe")
    folder = BookFolder(root, [str(root / "docs")])
    assert set(folder.survey(Coverage(None)).stamps) == {*counted, "linked/a"}
    listed = folder.survey(Coverage(("data", "docs/*.md", "*/sitemap.xml.gz")))
    assert set(listed.stamps) == {"data/.a", "data/n.ipynb", "docs/a.md"}


def test_the_first_difference_is_named(tmp_path):
    root = write(tmp_path, {"a": "1", "b": "2"})
    present = CurrentState(BookFolder(root), Digests(root / ".pacgeo"))
    then, _ = present.after_run(None, [present.survey(Coverage(None))])

    def differences(inputs=None):
        return list(present.differences(then, inputs, [present.survey(Coverage(None))]))

    assert differences() == []
    assert differences(("a",)) == ["its inputs are listed differently"]
    write(root, {"a": "3"})
    (root / "b").rename(root / "c")
    assert differences() == ["a changed", "b is gone", "c is new"]


def test_only_our_own_pdf_is_an_export(tmp_path):
    for creator in ("pacgeo", "TeX"):
        writer = PdfWriter()
        writer.add_metadata({"/Creator": creator})
        writer.write(tmp_path / f"{creator}.pdf")
    write(tmp_path, {"damaged.epub": "PK"})
    assert [path.name for path in tmp_path.iterdir() if is_export(str(path))] == ["pacgeo.pdf"]


@pytest.mark.parametrize(
    ("settled_after", "trusts_ctime", "reads"), [(-1, True, 1), (10**12, True, 2), (-1, False, 2)]
)
def test_a_file_is_read_again_unless_its_stamp_can_be_trusted(
    tmp_path, monkeypatch, settled_after, trusts_ctime, reads
):
    read, file_digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *a: read.append(a) or file_digest(*a))
    monkeypatch.setattr(digests, "SETTLED_AFTER_NS", settled_after)
    monkeypatch.setattr(digests, "TRUSTS_CTIME", trusts_ctime)
    file = write(tmp_path, {"big": "1"}) / "big"
    first = Digests(tmp_path)
    digest = first.of(file)
    first.save()
    assert (Digests(tmp_path).of(file), len(read)) == (digest, reads)

    before = file.stat()

    def edited_in_a_later_tick():
        file.write_text("2")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        return file.stat().st_ctime_ns != before.st_ctime_ns

    eventually(edited_in_a_later_tick)
    assert Digests(tmp_path).of(file) != digest


def test_a_package_counts_by_its_contents_and_not_by_its_place(tmp_path, monkeypatch):
    source = write(tmp_path / "source", {"lib.py": "N = 1"})
    origin = json.dumps({"url": source.as_uri(), "dir_info": {"editable": True}})
    monkeypatch.setattr("sys.path", [str(tmp_path)])

    def installed(code, place):
        files = {
            "METADATA": "Name: lib\nVersion: 1",
            "entry_points.txt": "[console_scripts]\nlib = lib:main",
            "direct_url.json": origin,
            "RECORD": f"lib.py,{code},1\n../bin/lib,{place},1\nlib-1.dist-info/INSTALLER,{place},1",
        }
        write(tmp_path / "lib-1.dist-info", files)
        return Installed()

    first = installed("a", "here")
    assert installed("a", "there").contents == first.contents
    assert installed("b", "here").contents != first.contents
    sources = first.sources(Digests(tmp_path), but="book")
    write(source, {"lib.py": "N = 2"})
    assert first.sources(Digests(tmp_path), but="book") != sources


def test_a_result_depends_on_the_variables_that_it_read_and_keeps_only_digests(tmp_path):
    module = f"{HEADER}@experiment(keep=True)\ndef f(): return len(os.getenv('MODE', ''))"
    make_book(tmp_path, {"lab.py": module, "docs/index.md": page("[6](=f())", "from lab import f")})

    def run(**environment):
        result = command("pacgeo check", tmp_path, **environment)
        return result.returncode, result.stderr.partition("\n")[0]

    assert run(MODE="secret") == (0, "f(): running")
    assert not any(b"secret" in each.read_bytes() for each in tmp_path.glob(".pacgeo/*"))
    assert run(MODE="secret", OTHER="1") == (0, "")
    assert run() == (1, "f(): running again, since the environment variable MODE changed")
