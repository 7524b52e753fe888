import pytest

from persum_tools.persian.apparatus import is_apparatus_heading, is_apparatus_line


@pytest.mark.parametrize("title", ["فهرست مطالب", "۷- منابع و مآخذ", "سپاس‌گزاري", "پیوست آ: کدها", "References"])
def test_headings_of_apparatus(title):
    assert is_apparatus_heading(title)


@pytest.mark.parametrize("title", ["پیوستن ایران به پیمان", "منابع آب", "حمایت مالی دولت از هنر", "فهرست نامزدها"])
def test_headings_of_text(title):
    assert not is_apparatus_heading(title)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("شکل ۲-۱: نمای سامانه.", True),
        ("[3] نام کتاب، ۱۳۹۰.", True),
        ("مقدمه . . . . . . ۱۲", True),
        ("total = count(x);", True),
        ("نام | شمار", True),
        ("برای حمایت مالی به سایت ما مراجعه کنید.", True),
        ("حمایت مالی دولت از سینما بیشتر شد.", False),
        ("جدول ۲ نشان می‌دهد که بارش کم شد.", False),
    ],
)
def test_lines(line, expected):
    assert is_apparatus_line(line) == expected
