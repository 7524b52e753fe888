"""Telegram's exports and public pages. The samples are model-written."""

import json

import pytest


def chat(*texts, kind="public_channel", **fields):
    messages = [{"id": number, "type": "message", "text": text, **fields} for number, text in enumerate(texts)]
    return {"name": "پیک", "type": kind, "id": 7, "messages": messages}


def texts(result):
    return [record["text"] for record in result.records]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("is_account", [False, True])
def test_a_post_has_its_id_date_outlet_and_title(pipe, indent, is_account):
    post = [
        {"type": "bold", "text": "برف"},
        "\n\nراه ",
        {"type": "text_link", "text": "بسته", "href": "x"},
        " شد.\n\n#هوا\n🆔 @peyk",
    ]
    messages = [
        {"id": 1, "type": "service", "text": ""},
        {"id": 2, "type": "message", "photo": "a.jpg", "text": ""},
        {"id": 3, "type": "message", "date": "2027-01-02T11:00:00", "date_unixtime": "1798884000", "text": post},
    ]
    channel = {"name": "پیک", "type": "public_channel", "id": 7, "messages": messages}
    export = {"about": "Here is the data you requested.", "chats": {"list": [channel]}} if is_account else channel
    assert pipe(json.dumps(export, indent=indent), "read").record == {
        "id": "7/3",
        "date": "2027-01-02T10:00:00+00:00",
        "outlet": "پیک",
        "title": "برف",
        "text": "راه بسته شد.",
    }


@pytest.mark.parametrize("indent", [None, 1])
def test_only_the_channels_of_an_account_are_read(persum, indent):
    kinds = ("personal_chat", "saved_messages", "private_group", "private_supergroup", "bot_chat", "a_new_kind")
    private = [chat("رمز", kind=kind) for kind in kinds]
    account = {
        "chats": {"list": [*private, chat("برف")]},
        "left_chats": {"list": [*private, chat("راه", kind="private_channel")]},
    }
    assert texts(persum("read", stdin=json.dumps(account, indent=indent))) == ["برف", "راه"]
    result = persum("read", stdin=json.dumps({"chats": {"list": private}}, indent=indent), status=1)
    assert (result.text, "no channel" in result.errors) == ("", True)


@pytest.mark.parametrize(
    ("post", "text"),
    [
        ("پل باز شد.\n\n@peyk | example.news/a1\n#پل #شهر_رشت", "پل باز شد."),
        ("#فوری\n#زلزله_تهران_را_لرزاند\n@peyk", "فوری\nزلزله تهران را لرزاند"),
        ("خبر امروز رسید.\n#سد_لار_پر_شد\n#آب", "خبر امروز رسید.\nسد لار پر شد"),
        ("استان‌های تعطیل:\n#تهران\n#قم\n\n@peyk", "استان‌های تعطیل:\nتهران\nقم"),
        ("نشانی تازه:\nexample.ir", "نشانی تازه:\nexample.ir"),
        ([{"type": "strikethrough", "text": "۱۲"}, "۳ نفر آمدند."], "۳ نفر آمدند."),
    ],
)
def test_tags_go_unless_they_are_what_a_post_says(pipe, post, text):
    assert pipe(json.dumps(chat(post)), "read").record["text"] == text


def test_a_rich_message(pipe):
    words = {
        "type": "concat",
        "text": ["سد ", {"type": "url", "text": {"type": "plain", "text": "پر"}, "url": "x"}, " شد."],
    }
    items = [{"blocks": [{"type": "paragraph", "text": item}]} for item in ("یک.", "دو.")]
    blocks = [{"type": "heading", "text": "آب"}, {"type": "paragraph", "text": words}, {"type": "list", "items": items}]
    record = pipe(json.dumps(chat("", rich_message={"rtl": True, "blocks": blocks})), "read").record
    assert (record["title"], record["text"]) == ("آب", "سد پر شد.\nیک.\nدو.")


def test_an_older_versions_escapes(pipe):
    export = json.dumps(chat("a\fb \\x41"), indent=1).replace("\\f", "\\x0C")
    assert pipe(export, "read").record["text"] == "a\fb \\x41"


def exported_page(*posts):
    message = (
        '<div class="message default" id="message{}"><div class="body"><div class="date details"'
        ' title="02.01.2027 11:00:00 UTC+03:30">11:00</div><div class="text">{}</div></div></div>'
    )
    history = "".join(message.format(number, post) for number, post in enumerate(posts))
    return (
        '<!DOCTYPE html><title>Exported Data</title><div class="page_wrap"><div class="page_header"><div class="text">\nپیک\n</div>'
        f'</div><div class="page_body"><div class="history">{history}</div></div></div>'
    )


def test_the_html_export_is_read_post_by_post(pipe):
    first, second = pipe(exported_page("برف<br><br><s>۱۲</s>۳ راه بسته شد.<br><a>@peyk</a>", "پل"), "read").records
    assert first == {
        "id": "پیک/0",
        "date": "2027-01-02T11:00:00+03:30",
        "outlet": "پیک",
        "title": "برف",
        "text": "۳ راه بسته شد.",
    }
    assert second["text"] == "پل"


def test_a_channels_public_page_is_read_post_by_post(pipe):
    post = (
        '<div class="tgme_widget_message" data-post="peyk/{}"><div class="tgme_widget_message_text js-message_reply_text">نه</div>'
        '<div class="tgme_widget_message_text">برف</div><time datetime="2027-01-02T10:00:00+00:00"></time></div>'
    )
    records = pipe(f"<html>{post.format(1)}{post.format(2)}", "read").records
    assert [(record["url"], record["text"]) for record in records] == [
        (f"https://t.me/peyk/{n}", "برف") for n in (1, 2)
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"result.json": json.dumps(chat("یک", "دو", "ده"), indent=1)},
        {f"messages{number}.html": exported_page(text) for number, text in (("", "یک"), (2, "دو"), (10, "ده"))},
    ],
    ids=["json", "html"],
)
def test_what_was_sent_in_an_exports_chats_is_not_read(persum, tmp_path, files):
    for name, content in (files | {"files/lab.txt": "رمز", "photos/a.jpg": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    result = persum("read", tmp_path)
    assert (texts(result), result.errors) == (["یک", "دو", "ده"], "")


def test_an_accounts_html_export_is_refused(persum, tmp_path):
    (tmp_path / "chats").mkdir()
    (tmp_path / "chats" / "messages.html").write_text(exported_page("رمز"), "utf-8")
    (tmp_path / "export_results.html").write_text(exported_page().replace("history", "personal_info"), "utf-8")
    result = persum("read", tmp_path, status=1)
    assert (result.text, "export it as JSON" in result.errors) == ("", True)


@pytest.mark.parametrize("opening", ["وزیر:", "وزیر: آب هست"])
def test_a_speaker_is_no_title_and_a_title_has_no_emoji(pipe, opening):
    spoken, titled = pipe(
        json.dumps(chat(f"{opening}\n\n🔹 برق هست.", "🔴 برف آمد\n\n🔹 راه بسته شد.")), "read"
    ).records
    assert ("title" in spoken, titled["title"]) == (False, "برف آمد")
