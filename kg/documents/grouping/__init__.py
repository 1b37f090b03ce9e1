"""Classes of terms, by clustering or by hypernyms."""
