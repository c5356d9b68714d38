from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thermoscape.core.data.intervals import UNDATED, Interval, Timeline, between, infer_intervals, matching

DAYS = st.dates(date(1900, 1, 1), date(2100, 1, 1))
INTERVALS = st.builds(Interval.days, st.dates(date(2019, 10, 1), date(2020, 5, 1)), st.integers(1, 70))


def days_of(interval):
    return {interval.start + timedelta(day) for day in range(interval.length.days)}


@given(INTERVALS, INTERVALS)
def test_overlap_counts_the_shared_days(first, second):
    assert first.overlap(second) == second.overlap(first) == timedelta(len(days_of(first) & days_of(second)))
    assert first.overlap(UNDATED) == first.length


@given(DAYS, st.integers(1, 12))
def test_a_normal_meets_its_month_in_any_year(day, month):
    normal = Interval.months(1991, month, normal=True)
    assert bool(Interval.days(day).overlap(normal)) == (day.month == month)


def test_composites_are_weighted_by_their_days_in_the_month():
    composites = [Interval.days(date(2020, 12, 26) + timedelta(16 * step), 16) for step in range(4)]
    assert matching(Interval.months(2021, 1), composites) == pytest.approx(
        {0: 10 / 31, 1: 16 / 31, 2: 5 / 31}
    )
    assert matching(Interval.months(2021, 3), composites) == {}


@pytest.mark.parametrize(
    ("stamps", "composites", "length"),
    [
        (["2021-01-01", "2021-02-01", "2021-07-01"], False, timedelta(31)),
        (["2021-01-15", "2021-02-15", "2021-03-15"], False, timedelta(31)),
        (["2021-01-01", "2022-01-01"], False, timedelta(365)),
        (["2021-01-01", "2021-01-09", "2021-01-17"], False, timedelta(1)),
        (["2021-01-01", "2021-01-09", "2021-01-25"], True, timedelta(8)),
        (["2021-01-01T00:00", "2021-01-01T03:00"], False, timedelta(hours=3)),
        (["2021-01-01"], True, timedelta(1)),
    ],
)
def test_the_step_gives_the_length(stamps, composites, length):
    starts = [datetime.fromisoformat(stamp) for stamp in stamps]
    assert infer_intervals(starts, composites=composites)[starts[0]].length == length


def test_both_ends_of_a_range_are_included():
    months = [Interval.months(2020, month) for month in range(1, 7)]
    assert between(months, date(2020, 2, 1), date(2020, 4, 1)) == tuple(months[1:4])


@given(INTERVALS | st.just(UNDATED), st.lists(INTERVALS | st.just(UNDATED), max_size=12), st.integers(1, 12))
def test_a_timeline_matches_as_a_full_search_does(wanted, available, month):
    available = [Interval.months(1991, month, normal=True), *available]
    assert Timeline(available).matching(wanted) == matching(wanted, available)
