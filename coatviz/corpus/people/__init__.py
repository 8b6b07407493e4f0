"""Names -> people: parsing, evidence, clustering, and the analyst's own decisions."""
