"""Print sacrebleu's score for each [candidate, reference, ...] of the JSON list on standard input."""

import json
import sys

import sacrebleu

cases = json.load(sys.stdin)
print(json.dumps([sacrebleu.corpus_bleu([text], [[r] for r in references]).score for text, *references in cases]))
