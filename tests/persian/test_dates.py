import os
from datetime import UTC, datetime, timedelta

import pytest

from persum_tools.persian.dates import in_jalali, parse_date, tehran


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
        "2027-01-02 10:00:00 UTC",
        "2027/01/02 10:00 +0000",
        "Sat, 02 Jan 2027 10:00:00 -0000",
        "Sat, 02 Jan 27 05:00:00 EST",
        "Sat Jan 02 2027 13:30:00 GMT+0330 (Iran Standard Time)",
        "Sat Jan 02 10:00:00 +0000 2027",
        "1405-10-12T10:00:00z",
        "20270102T100000Z",
        "202701021330",
        "2027-01-02 T 06:30:00.0000000 -03:30",
        "2027-01-02 11:00 Europe/Berlin",
        "January 2nd, 2027 at 1:30 p.m.",
        "تاریخ انتشار: ۱۲ دی ۱۴۰۵ ساعت ۱:۳۰ بعد از ظهر",
        "۱۳:۳۰ - ۱۲ دی ۱۴۰۵ - 02 January 2027",
        "1405/10/12-13:30",
        "شنبه، ۱۲ دی ۱۴۰۵ / ۱۳:۳۰",
        1798884000,
        1798884000000000000,
        1798884000000,
    ],
)
def test_one_moment_in_many_spellings(written):
    assert parse_date(written) == datetime(2027, 1, 2, 13, 30, tzinfo=tehran())


@pytest.mark.parametrize(
    "written",
    [
        "01/02/2024",
        "1405/13/01",
        "دیروز",
        "2027-01-02 10:00 XYZ",
        "۱۲ دی ۱۴۰۵ عصر",
        "1405/10/12 تا 1405/10/14",
        "۲ ژانویه ۱۴۰۵",
        "",
        "9" * 30,
        ["x"],
    ],
)
def test_ambiguous_and_impossible_dates(written):
    assert parse_date(written) is None


@pytest.mark.parametrize(
    ("words", "hour"), [("۸ عصر", 20), ("۱۱ شب", 23), ("۱۲ شب", 0), ("۱۲ ظهر", 12), ("۲ بامداد", 2)]
)
def test_parts_of_the_day(words, hour):
    assert parse_date(f"۱۲ دی ۱۴۰۵ ساعت {words}").hour == hour


def test_tehran_had_summer_time_until_2022():
    assert [parse_date(f"{year}/04/11").utcoffset().seconds / 3600 for year in (1400, 1402)] == [4.5, 3.5]


def test_display():
    assert in_jalali(datetime(2027, 1, 1, 21, 0, tzinfo=UTC)) == "۱۲ دی ۱۴۰۵، ساعت ۰:۳۰"


def test_since(persum, tmp_path):
    now = datetime.now(tehran())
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
