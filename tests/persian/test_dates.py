import os
from datetime import UTC, datetime, timedelta

import pytest

from persum_tools.persian.dates import TEHRAN, in_jalali, parse_date


@pytest.mark.parametrize(
    "written",
    [
        "1405/10/12 13:30",
        "۱۴۰۵-۱۰-۱۲ ۱۳:۳۰:۰۰",
        "شنبه ۱۲ دي‌ماه ۱۴۰۵ - ۱۳:۳۰",
        "12/10/1405 13:30",
        "۲ ژانویه ۲۰۲۷، ۱:۳۰ ب.ظ",
        "2027-01-02T10:00:00Z",
        "2027-01-02 13:30",
        "2027/1/2 1:30 PM",
        "Sat, 02 Jan 2027 11:00:00 +0100",
        1798884000,
        1798884000000,
    ],
)
def test_one_moment_in_many_spellings(written):
    assert parse_date(written) == datetime(2027, 1, 2, 13, 30, tzinfo=TEHRAN)


@pytest.mark.parametrize("written", ["01/02/2024", "1405/13/01", "دیروز", "", "9" * 30, ["x"]])
def test_ambiguous_and_impossible_dates(written):
    assert parse_date(written) is None


def test_display():
    assert in_jalali(datetime(2027, 1, 1, 21, 0, tzinfo=UTC)) == "۱۲ دی ۱۴۰۵، ساعت ۰:۳۰"


def test_since(persum, tmp_path):
    now = datetime.now(TEHRAN)
    dates = {
        "new": now - timedelta(hours=23),
        "old": now - timedelta(hours=25),
        "yesterday": (now - timedelta(hours=24)).date(),
    }
    records = [{"id": name, "text": "a", "date": date.isoformat()} for name, date in dates.items()] + [
        {"id": "undated", "text": "a"}
    ]
    assert [record["id"] for record in persum("read", "--since", "24h", stdin=records).records] == [
        "new",
        "yesterday",
        "undated",
    ]
    assert "ambiguous" in persum("read", "--since", "24h", stdin={"text": "a", "date": "01/02/2024"}, status=1).errors
    for name in ("old.txt", "new.txt"):
        (tmp_path / name).write_text("a")
    os.utime(tmp_path / "old.txt", (0, 0))
    assert persum("read", "--since", "1400/01/01", tmp_path).record["id"].endswith("new.txt")
