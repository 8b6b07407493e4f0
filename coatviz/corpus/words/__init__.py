"""Text -> terms: pieces, words, languages, phrases and frequency limits."""
