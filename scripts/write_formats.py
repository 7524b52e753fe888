"""Write one sentence in each format that samples/ lacks, for try_commands.sh. It needs only what PerSum needs.

usage: write_formats.py FOLDER
"""

import json
import sys
import zipfile
from pathlib import Path

from arro3.core import Array, DataType, Table
from arro3.io import write_ipc_stream

TEXT = "بارش برف جاده را بست و مدرسه ها تعطيل شد."
ARCHIVES = {
    "book.epub": {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": '<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="a"/></spine></package>',
        "a.xhtml": f"<html><body><p>{TEXT}</p></body></html>",
    },
    "letter.docx": {
        "word/document.xml": '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
        f"<w:body><w:p><w:r><w:t>{TEXT}</w:t></w:r></w:p></w:body></w:document>",
    },
    "sheet.ods": {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": '<table:table table:name="1">'
        + "".join(
            f'<table:table-row><table:table-cell office:value-type="string"><text:p>{cell}</text:p>'
            "</table:table-cell></table:table-row>"
            for cell in ("text", TEXT)
        )
        + "</table:table>",
    },
}


def main(folder: Path) -> None:
    folder.mkdir()
    for name, parts in ARCHIVES.items():
        with zipfile.ZipFile(folder / name, "w") as archive:
            for part, content in parts.items():
                archive.writestr(part, content)
    export = {
        "id": 1,
        "name": "news",
        "type": "public_channel",
        "messages": [{"id": 1, "type": "message", "text": TEXT}],
    }
    (folder / "telegram.json").write_text(json.dumps(export, indent=1))
    (folder / "windows.csv").write_text(f"text\n{TEXT}\n", "cp1256")
    write_ipc_stream(Table.from_pydict({"text": Array([TEXT], DataType.string())}), folder / "rows.arrow")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
