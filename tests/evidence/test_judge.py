from samehand.evidence.calibration import example_calibration
from samehand.evidence.compare import compare
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.ink.reading import read_page
from samehand.simulation.synthetic import synthetic_scan


def test_a_row_of_the_judge_is_what_compare_says():
    calibration = example_calibration()
    questioned, *known = (read_page(synthetic_scan(*each, 150)).ink for each in [(1, 0), (1, 1), (2, 2)])
    lineup = line_up([describe_known([ink], calibration) for ink in known])
    verdicts = judge(describe_questioned([questioned], calibration), lineup, calibration)
    assert [verdicts.row(n).decision for n in range(2)] == ["same", "different"]
    assert verdicts.finding(1) == compare([questioned], known[1:], calibration=calibration)
