"""Every constant of the default selector. `make quality` shows what a change does, also with each corpus left out."""

# --- What a line is worth, as factors on its sentence's score

# A line that points at something absent, or whose speaker is unknown, comes only as the main news, with this factor.
DANGLING = 0.3
# A heading or a question is the main news only if nothing else can be.
HEADING = 0.01
# Past this many words, a line is hard to read.
EASY_LINE = 45
# Such a line loses half its worth for each so many words too many.
HALVING_WORDS = 30
# A form keeps the share of its sentence's words to this power. What safe cuts remove seldom tells a fact.
CUT_POWER = 0.1

# A sentence of fewer words than this, with no figure and a low score, is filler. A gap in the budget is better.
FILLER_WORDS = 10
# What counts as a low score there, where the best sentence has 1.
FILLER_SCORE = 0.15

# --- The budget

# The main news exceeds a budget of words only if no sentence that fits has this share of its worth.
NEARLY_AS_GOOD = 0.5
# Up to this many words, the best set of lines is searched for. A longer budget is filled by rank.
LONGEST_SEARCH = 2000
# A long work gets a line for each so many words of its budget.
WORDS_PER_LINE = 30

# --- The search. Reading a sentence is the main cost of a run, so few are read.

# Enough sentences are read to fill the budget this many times.
READ_BUDGETS = 1.2
# So many more words are read besides, since a short budget needs a wider choice.
READ_WORDS = 20
# Sentences are read in the order of their worth over their length to this power.
LENGTH_POWER = 0.7
# So many words are added to that length, since even a short sentence may have to name its speaker.
LENGTH_SMOOTHING = 5
# Drafts of nearly the same length compete for one place. There are at least this many places.
FEWEST_PLACES = 20
# A long budget has a place for each so many words.
WORDS_PER_PLACE = 10
# No budget has more places than this.
MOST_PLACES = 45
# A sentence is not read for a gap in the budget if it is longer than the gap by more than this many words.
LIKELY_CUT = 4
# Filling stops after this many sentences in a row were read in vain.
MOST_FAILURES = 200

# --- Repeats

# Two statements tell one fact if the shorter has this share of its content words in the other.
SAME_FACT = 0.6
# They must also share this many words, unless they have just the same ones.
FEWEST_SHARED = 3
# A word that more lines have tells none of them apart. Only its latest lines count, so long summaries stay linear.
LINES_PER_WORD = 30
