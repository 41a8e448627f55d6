"""The views of the best play. A choice is given by its place among the `appraisals`."""

from solvers.core.cost import OPERATIONS_A_SECOND
from solvers.core.declarations import View
from solvers.core.work import Overrun, Work
from solvers.own.advice import thumb
from solvers.own.advice.appraisal import Appraisal, appraise
from solvers.own.advice.guide import Guide
from solvers.own.advice.habits import Habits, Outcome, habits_of, of_always
from solvers.own.counted import CountedSolution
from solvers.own.decisions import Decisions, choices_met, decisions_at, decisions_of

_BRIEF_SECONDS = 0.06


class Advice(CountedSolution):
    def _decisions(self, choice: int, work: Work) -> Decisions:
        return decisions_at(self.solved, choices_met(self.solved)[choice], work)

    @View()
    def appraisals(self) -> list[Appraisal]:
        """One for each `choose` that ever has two options, in each player's turn."""
        return [appraise(each, self.work) for each in decisions_of(self.solved, self.work)]

    @View()
    def guide(self, choice: int) -> Guide:
        return Guide.of(self._decisions(choice, self.work), self.work)

    @View()
    def habits(self, choice: int) -> Habits:
        return habits_of(self._decisions(choice, self.work), self.work)

    @View()
    def always_if_quick(self, choice: int) -> dict[int, Outcome]:
        """As in `habits`, but empty for a large game, whose verdict should not wait for it."""
        place, work = choices_met(self.solved)[choice], Work(_BRIEF_SECONDS)
        try:
            return of_always(decisions_at(self.solved, place, work), work)
        except Overrun:
            return {}
        finally:
            self.work.spend(min(work.done, _BRIEF_SECONDS * OPERATIONS_A_SECOND))

    @View()
    def rule_of_thumb(self, choice: int) -> thumb.RuleOfThumb:
        return thumb.rule_of_thumb(self._decisions(choice, self.work), self.work)
