# The experiments of Parvandeh, Lahiri and Boroumand (2016). Only what is stale is remade.
OUT ?= build/paper
JOBS ?= 0
CODE := $(shell find persum_tools -type f -not -path '*/__pycache__/*')
SCORING := $(filter-out persum_tools/output/pages/%,$(CODE))
RATINGS ?= $(CORPORA)/paper-ratings.csv
SCORED := Single Multi four-systems
EXPERIMENTS := $(SCORED) $(if $(wildcard $(RATINGS)),ratings)
STATISTICS := $(EXPERIMENTS:%=$(OUT)/%.stats.jsonl)

paper: $(OUT)/report.html $(EXPERIMENTS:%=$(OUT)/%.md) $(SCORED:%=$(OUT)/%.tex) ## Redo the paper from PASOKH and RATINGS
	@test -f '$(RATINGS)' || echo 'No ratings at $(RATINGS), so no tables 1 to 8; run make paper RATINGS=file' >&2

# Pasokh's folder names have spaces, which make cannot list. This file changes only when the corpus does.
$(OUT)/corpus.txt: setup
	@test -d '$(PASOKH)/Single' || { echo 'No Pasokh corpus at $(PASOKH); run make paper PASOKH=folder' >&2; exit 2; }
	@mkdir -p $(@D)
	@find -L '$(PASOKH)' -type f -exec cksum {} + | sort > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

.PRECIOUS: $(OUT)/%.sweep.jsonl
$(OUT)/%.sweep.jsonl: $(OUT)/corpus.txt $(SCORING)
	{ bin/persum-sweep '$(PASOKH)/$*' --oracle --jobs $(JOBS) && \
	  bin/persum-sweep '$(PASOKH)/$*' --methods diversity,betweenness,closeness --weightings tfidf \
	    --diversity-order descending --distance similarity --jobs $(JOBS); } > $@

$(OUT)/pasokh.model: $(OUT)/corpus.txt $(SCORING)
	find -L '$(PASOKH)' -type f \( -path '*/Source/DUC/*' -o -path '*/Multi/*/Source/*/*' \) -print0 | sort -z \
	  | xargs -0 bin/persum-fit -o $@

# Section 3.3's four systems.
LSA := bin/persum-select '$(PASOKH)/Multi' --lsa --model $(OUT)/pasokh.model --sentences 10
$(OUT)/four-systems.sweep.jsonl: $(OUT)/pasokh.model
	{ $(LSA) --parsumist --redundancy parsumist --max-similarity 0.1 --system parsumist-0.1 && \
	  $(LSA) --parsumist --redundancy parsumist --max-similarity 0.2 --system parsumist-0.2 && \
	  $(LSA) --pagerank --system pagerank && \
	  $(LSA) --strength --system strength; } | bin/persum-rouge --metrics rouge1,rouge2,rouge3 > $@

TESTS = $(if $(filter four-systems,$*),--pairs,--baseline first)
$(OUT)/%.stats.jsonl: $(OUT)/%.sweep.jsonl
	bin/persum-stats $< $(TESTS) -o $@

$(OUT)/%.md: $(OUT)/%.sweep.jsonl
	bin/persum-stats $< $(TESTS) --format md -o $@

$(OUT)/%.tex: $(OUT)/%.sweep.jsonl
	bin/persum-stats $< $(TESTS) --format latex -o $@

# Section 4's tables 1 to 8. The file's ending picks the format.
$(OUT)/ratings.stats.jsonl $(OUT)/ratings.md: $(RATINGS) $(SCORING) | setup
	@mkdir -p $(@D)
	bin/persum-stats --ratings $< --clusters 'parsumist=1,2;graph=3,4' -o $@

$(OUT)/report.html: $(STATISTICS) $(CODE)
	rm -rf $(OUT)/figures
	bin/persum-report $(STATISTICS) --figures $(OUT)/figures -o $@
