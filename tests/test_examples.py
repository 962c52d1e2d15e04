"""What the essays' example modules work out for themselves, reached by another route."""

import importlib

import numpy as np
import pytest
import scipy
from support import REPOSITORY

from pacgeo.theory import scaling


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY)
    return lambda name: importlib.import_module(f"docs.examples.{name}")


def test_the_price_of_the_scaling_gap_buys_it_back(example):
    essay = example("scaling")

    def gap(extra):
        run = scaling.compute_optimal((1 + extra) * essay.budget)
        return scaling.loss(*run, essay.printed) - essay.lowest_loss

    assert scipy.optimize.brentq(gap, 0, 1) == pytest.approx(essay.gap_price, abs=0.005)


def test_the_home_pages_survivors_are_the_lines_that_separate_its_samples(example):
    home = example("home")
    rules = home.rules[:20_000]
    for seen, survivors in zip(home.looks, home.survivors, strict=True):
        heights = rules[:, :2] @ home.samples[:seen].T - rules[:, 2:]
        separating = rules[np.all(heights * np.where(home.labels[:seen], 1, -1) > 0, axis=1)]
        assert len(separating) > 0
        assert np.array_equal(survivors[np.isin(survivors[:, 2], rules[:, 2])], separating)


def test_the_home_picture_draws_each_surviving_line_where_it_lies(example):
    home, draw = example("home"), importlib.import_module("pacgeo.figures.home")
    figure = draw.narrowing(home.samples, home.labels, home.looks, home.survivors, most=16)
    for axes, lines in zip(figure.axes, home.survivors, strict=True):
        strokes = np.vstack([line.get_xydata() for line in axes.lines if line.get_ls() == "-"])
        ends = strokes[np.isfinite(strokes[:, 0])].reshape(16, 2, 2)
        assert np.einsum("lek,lk->el", ends, lines[:16, :2]) - lines[:16, 2] == pytest.approx(0)


def test_the_vc_essays_sample_sizes_are_the_first_that_suffice(example):
    essay = example("vc")
    d, sizes = essay.vc_conics, np.arange(10, 10**5)
    gaps = np.sqrt(2 * d * np.log(np.e * sizes / d) / sizes)
    gaps += np.sqrt(np.log(1 / essay.delta) / 2 / sizes)
    assert essay.samples(d) == sizes[gaps <= essay.target][0]


def test_the_reversed_kl_is_an_integral_under_the_prior(example):
    essay = example("pac_bayes")
    prior, posterior = scipy.stats.norm(), scipy.stats.norm(essay.centre, essay.sigma_wide)
    one_weight = prior.expect(lambda w: prior.logpdf(w) - posterior.logpdf(w))
    assert essay.kl_reversed == pytest.approx(essay.dimension * one_weight)


def test_the_best_of_equal_models_is_as_lucky_as_a_simulation_finds(example):
    essay = example("audit")
    failures = np.random.default_rng(0).binomial(essay.n1, essay.rate, (20_000, essay.candidates))
    assert np.mean(failures.min(axis=1) <= essay.lucky) == pytest.approx(essay.any_lucky, abs=0.01)


def test_gpt3s_two_penalties_are_the_terms_of_its_loss(example):
    essay = example("scaling")
    assert essay.refit.E + essay.model_term + essay.data_term == pytest.approx(essay.gpt3_loss)


def uses(essay):
    """For each formula of an essay, the extreme values at which the page uses its symbols."""
    match essay.__name__.rpartition(".")[2]:
        case "pac":
            yield essay.size, "|H|", [essay.hypotheses, essay.more_hypotheses]
            yield essay.size, r"\varepsilon", [essay.budget_eps, essay.traded_eps]
            yield essay.size, r"\delta", [essay.budget_delta, essay.delta]
            yield essay.survival, "m", [essay.fewer, essay.needed]
            yield essay.survival, "|H|", [essay.hypotheses]
            yield essay.uniform, "t", [essay.margin]
            yield essay.uniform, "m", [essay.needed]
            yield essay.relaxing, "m", [essay.unrelaxed, essay.budget]
        case "vc":
            yield essay.cover, "n", [1, essay.n]
            yield essay.cover, "k", [essay.plane, essay.vc_cubics - 1]
            for formula in (essay.vc_gap, essay.polynomial):
                yield formula, "d", [essay.vc_lines, essay.vc_cubics]
                yield formula, "n", [essay.samples(essay.vc_lines), essay.samples(essay.vc_cubics)]
        case "pac_bayes":
            yield essay.budget, r"\mathrm{KL}(Q\Vert P)", [essay.kl_wide, essay.kl_sharp]
            yield essay.budget, "n", [essay.n, essay.n_sharp]
            yield essay.cloud_divergence, r"\sigma", [essay.sigma_sharp / 2, 1 / essay.sigma_wide]
            yield essay.cloud_divergence, r"\lVert w^*\rVert", [essay.distance / essay.sigma_wide]
            yield essay.basin, "s", [essay.width_sharp, essay.width_wide]
        case "double_descent":
            yield essay.under, "p", [0, essay.fixed_p]
            yield essay.under, "n", [essay.n, essay.ample_n]
            yield essay.over, "p", [essay.fixed_p, essay.features]
            yield essay.over, "n", [essay.n, essay.more_n]
            yield essay.over, "s", [essay.noise**2, essay.loud**2]
        case "scaling":
            yield essay.best_size, "C", [*essay.budgets, essay.budget]
            for fit in (essay.printed, essay.refit):
                for symbol, value in zip(["E", "A", "B", r"\alpha", r"\beta"], fit, strict=True):
                    yield essay.law, symbol, [value]
        case "audit":
            yield essay.width, "k", [0, essay.k3]
            yield essay.width, "n", [0, essay.n3]
            yield essay.at_the_limit, "k", [0, essay.k2]
            yield essay.at_the_limit, "n", [essay.n1, essay.n2]
            yield essay.at_the_limit, r"\delta", [1 - essay.shared_level, 1 - essay.level]
        case "certificate":
            lengths = [np.linalg.norm(each) for each in (essay.w_coins, essay.rote_coins)]
            yield essay.quadratic, r"\lVert w\rVert", lengths
            yield essay.quadratic, "n", [len(essay.second), essay.tenfold * essay.n]
            yield essay.quadratic, r"\delta", [essay.delta / len(essay.stretches), essay.delta]


@pytest.mark.parametrize(
    "name", ["pac", "vc", "pac_bayes", "double_descent", "scaling", "audit", "certificate"]
)
def test_a_formula_is_tried_where_its_essay_uses_it(example, name):
    for formula, symbol, values in uses(example(name)):
        domain = formula.symbols[symbol]
        for value in values:
            inside = domain[0] < value < domain[1] if isinstance(domain, tuple) else value in domain
            assert inside, f"{symbol} = {value} is outside {domain}"
