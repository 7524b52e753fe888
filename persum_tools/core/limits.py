"""Sizes past which PerSum refuses at once, where it would otherwise exhaust the machine."""

# One JSONL line, or one decompressed file of a format that is read whole.
RECORD_BYTES = 256 * 2**20

# Rows times columns of one sheet, out to its farthest cell.
SHEET_CELLS = 20_000_000

# Tags open at once.
MARKUP_DEPTH = 2_000

# The XML of a Word document's body, which is held as a tree many times that size.
WORD_BYTES = 64 * 2**20

# Pages of one PDF.
PDF_PAGES = 5_000

# Levels of lists and objects in a record.
NESTING = 100

# Edges listed for one record.
EDGES = 3_000_000

# Sentences times edges, for betweenness, closeness and clustering: a complete graph of about 2,150.
PATH_WORK = 5_000_000_000

# One line's words times another's, for rougeLsum and rougeW.
LINE_PAIR_CELLS = 100_000_000

# Summary lines times reference lines, for the same.
LINE_PAIRS = 10_000_000

# Skip-bigrams held at once, for rougeS and rougeSU with a wide gap.
SKIP_BIGRAMS = 30_000_000
