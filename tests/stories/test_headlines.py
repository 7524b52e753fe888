"""Which title stands over a story. The news is model-written."""

from persum_tools.core.document import Document
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.pipeline.storing import add_sentence
from persum_tools.stories.articles import sentences_by_source
from persum_tools.stories.channels import as_articles
from persum_tools.stories.groups import GroupOptions, merge
from persum_tools.stories.headlines import choose_headline


def headline_of(articles, quoted):
    story = merge("story", as_articles(articles), GroupOptions(stories=True))
    split_if_needed([story])
    for article in quoted:
        add_sentence(story, sentences_by_source(story)[article][0])
    choose_headline(story)
    return story.title


def test_an_opinion_does_not_stand_over_the_news_that_it_reports():
    articles = [
        Document(1, "فریب وعده‌ها را نخورید", "وزیر نیرو گفت: تعرفهٔ برق خانگی از تیر گران می‌شود."),
        Document(2, "تعرفهٔ برق خانگی گران می‌شود", "به گفتهٔ وزیر نیرو تعرفهٔ برق خانگی در تابستان بالا می‌رود."),
    ]
    assert headline_of(articles, quoted=[0]) == articles[1].title


def test_a_title_does_not_bring_a_figure_that_the_lines_lack():
    articles = [
        Document(1, "بازار آرام ماند", "بهای سکه امروز در بازار تهران اندکی پایین آمد."),
        Document(2, "بهای سکه در بازار تهران ۴۰ میلیون شد", "بهای سکه در بازار تهران به ۴۰ میلیون رسید."),
    ]
    assert headline_of(articles, quoted=[0]) == articles[0].title


def test_a_passing_remark_does_not_stand_over_the_statement_that_settles_it():
    texts = [
        "🔴 نمایندهٔ کرج: امیدوارم شایعهٔ سفر وزیر به وین دروغ باشد",
        "🔴 وزیر نفت برای نشست ویژهٔ اوپک به وین دعوت شده است",
        "🔴 سخنگوی وزارت نفت عصر امروز در پاسخ به پرسش خبرنگاران دربارهٔ گمانه‌زنی‌های چند روز گذشته گفت "
        "وزیر نفت برای نشست ویژهٔ اوپک به وین دعوت شده است اما سفر او هنوز قطعی نیست",
    ]
    posts = [Document(number, text=text) for number, text in enumerate(texts)]
    assert headline_of(posts, quoted=[0, 2]) == texts[1][2:]


def test_a_post_on_another_matter_gives_no_headline():
    posts = [Document(1, text="🔴 وزیر نفت امروز وارد وین شد"), Document(2, text="🔴 دیدار وزیر نفت با دبیرکل اوپک")]
    assert headline_of(posts, quoted=[0]) == "وزیر نفت امروز وارد وین شد"
