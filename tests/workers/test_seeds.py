import pytest
from support import command, notebook_of, page, write

DRAWS = """
import random, numpy as np
from model import trial
draws = [random.random(), np.random.rand(), *(np.random.default_rng().random() for _ in "ab")]
print(*draws, trial(1), trial(2))
"""
MODEL = """
import numpy as np
from pacgeo import experiment
@experiment
def trial(number): return np.random.default_rng().random()
"""


@pytest.mark.parametrize("name", ["a.md", "a.ipynb"])
def test_unseeded_draws_differ_from_each_other_and_repeat_on_every_run(check_file, tmp_path, name):
    text = page("Text.", DRAWS)
    runs = []
    for comment in ("", "# so that the experiments run again"):
        write(tmp_path, {"model.py": MODEL + comment})
        saved = (notebook_of(text) if name.endswith("ipynb") else text).encode()
        runs.append(check_file(saved, name=name).outputs[0])
    assert runs[0] == runs[1]
    assert len(set(runs[0].split("0.")[1:])) == 6


def test_a_library_that_draws_as_it_loads_shifts_no_page(tmp_path):
    code = "import random, scipy.stats, numpy as np\n"
    code += "x = np.random.default_rng().random() + random.random()"
    write(tmp_path, dict.fromkeys(["a.md", "b.md"], page("[?](=x)", code)))
    alone, together = (command(f"pacgeo check {paths}", tmp_path).stdout for paths in ("a.md", "."))
    assert alone.splitlines()[0] == together.splitlines()[0]
