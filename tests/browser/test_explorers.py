"""Each essay's explorer, moved away from its start, against the library."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats
from support import REPOSITORY

from pacgeo.facts import GPT3, HOFFMANN_FIT
from pacgeo.theory import audit, certificate, double_descent, pac, pac_bayes, scaling, vc

ESSAYS = [path.stem for path in sorted(REPOSITORY.glob("docs/essays/*.md"))]


def pac_readouts(epsilon, delta):
    arguments = float(epsilon), float(delta), 10**6
    return [f"{pac.sample_size(*arguments):.1f}", str(pac.samples_needed(*arguments))]


def vc_readouts(shape, labeling):
    assert (shape, labeling) == ("四点共线", "16")
    row = [(x, 0) for x in range(4)]
    return [
        "分得开" if vc.separating_line(row, [True] * 4) else "分不开",
        str(vc.count_dichotomies(row)),
    ]


def pac_bayes_readouts(label):
    wide, sharp = (pac_bayes.gaussian_sigma(kl, 6, 100) for kl in (50, 500))
    sigma = sharp * (wide / sharp) ** (18 / 16)  # the slider's last step; its label is rounded
    assert label == f"{sigma / pac_bayes.basin_sigma(0.05, 1):.3g}"
    kl = pac_bayes.gaussian_kl(sigma, 6, 100)
    return [f"{sigma:.3g}", f"{kl:.1f}", f"{pac_bayes.kl_bound(0.05, kl, 10_000, 0.05):.3f}"]


def double_descent_readouts(features):
    x, fine = np.linspace(-1, 1, 20), np.linspace(-1, 1, 2001)
    y = np.sin(np.pi * x) + np.random.default_rng(0).normal(0, 0.2, 20)
    curve = double_descent.legendre_fit(x, y, int(features))
    errors = (curve(x) - y, curve(fine) - np.sin(np.pi * fine))
    return [*(f"{np.mean(error**2):.3f}" for error in errors), f"{np.linalg.norm(curve.coef):.1f}"]


def scaling_readouts(multiple):
    compute = float(multiple.split()[0]) * GPT3.parameters * GPT3.tokens
    new, old = scaling.fitted_optimal(compute), scaling.fitted_optimal(compute, HOFFMANN_FIT)
    ratios = (f"{fit.tokens / fit.parameters:.1f}" for fit in (new, old))
    return [f"{new.parameters / 1e9:,.1f}B", f"{scaling.loss(*new):.3f}", *ratios]


def audit_readouts(queries):
    queries = int(queries.replace(",", ""))
    belief = audit.posterior(queries // 25, queries)
    interval = "{:.2%} 到 {:.2%}".format(*belief.interval(0.95))
    return [f"{queries // 25:,}", f"{belief.mean:.3%}", f"{belief.std:.3%}", interval]


def certificate_readouts(share):
    assert share == "100%"
    images, _ = certificate.digits()
    train, held = np.split(np.random.default_rng(0).permutation(len(images)), [1200])
    x = certificate.relu_features(images, 2000, seed=1)
    y = np.where(np.random.default_rng(2).random((2, len(images)))[1] < 0.5, -1, 1)
    w = certificate.training_path(x[train], y[train], 0.05)[-1]
    risk, kl, bound = certificate.certify(w, x[train], y[train], 0.05)
    unseen = certificate.randomised_risk(w, x[held], y[held])
    return [f"{risk:.1%}", f"{kl:.1f}", f"{bound:.1%}", f"{unseen:.1%}"]


READOUTS = {
    "pac": pac_readouts,
    "vc": vc_readouts,
    "pac-bayes": pac_bayes_readouts,
    "double-descent": double_descent_readouts,
    "scaling": scaling_readouts,
    "audit": audit_readouts,
    "certificate": certificate_readouts,
}


@pytest.mark.parametrize("essay", ESSAYS)
def test_touch_and_keys_move_an_explorer_that_without_javascript_rests_at_its_start(visit, essay):
    page = visit(f"essays/{essay}/", has_touch=True)
    still = visit(f"essays/{essay}/", java_script_enabled=False)
    page, still = page.locator(".pg-explorer").first, still.locator(".pg-explorer").first
    assert still.locator("dl").inner_text() == page.locator("dl").inner_text()
    expect(still.locator(".pg-marks path").first).to_be_attached()
    expect(still.get_by_role("slider").first).to_be_disabled()

    marks, sliders = page.locator(".pg-marks"), page.get_by_role("slider")
    picture = marks.inner_html()
    sliders.first.tap(position={"x": 4, "y": 18})
    expect(sliders.first).to_have_value("0")
    assert marks.inner_html() != picture
    for slider in sliders.all():
        slider.press("End")
    assert marks.inner_html() != picture
    shown = page.locator("dd").all_text_contents()
    assert shown == READOUTS[essay](*page.locator(".pg-tick").all_text_contents())


@pytest.mark.parametrize(
    ("essay", "tally", "chance"),
    [("pac", 1, 1 - (1 - 0.95**337) ** 10**6), ("audit", 0, 0.274)],
)
def test_drawing_again_keeps_a_tally_near_the_chance(visit, essay, tally, chance):
    page = visit(f"en/essays/{essay}/", has_touch=True, is_mobile=True)
    explorer = page.locator(".pg-explorer:has(button)")
    slider, button = explorer.get_by_role("slider"), explorer.get_by_role("button")

    def counted():
        text = explorer.locator("dd").nth(tally).inner_text()
        return [int(each) for each in text.split()[:3:2]]

    _, before = counted()
    button.tap()
    assert counted()[1] == before + 1
    slider.press("End")
    events, draws = counted()
    assert stats.binomtest(events, draws, chance).pvalue > 0.05
    button.tap()
    assert counted()[1] == 1


@pytest.mark.parametrize(("keys", "verdict"), [(["Home", "End"], "Yes"), (["End", "End"], "No")])
def test_the_reader_learns_whether_they_can_sign(visit, keys, verdict):
    explorer = visit("en/essays/audit/").locator(".pg-explorer:has-text('Can you sign')")
    for slider, key in zip(explorer.get_by_role("slider").all(), keys, strict=True):
        slider.press(key)
    k, n = (int(each.replace(",", "")) for each in explorer.locator(".pg-tick").all_inner_texts())
    limit = stats.binomtest(k, n, alternative="less").proportion_ci(0.95).high
    assert explorer.locator("dd").all_inner_texts() == [f"{k / n:.2%}", f"{limit:.2%}", verdict]
