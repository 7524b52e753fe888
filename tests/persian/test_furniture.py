import pytest

from persum_tools.persian.furniture import strip_furniture
from tests.persian.shortening.reading import shortest_clear_line


@pytest.mark.parametrize(
    ("text", "news"),
    [
        ("تهران - ایرنا - پل باز شد.", "پل باز شد."),
        ("به گزارش خبرنگار مهر به نقل از بانک مرکزی، تورم کم شد.", "به نقل از بانک مرکزی، تورم کم شد."),
        ("به گزارش بانک مرکزی، تورم کم شد.", "به گزارش بانک مرکزی، تورم کم شد."),
        ("به نقل از شاکی، مدیر پول را برد.", "به نقل از شاکی، مدیر پول را برد."),
        ("به گزارش مهر وزیر به سد کرج رفت، و راه بسته شد.", "وزیر به سد کرج رفت، و راه بسته شد."),
    ],
)
def test_a_text_loses_the_same_bylines_as_its_summary(text, news):
    assert strip_furniture(text) == shortest_clear_line(text) == news


def test_a_dash_after_a_town_is_a_dateline_only_at_the_opening():
    text = "کد خبر: ۱۲\nرشت - برف آمد.\nراه‌ها بسته شد. انتهای پیام/\nرشت - ده درجه\nخبرگزاری فارس: راه باز شد."
    assert strip_furniture(text) == "برف آمد.\nراه‌ها بسته شد.\nرشت - ده درجه\nراه باز شد."
