"""Token arrays to word, form and edge tables, and the sum of many such tables."""
