import re

from games.soft_poker.rules.scoring import reckon, total
from tests.docs.pages import ROOT, prose

EXAMPLE = r"^\| (\w[♠♥♦♣]) \| (\w[♠♥♦♣]) \| (\w[♠♥♦♣]) \| (.*) \| (.*) \|$"
NOTATION = str.maketrans("♠♥♦♣−", "SHDC-", " ")


def test_the_worked_sums_of_soft_poker_are_those_of_the_rules():
    examples = re.findall(EXAMPLE, prose(ROOT / "docs/rules.md"), re.MULTILINE)
    assert examples
    for example in examples:
        *cards, terms, result = (cell.translate(NOTATION) for cell in example)
        amounts = [amount for line in reckon(*cards) for amount in line.amounts]
        assert [int(term) for term in re.findall(r"-?\d+", terms)] == amounts, example
        assert int(result) == total(*cards), example
