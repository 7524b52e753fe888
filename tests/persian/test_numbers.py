import random
from decimal import Decimal

import pytest

from persum_tools.persian.numbers import find_numbers, numbers_among

CASES = {
    "۱۲ و ١٢ و 12 نفر": "12 12 12",
    "۱۲٬۰۰۰ یا 1,200,000 یا ۱.۲۰۰.۰۰۰ یا ۳،۵۰۰": "12000 1200000 1200000 3500",
    "۲٫۵ درصد، ۲/۵ درصد، 2.50 درصد": "2.5 2.5|5.2 2.5",
    "1,250.75 دلار": "1250.75",
    "۱۲/۵۰۰": "12500|12.5|500.12",
    "۱۳۹۸/۰۵/۳۰ ساعت ۱۰:۳۰": "1398 5 30 10 30",
    "بيست و يك نفر": "21",
    "صد و بیست‌وپنج نفر و بیست‌و‌دو خودرو": "125 22",
    "۲ میلیون و ۵۰۰ هزار، ۲.۵ میلیون، دو و نیم میلیون، دو میلیون و نیم، ۲ و نیم میلیون": "2500000 " * 5,
    "هزار و ۲۰۰ میلیارد، ۱۵۴۲ هزار میلیارد": "1200000000000 1542000000000000",
    "۶۷۴ میلیارد و ۳۰۰ میلیون": "674300000000",
    "نیم میلیون، یکهزار، سه صد، ۵میلیونی، دوساله": "500000 1000 300 5000000 2",
    "بین ۲ هزار و ۳ هزار، بین پنج و ده، ۲۰ و ۵": "2000 3000 5 10 20 5",
    "۲ تا ۳ میلیون": "2|2000000 3000000",
    "بیست و پنجمین دوره، روز سوم، سی و یکم": "25 3 31",
    "بیست‌وسومین دوره، سی‌ویکم، بیستوپنجمین، وسیم": "23 31 25",
    "سال ۹۸": "98|1398",
    "صد در صد، ۵ در صد": "100 5",
    "یک مرد سه‌شنبه نه به بی‌بی‌سی گفت که ده‌ها سهم و هزاران سیم در سینه اول دارد": "",
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_numbers_as_news_writes_them(text, expected):
    found = [number.readings for number in find_numbers(text) if number.is_certain]
    assert found == [set(map(Decimal, number.split("|"))) for number in expected.split()]


def spelled(number):
    small = "- یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده شانزده هفده هجده نوزده".split()
    tens = "- - بیست سی چهل پنجاه شصت هفتاد هشتاد نود".split()
    hundreds = "- صد دویست سیصد چهارصد پانصد ششصد هفتصد هشتصد نهصد".split()
    parts = []
    for scale, name in ((10**9, " میلیارد"), (10**6, " میلیون"), (1000, " هزار"), (1, "")):
        count, rest = number // scale % 1000, number // scale % 100
        words = [hundreds[count // 100], *([small[rest]] if rest < 20 else [tens[rest // 10], small[rest % 10]])]
        parts += [" و ".join(word for word in words if word != "-") + name] if count else []
    return " و ".join(parts)


def test_any_number_spelled_out_is_read_back():
    chance = random.Random(0)
    for _ in range(2000):
        number = int("".join(chance.choice("00001123456789") for _ in range(chance.randint(1, 12)))) or 1
        assert [found.readings for found in find_numbers(f"با {spelled(number)} نفر")] == [{number}], spelled(number)


def test_a_number_knows_its_words():
    (number,) = numbers_among("حدود دوهزار و 500 نفر".split())
    assert (number.readings, number.first, number.last) == ({2500}, 1, 3)
