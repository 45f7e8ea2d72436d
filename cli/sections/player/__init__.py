"""What a report says of one player."""
