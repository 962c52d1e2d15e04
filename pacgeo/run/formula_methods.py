"""How a formula was tried: in terms that a card can put into words, and in symbols for a report."""

from collections.abc import Iterator, Sequence

from pacgeo.formulas import Array, Domain, ForAll, Formula, Function, Numbers, Random
from pacgeo.notation.maths import pairs, terms
from pacgeo.notation.maths.agreement import Trial
from pacgeo.notation.typesetting import mathml
from pacgeo.provenance.values import Method, Sampled

_LISTED = 6  # members of a list that a card spells out


def method(trial: Trial, claim: Formula | ForAll, *, is_one_side: bool, has_a_law: bool) -> Method:
    """A symbol that the formula lacks would only puzzle a reader, so it is left out."""
    sampler = trial.sampler
    used = terms.names(*(term for link in trial.links for term in link.terms))
    used |= sampler.chance.behind(used)
    used |= {name for law in sampler.chance.laws_behind(used) for name in law.reads}
    used |= sampler.within(used)
    domains = dict(zip(sampler.spellings, claim.symbols.values(), strict=False))
    domains |= {name: sizes for name, sizes in sampler.sizes.items() if sampler.random}
    symbols = {name: mathml.as_text(tex) for name, tex in sampler.spellings.items() if name in used}
    sampled = (each for n in domains if n in used for each in _sampled(symbols[n], domains[n]))
    return Method(
        is_a_statement=isinstance(claim, ForAll),
        is_one_side=is_one_side,
        sampled=tuple(sampled),
        supplied=tuple(symbols[n] for n in symbols if n not in domains and n not in sampler.sizes),
        tolerance=max(link.tolerance for link in trial.links),
        has_chance=not used.isdisjoint(sampler.random),
        has_a_printed_law=has_a_law,
    )


def _sampled(symbol: str, domain: Domain) -> Iterator[Sampled]:
    if isinstance(domain, Random):
        yield _law(symbol, domain)
        if domain.size:
            yield Sampled(symbol, "draws", (_parameter(domain.size),))
    elif isinstance(domain, Array):
        yield Sampled(symbol, "vectors" if len(domain.shape) == 1 else "tables")
    elif isinstance(domain, tuple):
        yield Sampled(symbol, "interval", _ends(domain))
    elif isinstance(domain, range) and domain.step == 1 and _has_more_than(_LISTED, domain):
        yield Sampled(symbol, "whole numbers", _ends(domain))
    else:
        yield Sampled(symbol, "members", _members(domain))


def _law(symbol: str, random: Random) -> Sampled:
    if random.is_scipys:
        return Sampled(symbol, "law", (_family(random), *_parameters(random)))
    if random.is_event:
        return Sampled(symbol, "event")
    if random.law is None:
        return Sampled(symbol, "any law", _ends(random.of))
    values = (_parameter(random.law),) if isinstance(random.law, str) else _members(random.law)
    return Sampled(symbol, "weighted draw" if random.parameters else "fair draw", values)


def _family(random: Random) -> str:
    return str(getattr(random.law, "dist", random.law).name)


def _parameters(random: Random) -> list[str]:
    """A frozen law has them itself."""
    given = [*getattr(random.law, "args", ()), *random.parameters]
    named = {**getattr(random.law, "kwds", {}), **random.keywords}
    return [*map(_parameter, given), *(f"{key} = {_parameter(named[key])}" for key in named)]


def _parameter(given: object) -> str:
    return mathml.as_text(given) if isinstance(given, str) else _member(given)


def _ends(domain: Numbers) -> tuple[str, str]:
    ends = (min(domain), max(domain)) if isinstance(domain, list) else (domain[0], domain[-1])
    low, high = (float(end) if isinstance(domain, tuple) else end for end in ends)
    return _member(low), _member(high)


def description(claim: Formula | ForAll, name: str) -> str:
    """Such as `pac.sample_size(ε, δ); ε ∈ (0, 1), δ ∈ (0, 0.5)`, in no language's words."""
    symbols = [mathml.as_text(tex) for tex in claim.symbols]
    kinds = zip(symbols, claim.symbols.values(), strict=True)
    arguments = f"({', '.join(each for each, kind in kinds if not isinstance(kind, Random))})"
    domains = zip(symbols, map(_domain, claim.symbols.values()), strict=True)
    ranges = ", ".join(f"{symbol} ∈ {domain}" for symbol, domain in domains)
    if isinstance(claim, Formula):
        parts = [(name_of(claim.function) or name) + arguments, ranges]
    else:
        parts = [f"∀ {ranges}".strip()]
    for tex, function in claim.where.items():
        if name_of(function):
            parts.append(f"{mathml.as_text(tex)} = {name_of(function)}{arguments}")
    for tex, function in claim.functions.items():
        if name_of(function):
            parts.append(f"{mathml.as_text(tex)} = {name_of(function)}")
    return "; ".join(filter(None, parts))


def name_of(function: Function) -> str:
    """Such as `pac.sample_size`. A lambda has no name: the card's statements show it."""
    function = getattr(function, "func", function)  # of a partial
    name = str(getattr(function, "__name__", "")).replace("<lambda>", "")
    module = str(getattr(function, "__module__", None) or "_").rpartition(".")[2]
    is_worth_naming = not module.startswith("_") and module != "builtins"
    return f"{module}.{name}" if name and is_worth_naming else name


def _domain(domain: Domain) -> str:
    if isinstance(domain, Random):
        if domain.is_scipys:
            law = f"{_family(domain)}({', '.join(_parameters(domain))})"
        else:
            values = _parameter(domain.law) if isinstance(domain.law, str) else None
            law = f"Random {values or _domain(domain.law or domain.of)}"
        return f"{law}^{_parameter(domain.size)}" if domain.size else law
    if isinstance(domain, Array):
        sizes = "×".join(mathml.as_text(str(size)) for size in domain.shape)
        drawn = _domain(domain.of) + (f"^({sizes})" if len(sizes) > 1 else f"^{sizes}")
        return f"{name_of(domain.then) or 'then'}({drawn})" if domain.then else drawn
    if isinstance(domain, tuple):
        return f"({float(domain[0]):g}, {float(domain[1]):g})"
    return "{" + ", ".join(_members(domain)) + "}"


def _members(domain: Sequence[object]) -> tuple[str, ...]:
    if _has_more_than(_LISTED, domain):
        domain = [*domain[:2], "…", domain[-1]]
    return tuple(map(_member, domain))


def _has_more_than(count: int, domain: Sequence[object]) -> bool:
    return bool(domain[count:])  # `len` overflows on a long enough range


def _member(member: object) -> str:
    if isinstance(member, int):
        return pairs.written(member)
    return f"{member:g}" if isinstance(member, float) else str(member)
