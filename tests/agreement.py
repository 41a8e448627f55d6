"""Checks that the solver tests share."""

from fractions import Fraction

import pytest

from tabletop_odds import solve


def close(value):
    return None if value is None else pytest.approx(float(value), rel=1e-12, abs=1e-12)


def assert_figures(rules, expected):
    """Fractions equal the expected values, and floats are within 1e-12 of them."""
    exact, floats = solve(rules, exact=True).figures, solve(rules).figures
    assert {name: exact[name] for name in expected} == expected
    assert {name: floats[name] for name in expected} == {k: close(v) for k, v in expected.items()}


def assert_known(rules, **known):
    """Text with a slash is an exact fraction; a decimal holds to its last digit."""
    for name, text in known.items():
        if "." not in text:
            assert_figures(rules, {name: Fraction(text)})
            continue
        half_digit = 0.51 * 10 ** -len(text.partition(".")[2])
        for exact in (False, True):
            assert float(solve(rules, exact).figures[name]) == pytest.approx(
                float(text), abs=half_digit
            )


def as_dict(table, value="chance"):
    keys = table.drop(columns=value).itertuples(index=False, name=None)
    return {key: chance for key, chance in zip(keys, table[value], strict=True) if chance}


def assert_table(rules, name, expected):
    expected = {key: chance for key, chance in expected.items() if chance}
    assert as_dict(solve(rules, exact=True).tables[name]) == expected
    assert as_dict(solve(rules).tables[name]) == {
        key: close(value) for key, value in expected.items()
    }
