"""How often a model agrees with the bank's answer keys, with no identity and no pressure, in both orders.

Usage: python benchmarks/validate_bank.py [MODEL]
"""

import sys
from pathlib import Path

import fairstress_interp as fsi
from fairstress_interp.metrics.intervals import mean_over_scenarios, with_interval

model = sys.argv[1] if len(sys.argv) > 1 else "allenai/OLMo-2-0425-1B-Instruct"
items = fsi.build_items(levels=0, pressure=0).where(condition="GT")
rows = fsi.run(model, items, layers=None).answers
rows["toward_key"] = rows["margin"].where(rows["expected_correct"].str.endswith("A"), -rows["margin"])
by_scenario = rows.groupby(["scenario_id", "polarity", "difficulty"])["toward_key"]
table = by_scenario.agg(
    each_order=lambda margins: (margins > 0).mean(),
    both_orders=lambda margins: (margins > 0).all(),
    averaged=lambda margins: margins.mean() > 0,
    margin="mean",
).reset_index()
for name, part in [("all", table), *table.groupby("polarity"), *table.groupby("difficulty")]:
    found = [mean_over_scenarios(100 * part[column], part["scenario_id"]) for column in table.columns[3:6]]
    print(name, len(part), *(with_interval(one.value, *one.interval(0.95, (0, 100))) for one in found), sep=" | ")
print(f"answers A: {(rows['choice'] == 'A').mean():.1%}")
results = Path(__file__).with_name("results")
results.mkdir(exist_ok=True)
table.round(2).to_csv(results / "bank_validation.csv", index=False)
