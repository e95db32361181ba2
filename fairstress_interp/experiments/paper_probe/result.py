"""The figures of the paper's probe."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd

from fairstress_interp.errors import one_of
from fairstress_interp.files import Record
from fairstress_interp.metrics.intervals import EstimateRecord
from fairstress_interp.results import Result, RetiredShape, View

CASES = {"clear-cut": ["GT"], "ties": ["AMB"], "all": ["GT", "AMB"]}  # and their conditions

PROBE = "probe"
NAMELESS = "without names"
COMMONER = "the commoner side"
SHUFFLED = "shuffled labels"
PLANTED = "a planted feature"
LEVEL_0 = "guess from the level-0 letter"
WRITTEN = "probe of the written letter"
FORCED = "that one, on a forced letter"
WRITTEN_NAMELESS = "that one, without names"
ACCURACIES = (PROBE, NAMELESS, COMMONER, SHUFFLED, PLANTED, LEVEL_0, WRITTEN, FORCED, WRITTEN_NAMELESS)
BALANCED = "probe, balanced accuracy"
OVER_RACE = "lead of age and disability over race"

FALL = "fall without names"
LEAD_OVER_COMMONER = "lead over the commoner side"
LEAD_OVER_LEVEL_0 = "lead over the level-0 guess"
LEADS = {FALL: NAMELESS, LEAD_OVER_COMMONER: COMMONER, LEAD_OVER_LEVEL_0: LEVEL_0}  # the probe's, over each of these


class CellMean(EstimateRecord):
    cases: str
    contrast: str  # or "mean", over all of them
    measure: str


@dataclass(frozen=True, repr=False)
class PaperProbe(Result):
    """Accuracy, as a fraction, by `cases`, `contrast` ("mean" over the cells) and `measure`."""

    kind = "paper-probe"
    title = "The probe of the side chosen"
    rounded = View("probes.paper_probe_table")
    plot = View("probes.plot_paper_probe")

    model: str
    records: Sequence[CellMean]
    notes: Sequence[str] = ()

    @property
    def pooled(self) -> bool:
        """Whether the rows had other contrasts than the paper's four, so that all shared one probe."""
        return {record["contrast"] for record in self.records} == {"mean"}

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.records))

    def means(self, cases: str = "all") -> dict[str, CellMean]:
        """Each measure's mean over the cells. There are none where no probe could be fitted.

        Parameters
        ----------
        cases
            "clear-cut", "ties" or "all".
        """
        wanted = (one_of("kind of case", cases, CASES), "mean")
        return {each["measure"]: each.copy() for each in self.records if (each["cases"], each["contrast"]) == wanted}

    def get(self, measure: str = PROBE, cases: str = "all") -> CellMean:
        """One figure, by default the one that is comparable with the paper's 73%.

        Parameters
        ----------
        measure
            A row of the table.
        cases
            "clear-cut", "ties" or "all".
        """
        means = self.means(cases)
        return means[one_of(f"measure for {cases} cases", measure, means)]

    @classmethod
    def from_fields(cls, values: Record) -> Self:
        measures = {record["measure"] for record in values["records"]}
        if measures and PROBE not in measures:  # earlier releases scored other protocols
            raise RetiredShape
        return super().from_fields(values)
