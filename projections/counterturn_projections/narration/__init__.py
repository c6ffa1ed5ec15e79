"""What happened in an entry, in sentences, as one audience may be told it."""
