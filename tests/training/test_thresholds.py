import numpy as np
import pytest

from snifftest_training.thresholds import choose_thresholds

SUSPICION, CLASSES = np.tile(np.linspace(0, 1, 101), 2), np.repeat([0, 1], 101)
RATES = {"false_alarms": 0.05, "wrongly_cleared": 0.1}


def test_thresholds_keep_to_the_rates():
    assert choose_thresholds(SUSPICION, CLASSES, **RATES) == pytest.approx({"reliable": 0.1, "flagged": 0.95})


def test_rows_without_weight_do_not_count():
    assert choose_thresholds(SUSPICION, CLASSES, (SUSPICION < 0.8) * 1.0, **RATES)["flagged"] < 0.8


@pytest.mark.parametrize("classes", [[0, 1], [0, 2], [0, 0], [1, 1]])
def test_easy_or_one_sided_rows_leave_a_band_unsure(classes):
    thresholds = choose_thresholds(np.array([0.01, 0.99]), np.array(classes), **RATES)
    assert thresholds == {"reliable": 0.4, "flagged": 0.6}
