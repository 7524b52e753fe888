# `make llm-check`: a real model that knows no Persian answers --llm through llama.cpp, and no foreign word may come out.
# It downloads some 300 MB, and is no part of CI. LLAMA is the folder of llama.cpp's programs, if they are not on PATH.
.PHONY: llm-check

LLAMA ?=
LLM_MODEL := HuggingFaceTB/SmolLM2-135M-Instruct
LLM_BUILD := build/llm
LLAMA_PREFIX := $(if $(LLAMA),$(LLAMA)/)

llm-check: setup $(LLM_BUILD)/model.gguf ## Run --llm with a small real model; needs llama.cpp
	$(VENV)/python -m tests.llm.real_model $(LLAMA_PREFIX)llama-completion $(LLM_BUILD)/model.gguf

$(LLM_BUILD)/model.gguf:
	$(PYTHON) -m venv $(LLM_BUILD)/venv
	$(LLM_BUILD)/venv/bin/pip install --quiet huggingface_hub gguf safetensors ml_dtypes
	$(LLM_BUILD)/venv/bin/hf download --quiet $(LLM_MODEL) config.json tokenizer.json tokenizer_config.json \
		model.safetensors --local-dir $(LLM_BUILD)/download
	$(LLM_BUILD)/venv/bin/python tests/llm/to_gguf.py $(LLM_BUILD)/download $(LLM_BUILD)/f32.gguf
	$(LLAMA_PREFIX)llama-quantize $(LLM_BUILD)/f32.gguf $@ q8_0 2> $(LLM_BUILD)/quantize.log > /dev/null
	rm $(LLM_BUILD)/f32.gguf
