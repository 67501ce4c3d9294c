"""Bytes to clean text; a forum thread or chat log to floors."""
