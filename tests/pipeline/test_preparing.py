POST = "🔴 برق امشب قطع نمی‌شود\n🔹 مصرف از دیروز کمتر است\n✅ @channel"


def test_a_post_is_split_without_its_bullets_and_signature(pipe):
    sentences = pipe({"text": POST}, "split").record["sentences"]
    assert [sentence["text"] for sentence in sentences] == ["برق امشب قطع نمی‌شود", "مصرف از دیروز کمتر است"]


def test_a_post_of_nothing_but_a_signature_keeps_a_sentence(pipe):
    assert len(pipe({"text": "✅ @channel"}, "split").record["sentences"]) == 1
