"""The features that persum-train gives each expert. The others in `FEATURES` are there for older weights files."""

_PLACE = "place is_first is_second relative_place words_before opens_paragraph before_byline".split()
_ARTICLE = (
    "article_sentences article_words paragraph_sentences lead_length lead_ends_in_stop article_source_words "
    "article_speech_words"
).split()
_FORM = "length ends_in_stop previous_length previous_ends_in_stop next_length frame_length has_byline".split()
_CONTENT = "rarity information new_information introduces introduces_of_best number_count number_count_of_best".split()
_HEADLINE = (
    "has_headline headline_length headline_covered headline_covered_of_best best_headline_covered "
    "lead_headline_covered previous_headline_covered next_headline_covered headline_first_met headline_rare_covered "
    "headline_rare_covered_of_best headline_beyond_lead headline_roots headline_roots_of_best best_headline_roots"
).split()
_LIKENESS = "like_article_of_best like_lead covers_lead covers_lead_of_best within_lead term_frequency".split()
_OTHER_ARTICLES = (
    "like_other_articles like_all_leads in_all_titles bigram_articles bigrams_shared bigrams_early".split()
)

_SINGLE = _PLACE + _ARTICLE + _FORM + _CONTENT + _HEADLINE + _LIKENESS

EXPERT_FEATURES = {
    "facts": _SINGLE,
    "extracts": _SINGLE,
    "leads": _SINGLE,
    "groups": _SINGLE + _OTHER_ARTICLES,
}
