import pytest

from tests.support import NEWS

CLEF = """<topics><topic lang="en"><identifier>10.2452/601-AH</identifier><title>Snow</title></topic>
<topic lang="fa"><identifier>10.2452/601-AH</identifier><title>برف</title>
<description>خبرهاي
 برف</description><narrative>هر خبر</narrative></topic></topics>"""
TREC = "<top>\n<num> Number: 601-AH\n<title> برف\n<desc> Description:\nخبرهاي برف\n<narr> Narrative:\nهر خبر\n</top>"
PASOKH = "<topic><num> 601-AH </num><title> برف </title><narr>\nخبرهاي برف\n</narr></topic>"


@pytest.fixture
def qrels(tmp_path):
    (path := tmp_path / "qrels").write_text("601-AH 0 snow-1 1\n601-AH 0 lost 1\n602-AH 0 gone 1\n603-AH 0 metro-1 1\n")
    return path


def test_absent_documents_and_topics_are_named(persum, qrels):
    documents, topics = persum("group", NEWS, "--qrels", qrels).errors.splitlines()
    assert documents.endswith("2 of the 4 relevant documents: lost, gone")
    assert topics.endswith("1 of the 3 topics: 602-AH")


@pytest.mark.parametrize(("content", "encoding"), [(CLEF, "utf-8"), (TREC, "utf-8"), (PASOKH, "cp1256")])
def test_topics_get_their_titles_and_descriptions(persum, qrels, tmp_path, content, encoding):
    (topics := tmp_path / "topics.xml").write_text(content, encoding)
    result = persum("group", NEWS, "--qrels", qrels, "--topics", topics)
    assert (result.records[0]["title"], result.records[0]["description"]) == ("برف", "خبرهاي برف")
    assert result.errors.endswith("lacks 1 of the 2 topics: 603-AH\n")


def test_a_file_without_topics_is_refused(persum, qrels):
    assert "describes no topic" in persum("group", NEWS, "--qrels", qrels, "--topics", qrels, status=2).errors
