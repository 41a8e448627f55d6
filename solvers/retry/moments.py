"""What rolling until success costs, in closed form.

One attempt costs X, and the number of attempts N is geometric, so with morale m:

    total = X₁ + … + X_N − (N − 1)·m        Var(total) = E[N]·Var(X) + Var(N)·(E[X] − m)²
"""

from fractions import Fraction

from solvers.retry.rules import Action


def mishap_cost(action: Action) -> Fraction:
    """What the wounds and adventures of one roll cost on average."""
    return action.wound * action.wound_cost + action.adventure * action.adventure_cost


def expected_rolls(action: Action) -> Fraction | None:
    return 1 / action.success if action.success else None


def expected_cost(action: Action) -> Fraction | None:
    return sum(sources(action).values(), Fraction(0)) if action.success else None


def sources(action: Action) -> dict[str, Fraction]:
    """The parts of the expected cost, for an action that can succeed."""
    return {
        "attempts": action.pawns / action.success,
        "wounds": action.wound * action.wound_cost / action.success,
        "adventures": action.adventure * action.adventure_cost / action.success,
        "morale": (action.success - 1) * action.morale_value / action.success,
    }


def cost_variance(action: Action) -> Fraction | None:
    if not action.success:
        return None
    one_roll = action.wound * (1 - action.wound) * action.wound_cost**2
    one_roll += action.adventure * (1 - action.adventure) * action.adventure_cost**2
    attempts = (1 - action.success) / action.success**2
    return one_roll / action.success + attempts * _failed_roll(action) ** 2


def break_even_success(action: Action) -> Fraction | None:
    chance = _failed_roll(action) / (action.sure_cost - action.morale_value)
    return chance if chance <= 1 else None


def affordable_mishap(action: Action, success: Fraction) -> Fraction:
    """The mishap cost at which rolling, with this success chance, costs as much as paying."""
    return success * action.sure_cost + (1 - success) * action.morale_value - action.pawns


def _failed_roll(action: Action) -> Fraction:
    return action.pawns + mishap_cost(action) - action.morale_value
