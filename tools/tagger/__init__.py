"""The steps of `tools.train_tagger`: teacher, lexicon, examples and student."""
