"""Storing games: tables, and batches with their positions."""
