"""What rolling until success costs, in closed form.

The roll that succeeds costs S. Before it come N that fail, each costing F after morale, and N is
geometric:

    total = F₁ + … + F_N + S        Var(total) = Var(S) + E[N]·Var(F) + Var(N)·E[F]²
"""

from fractions import Fraction

from solvers.retry.rules import Action


def mishap_cost(action: Action) -> Fraction:
    """What the wounds and adventures of one roll cost on average."""
    return sum(_each_mishap(action), Fraction(0))


def expected_rolls(action: Action) -> Fraction | None:
    return 1 / action.success if action.success else None


def expected_cost(action: Action) -> Fraction | None:
    if not action.success:
        return None
    return _mean_roll(action, True) + (1 / action.success - 1) * _mean_roll(action, False)


def sources(action: Action) -> dict[str, Fraction]:
    """The parts of the expected cost, for an action that can succeed."""
    wounds, adventures = _each_mishap(action)
    return {
        "attempts": action.pawns / action.success,
        "wounds": wounds / action.success,
        "adventures": adventures / action.success,
        "morale": (action.success - 1) * action.morale_value / action.success,
    }


def cost_variance(action: Action) -> Fraction | None:
    if not action.success:
        return None
    last, failed = (
        sum(chance * (1 - chance) * cost**2 for chance, cost in action.mishap_dice(succeeds))
        for succeeds in (True, False)
    )
    failures = 1 / action.success - 1
    return last + failures * failed + failures / action.success * _mean_roll(action, False) ** 2


def break_even_success(action: Action) -> Fraction | None:
    spare, failed = action.sure_cost - _mean_roll(action, True), _mean_roll(action, False)
    return failed / (failed + spare) if spare >= 0 else None


def affordable_mishap(action: Action, success: Fraction) -> Fraction:
    """The mishap cost at which rolling, with this success chance, costs as much as paying."""
    return success * action.sure_cost + (1 - success) * action.morale_value - action.pawns


def _each_mishap(action: Action) -> list[Fraction]:
    """What one roll's wound costs on average, and its adventure."""
    dice = zip(action.mishap_dice(True), action.mishap_dice(False), strict=True)
    return [
        (action.success * on_success + (1 - action.success) * on_failure) * cost
        for (on_success, cost), (on_failure, _) in dice
    ]


def _mean_roll(action: Action, succeeds: bool) -> Fraction:
    (wound, wound_cost), (adventure, adventure_cost) = action.mishap_dice(succeeds)
    cost = action.pawns + wound * wound_cost + adventure * adventure_cost
    return cost if succeeds else cost - action.morale_value
